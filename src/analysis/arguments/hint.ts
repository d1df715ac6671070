import type { ProbeKind } from "../../probes/probe.js";

/**
 * value: the data itself. path: a file or folder that holds it. either: no telling which.
 * selector: a column, key or pattern in another slot's data. output: where to write. switch: on or off.
 */
export type Role = "value" | "path" | "either" | "selector" | "output" | "switch";

/** What one observation suggests about a parameter. */
export interface Hint {
  role?: Role;
  kinds?: ProbeKind[];
}

export const value = (...kinds: ProbeKind[]): Hint => ({ role: "value", kinds });
export const either = (...kinds: ProbeKind[]): Hint => ({ role: "either", kinds });
export const file = (...kinds: ProbeKind[]): Hint => ({ role: "path", kinds });
