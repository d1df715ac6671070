import type { BaselineOutcome } from "../baseline/outcome.js";
import type { Behavior } from "../observe/behavior.js";
import type { Finding } from "../rules/finding.js";

export interface ReportedSkill {
  id: string;
  name: string;
  description: string;
  behavior: Behavior;
}

export interface Report {
  schemaVersion: 1;
  command: "check" | "sweep" | "compare" | "audit" | "investigate";
  skills: ReportedSkill[];
  findings: Finding[];
  baseline?: BaselineOutcome;
  /** The only part that may differ between two runs on the same catalog. */
  stats: { runs: number };
}
