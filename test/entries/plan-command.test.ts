import { expect, test } from "vitest";
import { renderPlan, renderPlanJson } from "../../src/report/text/plan.js";
import { plan } from "../../src/workflows/plan.js";
import { skilltwin } from "../support/cli.js";
import { layOut } from "../support/file-tree.js";
import { fence } from "../support/plans.js";
import { skillFile } from "../support/skill-files.js";

const KEY = `ghp_${"a1B2".repeat(9)}`;
const CATALOG = {
  "pause/SKILL.md": skillFile(
    "pause",
    "Pauses a queue.",
    fence(`brokerctl pause <queue> --as ${KEY} --note '\u001b[2J'`),
  ),
  "tone/SKILL.md": skillFile("tone", "Advises on tone."),
  "skilltwin.config.json": JSON.stringify({
    version: 1,
    behavior: { overrides: { pause: { slots: { queue: "text" } } } },
  }),
};

test("plan shows each skill's entries or its reason, with overrides applied and nothing unsafe printed", async () => {
  const report = await plan({ cwd: layOut(CATALOG) });
  const text = renderPlan(report);
  expect(text).toContain("queue  placeholder  value (text)");
  expect(text).toContain("1 of 2 skills can be called, through 1 entry.");
  expect(text).toContain("1 with no entry: it has no script");
  expect(text).not.toContain("\u001b");
  expect(text + renderPlanJson(report)).not.toContain(KEY);
  expect(JSON.parse(renderPlanJson(report))).toEqual(report);
});

test("plan can be limited to one skill", async () => {
  const { skills } = await plan({ cwd: layOut(CATALOG), skill: "tone" });
  expect(skills.map((skill) => skill.id)).toEqual(["tone"]);
});

test("a skill that no host would load is planned, as it is run; an override that fits no skill gets a note", async () => {
  const { "pause/SKILL.md": _, ...others } = CATALOG;
  const report = await plan({
    cwd: layOut({ ...others, "bad/SKILL.md": `---\nname: [\n---\n${fence("brokerctl pause <queue>")}` }),
  });
  expect(report.skills.find(({ id }) => id === "bad")?.entries).toHaveLength(1);
  expect(report.notes).toEqual([expect.stringContaining("pause")]);
});

test("a catalog large enough for several threads is planned as its skills are one by one, in their order", async () => {
  const names = Array.from({ length: 4000 }, (_, at) => `s${1000 + at}`);
  const cwd = layOut({
    ...CATALOG,
    ...Object.fromEntries(names.map((name) => [`${name}/SKILL.md`, skillFile(name, "Advises.")])),
  });
  const { stdout } = await skilltwin(cwd, ["plan", "--format", "json"], { maxBuffer: 10_000_000 });
  const { skills } = JSON.parse(`${stdout}`);
  expect(skills.map(({ id }: { id: string }) => id)).toEqual(["pause", ...names, "tone"]);
  expect(skills[0]).toEqual((await plan({ cwd, paths: ["pause"] })).skills[0]);
});
