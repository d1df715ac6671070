import type { BaselineOutcome } from "../baseline/outcome.js";
import type { LeftOut } from "../catalog/source.js";
import type { Unfinished } from "../compare/relation.js";
import type { Behavior } from "../observe/behavior.js";
import type { QueueItem } from "../queue/queue-item.js";
import type { Finding, Rule } from "../rules/finding.js";
import type { RoutingSummary } from "../rules/routing.js";
import type { AuditOutcome, Closest, Incident } from "./job-outcomes.js";

export interface ReportedSkill {
  id: string;
  /** Set on what is no skill, but competes with skills. */
  kind?: "command" | "subagent";
  name: string;
  description: string;
  /** As the marketplace's layout states it. */
  publisher?: string;
  behavior: Behavior;
  /** Its closest rivals, the nearest first. */
  nearest?: { skill: string; score: number }[];
  /** Where SKILL.md states these. */
  lines?: { name: number; description: number };
  /** Where its SKILL.md really is, if a link leads there. */
  realFile?: string;
}

export interface Report {
  schemaVersion: 1;
  command: "check" | "sweep" | "compare" | "audit" | "investigate";
  skills: ReportedSkill[];
  findings: Finding[];
  /** What to look at, best first. It never changes the exit status. */
  queue?: QueueItem[];
  baseline?: BaselineOutcome;
  audit?: AuditOutcome;
  /** For each submitted skill, the one most like it. */
  closest?: Closest[];
  incidents?: Incident[];
  /** How alike the two skills of a `compare` are, each score from 0 to 1. */
  comparison?: {
    jaccard: number;
    cosine: number;
    behavior?: number;
    /** Where they are not related: the ids of the entries that were run side by side. */
    tried?: [string, string][];
    procedures?: { score: number; outlines: string[][] };
  };
  /** Why the command could not do all of its job. It prints what it has, and exits with 2. */
  incomplete?: string[];
  /** The pairs that looked alike, and whose comparison could not be finished. */
  unfinished?: Unfinished[];
  /** The ids of the skills whose procedure was read. */
  read?: string[];
  /** The rules that were applied. */
  checked?: Rule[];
  leftOut?: LeftOut[];
  /** What bears on the catalog as a whole, such as a full listing or a broken manifest. */
  notes?: string[];
  routing?: RoutingSummary;
  /** The only part that may differ between two runs on the same catalog. */
  stats: { runs: number };
}
