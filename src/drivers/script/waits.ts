import { channel } from "node:diagnostics_channel";
import type { JobResult } from "../../sandbox/contract.js";

/** For the benchmark, which listens to learn where a sweep's time goes. */
const waits = channel("skilltwin:wait");

export async function timed<Result>(work: Promise<Result>, kindOf: (result: Result) => string): Promise<Result> {
  const startedAt = performance.now();
  const result = await work;
  if (waits.hasSubscribers) waits.publish({ kind: kindOf(result), milliseconds: performance.now() - startedAt });
  return result;
}

export function kindOfRun({ calls }: JobResult): string {
  const ending = calls.at(-1)?.ending;
  if (ending?.type !== "exit") return "runs that hit a limit";
  return ending.status ? "runs that failed" : "runs that ended well";
}
