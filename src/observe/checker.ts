import { termsOf } from "../normalise/tokens.js";
import { ownTerms, residueOf } from "./evidence.js";
import type { Sample } from "./session.js";

const LONGEST_VERDICT = 80;
/** A checker may give a reason for its no. */
const MOST_WAYS_TO_SAY_NO = 3;
const NEGATION = /\b(no|not|false|invalid|incorrect|fail(s|ed)?|bad|wrong|rejected)\b|n't\b|[✗✘❌]/i;

export function saysNo(sample: Sample): boolean {
  return NEGATION.test(residueOf(sample));
}

/** Whether these calls of one entry only ever answer yes or no, and give both answers. */
export function isChecker(samples: Sample[]): boolean {
  const answers = [...new Set(samples.filter(({ content }) => content.length).map(residueOf))];
  const noes = answers.filter((answer) => NEGATION.test(answer)).length;
  const isBrief = answers.every((answer) => answer && answer.length <= LONGEST_VERDICT);
  // A finder that has found one thing so far gives two answers as well.
  const isExtract = samples.some((sample) => termsOf(residueOf(sample)).length > 0 && !ownTerms(sample).size);
  return isBrief && !isExtract && answers.length === noes + 1 && noes > 0 && noes <= MOST_WAYS_TO_SAY_NO;
}
