import { writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import path from "node:path";
import { execa } from "execa";
import pLimit from "p-limit";
import { inspectMachine } from "../../dist/sandbox/machine.js";
import { runtimePart } from "../../dist/sandbox/runtime.js";
import { inTimes, type Part } from "../bench.js";
import { type GeneratedSkill, generateCatalog } from "../catalog.js";
import { measureReport } from "../measure.js";

const TARGETS = { python: 3, pandas: 10, bash: 1, node: 1 } as const;
const BASELINE_SECONDS = 4;

/** Runs a second over a whole cold sweep, against starting the same scripts with no sandbox. */
export const runs: Part = async function* ({ work, runsSize }) {
  const { python } = inspectMachine();
  const programs = { python, pandas: python, bash: "bash", node: process.execPath };
  const env = { PYTHONPATH: runtimePart("python", python).folder };
  writeFileSync(path.join(work, "orders.csv"), "name,amount\nlamp,12\ndesk,340\n");

  for (const language of Object.keys(TARGETS) as (keyof typeof TARGETS)[]) {
    const { folder, skills } = generateCatalog(path.join(work, `only-${language}`), runsSize, language);
    const sweep = await measureReport(["sweep", folder, "--cache-dir", `${folder}-store`], work);
    const ours = sweep.report.stats.runs / sweep.seconds;
    const theirs = await plainRate(skills, ({ script = "", sample = "" }) =>
      execa(programs[language], [script, sample], { cwd: work, env }),
    );
    const perSkill = (sweep.report.stats.runs / skills.length).toFixed(1);
    yield {
      work: `runs a second, ${language}, ${skills.length} skills`,
      measured: `${ours.toFixed(0)} (${perSkill} a skill); unsandboxed ${theirs.toFixed(0)}; ${inTimes(ours / theirs)}`,
      target: `≥ ${TARGETS[language]}×`,
      isMet: ours / theirs >= TARGETS[language],
    };
  }
};

/** These scripts are the benchmark's own and only compute, so they are safe to run bare. */
async function plainRate(skills: GeneratedSkill[], run: (skill: GeneratedSkill) => Promise<unknown>): Promise<number> {
  const limit = pLimit(availableParallelism());
  const startedAt = performance.now();
  const elapsed = () => (performance.now() - startedAt) / 1000;
  let done = 0;
  while (elapsed() < BASELINE_SECONDS) done += (await limit.map(skills, run)).length;
  return done / elapsed();
}
