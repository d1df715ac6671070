import { hashData } from "../base/hash.js";
import { clip, listSome } from "../base/wording.js";
import type { Skill } from "../catalog/skill.js";
import type { Pair } from "../compare/pair.js";
import type { Quote } from "../drivers/procedure/procedure.js";
import type { ProcedureComparison } from "../procedures/compare/judge.js";
import { type Divergence, isDrift } from "../procedures/divergence.js";
import type { Call } from "../procedures/followed.js";
import { roundScore } from "../text/text-index.js";
import { type Finding, isBehaviorRule, type Rule } from "./finding.js";
import { labelsOf, textFinding } from "./text-finding.js";

export const PROCEDURE_RULES: Rule[] = ["PROCEDURE_DRIFT", "PROCEDURE_DUPLICATE"];

const LONGEST_QUOTE = 170;
/** For all lines of a difference together. */
const LONGEST_ACCOUNT = 940;
const PLACE = / \([^()]*:\d+\)$/;

/** Whether a rule says that two skills do one job, be it from runs or from reading. */
export function isJobRule(rule: Rule): boolean {
  return isBehaviorRule(rule) || PROCEDURE_RULES.includes(rule);
}

export function withoutPlace(line: string): string {
  return line.replace(PLACE, "");
}

export function describeQuote({ file, line, text }: Quote): string {
  return `${clip(text, LONGEST_QUOTE)} (${file}:${line})`;
}

/** The words of each side, the surest divergence first, for as many as fit. */
export function divergenceLines(divergences: Divergence[], names: string[]): string[] {
  const lines = new Set<string>();
  for (const { quotes } of divergences) {
    const more = quotes.flatMap((quote, side) => (quote ? `only ${names[side]} says: ${describeQuote(quote)}` : []));
    if (lines.size > 0 && JSON.stringify([...new Set([...lines, ...more])]).length > LONGEST_ACCOUNT) continue;
    for (const line of more) lines.add(line);
  }
  return [...lines];
}

export function callLine(call: Call): string {
  const text = "command" in call ? call.command : `${call.tool} ${call.args}`;
  return `the agent called: ${clip(text.replace(/\s+/g, " ").trim(), LONGEST_QUOTE)}`;
}

export function procedureFinding(
  pair: Pair<Skill>,
  { verdict, score, larger, divergences }: ProcedureComparison,
  contents: unknown[],
): Finding {
  const difference = divergenceLines(divergences, labelsOf(pair));
  const skills = larger === 1 ? pair.toReversed() : pair;
  const [first, second] = labelsOf(skills);
  const evidence = {
    scores: { content: roundScore(score) },
    difference,
    contentHash: hashData(contents.map(hashData).sort()).slice(0, 16),
  };
  if (verdict === "drift") {
    const isMany = divergences.filter(isDrift).length > 1;
    return textFinding("PROCEDURE_DRIFT", skills, {
      message: `${first} and ${second} tell one job, but differ in ${isMany ? "several steps or rules" : "a step or rule"}. They were read, not run.`,
      suggestion: "Decide from the quoted lines which is right, then merge the two: an agent may follow either.",
      evidence,
    });
  }
  const isHeld = divergences.every(({ quotes }) => !quotes[larger === 1 ? 0 : 1]);
  const claim = isHeld
    ? `${first} has the steps and facts of ${second}${larger === undefined ? "" : ", and more"}`
    : `${first} and ${second} tell one job, and no step or rule of theirs was found to conflict`;
  return textFinding("PROCEDURE_DUPLICATE", skills, {
    message: `${claim}. They were read, not run.`,
    suggestion: `${difference.length ? "Carry over what is quoted, where it is wanted. Then keep" : "Keep"} ${larger === undefined ? "one" : first}, and merge into its description the phrases that lead to the other.`,
    evidence,
  });
}

/** A finding on wording, about skills whose procedures show two jobs. */
export function asLookalike(finding: Finding): Finding {
  return {
    ...finding,
    severity: "medium",
    message: `${finding.message} Their steps and facts, read and not run, show different jobs.`,
    suggestion: `Reword, don't merge: say in the description of each what sets it apart, so that a prompt finds the right one of ${listSome(finding.skills)}.`,
  };
}

/** A finding of runs, about two guides of which one undoes the other. */
export function asOpposite(finding: Finding): Finding {
  const message = `${listSome(finding.skills)} share commands, but one takes away what the other sets up.`;
  return asLookalike({ ...finding, message });
}
