import fs from "node:fs";
import { execa } from "execa";
import { expect, test } from "vitest";
import { packagePath } from "../../src/base/package-path.js";
import { makeRepository } from "../support/repository.js";
import { REQUEUE, scriptedSkill } from "../support/runbooks.js";

/** Runs the Action's script with the variables that a runner and action.yml give it. */
async function runAction(inputs: Record<string, string>) {
  const repo = makeRepository(scriptedSkill("my skills/retry", "Retry the dead letters of a queue.", REQUEUE));
  repo.commit("Add", {
    ...scriptedSkill("my skills/unstick", "Gets failed orders moving.", REQUEUE),
    "runner/output": "",
  });
  const runner = {
    RUNNER_TEMP: repo.at("runner"),
    GITHUB_OUTPUT: repo.at("runner/output"),
    GITHUB_STEP_SUMMARY: repo.at("runner/summary"),
  };
  const defaults = {
    CATALOG: "my skills",
    SINCE: "",
    BASELINE: "",
    FAIL_ON: "high",
    HONOUR_EXCEPTIONS: "false",
    ARGS: "",
  };
  const result = await execa("bash", [packagePath("action", "run.sh")], {
    cwd: repo.root,
    env: { ...runner, ...defaults, ...inputs },
    reject: false,
  });
  const outputs = Object.fromEntries(
    fs
      .readFileSync(runner.GITHUB_OUTPUT, "utf8")
      .split("\n")
      .map((line) => line.split("=")),
  );
  return { ...result, outputs, summary: () => fs.readFileSync(runner.GITHUB_STEP_SUMMARY, "utf8") };
}

test("a blocked audit fails the step, and still leaves every report", async () => {
  const { exitCode, stdout, outputs, summary } = await runAction({
    COMMAND: "audit",
    SINCE: "HEAD~1",
    ARGS: "--model none\n--jobs 1",
  });
  expect([exitCode, outputs.status]).toEqual([1, "1"]);
  expect(fs.readdirSync(outputs.reports).sort()).toEqual(["report.html", "report.json", "report.md", "report.sarif"]);
  expect(summary()).toContain("BEHAVIOR_TWIN");
  expect(stdout).toMatch(/^::stop-commands::(\S+)\n.*BEHAVIOR_TWIN.*\n::\1::$/s);
});

test("a run that cannot look fails with 2, and offers no report", async () => {
  const { exitCode, outputs } = await runAction({ COMMAND: "sweep", CATALOG: "missing" });
  expect([exitCode, outputs.status, outputs.reports]).toEqual([2, "2", undefined]);
});
