import { Vocabulary } from "../../text/vocabulary.js";

const vocabulary = new Vocabulary();

/** The stems of a text in order, as numbers, without stop words and figures. */
export function termsIn(text: string): number[] {
  const terms: number[] = [];
  for (const token of vocabulary.tokenize(text)) if (token.text > "9\uffff") terms.push(token.term);
  return terms;
}

export function countShared(first: ReadonlySet<number>, second: { has(term: number): boolean }): number {
  let shared = 0;
  for (const term of first) if (second.has(term)) shared++;
  return shared;
}

/** The cosine of two sets. */
export function overlap(first: ReadonlySet<number>, second: ReadonlySet<number>): number {
  const shared = countShared(first, second);
  return shared && shared / Math.sqrt(first.size * second.size);
}
