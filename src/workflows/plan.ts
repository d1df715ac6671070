import { availableParallelism } from "node:os";
import { findSkill } from "../catalog/find-skill.js";
import { overrideFor } from "../entries/override.js";
import type { PlanReport } from "../report/plan-report.js";
import { type CatalogOptions, openCatalog } from "./open-catalog.js";
import { planOnThreads } from "./plan-threads.js";

export interface PlanOptions extends CatalogOptions {
  /** Only this skill, by name or id. */
  skill?: string;
}

/** Each thread loads and optimises the code anew, which costs as much as planning some dozens of skills. */
const SKILLS_PER_THREAD = 150;
const MAX_THREADS = 4;

/** How each skill would be called, or why it can't be. Executes nothing. */
export async function plan(options: PlanOptions = {}): Promise<PlanReport> {
  const { catalog, config } = await openCatalog(options);
  const own = catalog.skills.filter(({ kind }) => !kind);
  const chosen = options.skill === undefined ? own : [findSkill(own, options.skill, "--skill")];
  const tasks = chosen.map((skill) => ({ skill, override: overrideFor(skill, config.behavior.overrides) }));
  const threads = Math.min(availableParallelism(), MAX_THREADS, Math.floor(tasks.length / SKILLS_PER_THREAD));
  let done = 0;
  const skills = await planOnThreads(tasks, threads, () =>
    options.onProgress?.({ stage: "Reading skills", done: ++done, total: tasks.length }),
  );
  const { leftOut, notes } = catalog;
  return { schemaVersion: 1, skills, leftOut, ...(notes?.length && { notes }) };
}
