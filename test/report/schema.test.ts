import fs from "node:fs";
import { Ajv } from "ajv";
import { expect, test } from "vitest";
import { packagePath } from "../../src/base/package-path.js";
import { renderReport } from "../../src/report/formats.js";
import type { Report } from "../../src/report/report.js";
import { SEVERITY_OF } from "../../src/rules/finding.js";
import { audit } from "../../src/workflows/audit.js";
import { check } from "../../src/workflows/check.js";
import { compare } from "../../src/workflows/compare.js";
import { investigate } from "../../src/workflows/investigate.js";
import { sweep } from "../../src/workflows/sweep.js";
import { layOut } from "../support/file-tree.js";
import { REQUEUE, REQUEUE_AND_WAKE, scriptedSkill, sharedCache } from "../support/runbooks.js";
import { described } from "../support/skill-files.js";

// The published schema lets fields be added. Closed here, it fails on a field that it does not describe.
const schema = JSON.parse(fs.readFileSync(packagePath("reports/report.schema.json"), "utf8"), (_, value) =>
  value?.properties ? { ...value, additionalProperties: false } : value,
);
const validate = new Ajv({ allErrors: true }).compile(schema);
const shared = { cacheDir: sharedCache(), model: "none" };

const FILES = {
  ...scriptedSkill("all/requeue", "Put dead letters back on a queue.", REQUEUE),
  ...scriptedSkill("all/revive", "Put dead letters back on a queue, and wake it.", REQUEUE_AND_WAKE),
  ...scriptedSkill("new/retry", "Give failed messages another go.", REQUEUE),
  ...described({ "all/prose": "Write kind apologies.", "all/drafts/unused": "Nothing yet." }),
  "all/broken/SKILL.md": "",
  "all/cases.json": JSON.stringify([{ skill: "prose", positive: [{ prompt: "dead letters" }] }]),
};

test.each<[string, (cwd: string) => Promise<Report>]>([
  ["check", (cwd) => check({ cwd, paths: ["all"], host: "codex", exclude: ["drafts"] })],
  ["a baseline", (cwd) => check({ cwd, baseline: "known.json", updateBaseline: true })],
  ["sweep", (cwd) => sweep({ ...shared, cwd })],
  ["compare", (cwd) => compare("all/requeue", "all/revive", { ...shared, cwd })],
  ["audit", (cwd) => audit({ ...shared, cwd, skills: ["new/retry"], paths: ["all"] })],
  [
    "investigate",
    (cwd) => investigate({ ...shared, cwd, paths: ["all"], prompt: "retry dead letters", ran: "requeue" }),
  ],
])("the report of %s fits the schema", async (_, run) => {
  validate(JSON.parse(await renderReport(await run(layOut(FILES)), "json")));
  expect(validate.errors).toBeNull();
});

test("the schema and the manual know every rule", () => {
  const rules = Object.keys(SEVERITY_OF).sort();
  expect(schema.$defs.rule.enum.toSorted()).toEqual(rules);
  expect(
    fs
      .readFileSync(packagePath("docs/rules.md"), "utf8")
      .match(/(?<=^### )\w+/gm)
      ?.sort(),
  ).toEqual(rules);
});
