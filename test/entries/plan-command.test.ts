import { expect, test } from "vitest";
import { renderPlan, renderPlanJson } from "../../src/report/text/plan.js";
import { plan } from "../../src/workflows/plan.js";
import { planOnThreads } from "../../src/workflows/plan-threads.js";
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

test("several threads give the plans of one, in the same order", async () => {
  const tasks = Array.from({ length: 20 }, (_, at) => {
    const folder = layOut({ "SKILL.md": fence(`brokerctl pause <queue> --wait ${at} --as ${KEY}`) });
    const skill = { id: `s${at}`, name: `s${at}`, description: "", frontMatter: {}, folder };
    return { skill, override: { env: { TURN: `${at}` } } };
  });
  let done = 0;
  const plans = await planOnThreads(tasks, 2, () => done++);
  expect(plans.map(({ env }) => Number(env.TURN))).toEqual([...tasks.keys()]);
  expect(plans).toEqual(await planOnThreads(tasks, 1, () => {}));
  expect(done).toBe(20);
});
