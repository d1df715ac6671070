import type { PackageName } from "../sandbox/packages.js";
import type { Example } from "../trace/example.js";
import type { Cause } from "../trace/failure.js";

export type MissingPackage = PackageName;

interface Gaps {
  missing?: MissingPackage[];
  /** What a limit or the budget kept from being read or run. */
  cuts?: string[];
}

interface Tally {
  observed: number;
  total: number;
  /** The first few of the others, each with the reason. */
  unobserved?: string[];
}

export type Behavior =
  | ({ status: "observed"; example: Example; entries: Tally } & Gaps)
  | ({ status: "unobserved"; cause: Cause; reason: string; hasCode?: true } & Gaps)
  | { status: "not-run"; reason?: string };

/** The share of a skill's commands that were observed. Undefined when it has neither code nor commands. */
export function observedShare(behavior: Behavior): number | undefined {
  if (behavior.status === "observed") return behavior.entries.observed / behavior.entries.total;
  return behavior.status === "unobserved" && (behavior.cause !== "nothing-to-run" || behavior.hasCode) ? 0 : undefined;
}
