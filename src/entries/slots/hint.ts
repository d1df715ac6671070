import type { ProbeKind } from "../../probes/probe.js";
import type { Slot } from "../entry.js";

/** What one observation suggests about a parameter. */
export interface Hint {
  role?: Slot["role"];
  kinds?: ProbeKind[];
}

export const value = (...kinds: ProbeKind[]): Hint => ({ role: "value", kinds });
export const either = (...kinds: ProbeKind[]): Hint => ({ role: "either", kinds });
export const file = (...kinds: ProbeKind[]): Hint => ({ role: "path", kinds });
