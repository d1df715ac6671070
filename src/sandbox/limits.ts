import type { Limit } from "./contract.js";

const MIB = 2 ** 20;

/** What one call may use. */
export const LIMITS = {
  /** CPU time of all its processes together. */
  cpuMs: 5000,
  /** With every process asleep and no answer on its way: a server, or a prompt. */
  idleMs: 1000,
  /** The last resort, for a call that neither computes nor rests. */
  wallMs: 60_000,
  /** Calls of `sleep`, which take no time: a loop that goes on longer is taken to be endless. */
  sleeps: 300,
  memoryBytes: 1024 * MIB,
  /** Threads count too. */
  processes: 128,
  /** On each of stdout and stderr. */
  outputBytes: 4 * MIB,
  diskBytes: 64 * MIB,
  files: 10_000,
  effects: 200,
  /** All that it sends to stand-ins and to the recorder. */
  effectBytes: 32 * MIB,
  connections: 600,
};

/** The most that is copied into a sandbox as the skill's own folder. */
export const LARGEST_SKILL = { bytes: 256 * MIB, files: 50_000 };

export function describeLimit(limit: Limit): string {
  return limit === "lost" ? "was killed, as when the machine runs out of memory" : `hit the ${limit} limit`;
}
