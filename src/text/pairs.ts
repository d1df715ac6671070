import { SkilltwinError } from "../base/errors.js";
import { compareText } from "../base/order.js";
import type { Skill } from "../catalog/skill.js";

export interface ScoredPair {
  first: Skill;
  second: Skill;
  score: number;
}

const MAX_PAIRS = 2_000_000;

/** Pairs grow with the square of a catalog of lookalikes; past this many, memory would run out first. */
export function addPair<Pair>(pairs: Pair[], pair: Pair): void {
  if (pairs.push(pair) <= MAX_PAIRS) return;
  throw new SkilltwinError(
    `More than the limit of ${MAX_PAIRS} pairs of skills are alike. Raise --threshold, or --exclude generated skills.`,
  );
}

/** Every pair that holds a skill in focus, once, by position and with the lower first. */
export function visitFocusPairs(
  skills: Skill[],
  focus: ReadonlySet<string>,
  visit: (first: number, second: number) => void,
): void {
  const inFocus = skills.map(({ id }) => focus.has(id));
  inFocus.forEach((isInFocus, one) => {
    for (let other = 0; isInFocus && other < skills.length; other++) {
      if (!inFocus[other] || other > one) visit(Math.min(one, other), Math.max(one, other));
    }
  });
}

/** In an order that does not depend on how the pairs were found. */
export function strongestFirst(pairs: ScoredPair[]): ScoredPair[] {
  return pairs.sort(
    (a, b) => b.score - a.score || compareText(a.first.id, b.first.id) || compareText(a.second.id, b.second.id),
  );
}
