import type { Equivalence } from "../trace/equivalences.js";
import type { Example } from "../trace/example.js";

export type Verdict = "twin" | "drift" | "superset" | "overlap";

/** One input, and what each of the two skills did with it. */
export interface Witness {
  input: string;
  sides: [Example, Example];
  /** Lines that start with "- " (the first skill), "+ " (the second) or two spaces (both). */
  diff: string[];
}

/** Something that one side does and the other does not. */
export interface Difference {
  /** The skill's place in its pair or family. Absent for what holds of both, whose text then stands alone. */
  side?: number;
  /** Reads on from "only NAME ": "runs: systemctl restart pgbouncer". */
  text: string;
}

/** How one probe went, for the agreement grid. */
export interface ProbeOutcome {
  probe: string;
  result: "agree" | "differ" | "no-evidence";
}

export interface Comparison {
  /** Absent when the two are distinct, or could not be compared. */
  verdict?: Verdict;
  /** The side that can do more, in a superset. */
  larger?: 0 | 1;
  /** Set on an overlap whose agreement covers all that one of the two does, but leaves something in doubt. */
  isUnproven?: boolean;
  /** The equivalences that their agreement rests on. */
  explained?: Equivalence[];
  /** From 0 to 1. Absent when one of the two was not observed. */
  similarity?: number;
  /** The strictest level at which every agreeing probe agreed. */
  level?: "bytes" | "content" | "effects";
  /** Whether the two run the same code, comments aside. */
  sameCode: boolean;
  agreed: number;
  compared: number;
  probes: ProbeOutcome[];
  differences: Difference[];
  witness?: Witness;
  /** With no witness: what each does with one input. Copies need one between them. */
  examples?: Example[];
  /** With no verdict: the ids of the entries that were run side by side. */
  tried?: [string, string][];
  /** Why the comparison ended before it could tell: "the budget of 800 runs ran out". */
  unfinished?: string;
}

/** A pair that looked alike, and is known to be neither related nor distinct. */
export interface Unfinished {
  skills: string[];
  reason: string;
}

/** What two skills did with the same arguments. */
export interface Replay {
  witness: Witness;
  differences: Difference[];
}

/** A verdict on skills, by id. Only twins and families come in groups of more than two. The larger of a superset is first. */
export interface Relation extends Comparison {
  skills: string[];
  verdict: Verdict;
}

export const NOT_COMPARED: Comparison = { sameCode: false, agreed: 0, compared: 0, probes: [], differences: [] };
