import { availableParallelism } from "node:os";
import pLimit from "p-limit";
import type { OnProgress } from "../base/progress.js";
import { findSkill } from "../catalog/find-skill.js";
import { overrideFor } from "../entries/override.js";
import type { PlannedSkill, PlanReport } from "../report/plan-report.js";
import { type CatalogOptions, openCatalog } from "./open-catalog.js";
import planned, { type PlanTask } from "./plan-worker.js";

export interface PlanOptions extends CatalogOptions {
  /** Only this skill, by name or id. */
  skill?: string;
}

/** Each thread warms up by itself, which costs as much as planning a thousand skills. */
const SKILLS_PER_THREAD = 2000;
const MAX_THREADS = 4;

/** How each skill would be called, or why it can't be. Executes nothing. */
export async function plan(options: PlanOptions = {}): Promise<PlanReport> {
  const { catalog, config } = await openCatalog(options);
  const chosen = options.skill === undefined ? catalog.skills : [findSkill(catalog.skills, options.skill, "--skill")];
  const tasks = chosen.map((skill) => ({ skill, override: overrideFor(skill, config.behavior.overrides) }));
  const { leftOut, notes } = catalog;
  return {
    schemaVersion: 1,
    skills: await planAll(tasks, options.onProgress),
    leftOut,
    ...(notes?.length && { notes }),
  };
}

async function planAll(tasks: PlanTask[], onProgress?: OnProgress): Promise<PlannedSkill[]> {
  let done = 0;
  const counted = (skill: PlannedSkill) => {
    onProgress?.({ stage: "Reading skills", done: ++done, total: tasks.length });
    return skill;
  };
  const threads = Math.min(availableParallelism(), MAX_THREADS, Math.floor(tasks.length / SKILLS_PER_THREAD));
  if (threads < 2) return tasks.map((task) => counted(planned(task)));

  const { Tinypool } = await import("tinypool");
  const pool = new Tinypool({
    filename: new URL("./plan-worker.js", import.meta.url).href,
    minThreads: threads,
    maxThreads: threads,
    // With its next task at hand, a thread does not wait for this one.
    concurrentTasksPerWorker: 4,
  });
  try {
    return await pLimit(threads * 4).map(tasks, async (task) => counted(await pool.run(task)));
  } finally {
    await pool.destroy();
  }
}
