import type { Observation } from "../../trace/observation.js";

const MIB = 2 ** 20;

export interface Allowance {
  runs: number;
  /** Of all that the calls print, write and send. */
  bytes: number;
}

/** For screening one skill, and for confirming one pair. Never seconds, so that load changes no verdict. */
export const BUDGETS = {
  skill: { runs: 800, bytes: 32 * MIB },
  pair: { runs: 1600, bytes: 64 * MIB },
} satisfies Record<string, Allowance>;

/** A call that hits a limit may have taken as long as hundreds that end. */
const RUNS_PER_LIMIT = 100;

export class OverBudget extends Error {}

/** What one sandbox may still spend. */
export class Budget {
  readonly #spent: Allowance = { runs: 0, bytes: 0 };

  constructor(private readonly allowed: Allowance) {}

  /** Which part has run out, such as "the budget of 800 runs". */
  get exhausted(): string | undefined {
    const { runs, bytes } = this.allowed;
    if (this.#spent.runs >= runs) return `the budget of ${runs} runs`;
    return this.#spent.bytes >= bytes ? `the budget of ${bytes / MIB} MiB of output` : undefined;
  }

  charge(calls: number, { ending, stdout, stderr, files, effects }: Observation): void {
    const texts = [stdout, stderr, JSON.stringify(effects), ...Object.values(files)];
    this.#spent.runs += ending.type === "limit" ? RUNS_PER_LIMIT : calls;
    this.#spent.bytes += texts.reduce((sum, text) => sum + text.length, 0);
  }
}

/** What `work` gives, or undefined if the budget runs out first. */
export async function withinBudget<T>(work: Promise<T>): Promise<T | undefined> {
  try {
    return await work;
  } catch (error) {
    if (error instanceof OverBudget) return undefined;
    throw error;
  }
}
