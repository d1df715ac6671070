import { pathToFileURL } from "node:url";
import pLimit from "p-limit";
import { packagePath } from "../base/package-path.js";
import type { PlannedSkill } from "../report/plan-report.js";
import planned, { type PlanTask } from "./plan-worker.js";

/** With its next tasks at hand, a thread does not wait for this one. */
const TASKS_PER_THREAD = 4;

/** In the order of the tasks. Fewer than two threads means this one. */
export async function planOnThreads(tasks: PlanTask[], threads: number, onDone: () => void): Promise<PlannedSkill[]> {
  const counted = (skill: PlannedSkill) => {
    onDone();
    return skill;
  };
  if (threads < 2) return tasks.map((task) => counted(planned(task)));

  const { Tinypool } = await import("tinypool");
  const pool = new Tinypool({
    filename: pathToFileURL(packagePath("dist", "workflows", "plan-worker.js")).href,
    minThreads: threads,
    maxThreads: threads,
    concurrentTasksPerWorker: TASKS_PER_THREAD,
  });
  try {
    return await pLimit(threads * TASKS_PER_THREAD).map(tasks, async (task) => counted(await pool.run(task)));
  } finally {
    await pool.destroy();
  }
}
