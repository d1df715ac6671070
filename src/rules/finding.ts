import { compareText } from "../base/order.js";
import type { ProbeOutcome, Witness } from "../compare/relation.js";
import type { Example } from "../trace/example.js";

/** Worst first. */
export const SEVERITIES = ["critical", "high", "medium"] as const;

export type Severity = (typeof SEVERITIES)[number];

export const SEVERITY_OF = {
  NAME_SHADOW: "critical",
  EXACT_DUPLICATE: "critical",
  BEHAVIOR_TWIN: "critical",
  BEHAVIOR_DRIFT: "high",
  BEHAVIOR_SUPERSET: "high",
  CAPABILITY_LOST: "high",
  BROKEN_REFERENCE: "high",
  MIRROR_DRIFT: "high",
  PROCEDURE_DRIFT: "high",
  PROCEDURE_DUPLICATE: "high",
  COPIED_CONTENT: "high",
  HIGH_OVERLAP: "high",
  SEMANTIC_DUPLICATE: "high",
  SCOPE_OVERCLAIM: "high",
  ROUTING_MISS: "high",
  ROUTING_LEAK: "high",
  INVALID_SKILL: "high",
  BEHAVIOR_OVERLAP: "medium",
  BEHAVIOR_CHANGED: "medium",
  TRIGGER_CLASH: "medium",
  DEPRECATED_SKILL: "medium",
  MEDIUM_OVERLAP: "medium",
} as const satisfies Record<string, Severity>;

export type Rule = keyof typeof SEVERITY_OF;

export interface Evidence {
  /** Each from 0 to 1. `jaccard` and `cosine` compare descriptions. */
  scores?: { jaccard?: number; cosine?: number; embedding?: number; content?: number; behavior?: number };
  sharedTerms?: string[];
  /** The file at fault, relative like an id, for BROKEN_REFERENCE. */
  file?: string;
  /** The line at fault, of `file` or else of SKILL.md. */
  line?: number;
  /** A few short lines, and nothing that both did. */
  difference?: string[];
  agreement?: { agreed: number; compared: number; level?: string; probes: ProbeOutcome[] };
  witness?: Witness;
  /** With no witness: what the skills do with one input. */
  examples?: Example[];
  /** For twins: the ways in which their runs differed that count as equal. */
  equivalences?: string[];
  /** For twins: how their front matter and the rules in their instructions differ. */
  besides?: string[];
  /** Changes with any file of the skills, for a baseline to know them by. */
  contentHash?: string;
  /** The prompt of a routing case. */
  prompt?: string;
  /** Who answers for the existing skill, by its id; in an audit. */
  owners?: Record<string, string[]>;
  /** When git last changed each skill, as an ISO date, by id. */
  lastChanged?: Record<string, string>;
}

export interface Finding {
  rule: Rule;
  severity: Severity;
  skills: string[];
  message: string;
  suggestion: string;
  evidence: Evidence;
  /** Why a finding that had been accepted is back: "its difference changed". */
  returned?: string;
}

/** Worst first. */
export const RULES = Object.keys(SEVERITY_OF) as Rule[];

/** Worst first, in an order that depends on nothing but the findings. */
export function compareFindings(a: Finding, b: Finding): number {
  return (
    RULES.indexOf(a.rule) - RULES.indexOf(b.rule) ||
    b.skills.length - a.skills.length ||
    compareText(a.skills.join("\0"), b.skills.join("\0")) ||
    compareText(a.message, b.message)
  );
}

/** The rules that judge a pair by its descriptions. The first is the one that makes groups. */
export const WORDING_RULES: Rule[] = [
  "EXACT_DUPLICATE",
  "HIGH_OVERLAP",
  "SEMANTIC_DUPLICATE",
  "SCOPE_OVERCLAIM",
  "MEDIUM_OVERLAP",
];

export function isBehaviorRule(rule: Rule): boolean {
  return rule.startsWith("BEHAVIOR_");
}
