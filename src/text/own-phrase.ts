import { sumBy } from "es-toolkit/math/sumBy";
import { STOP_WORDS } from "./stop-words.js";
import type { Token } from "./vocabulary.js";

const CLAUSE_END = /[.!?:;,](?:\s|$)|[()[\]"“”«»|\n。，、；：！？（）]|\s[-–—]+\s|—/u;
/** No bare number, version, path or address. */
const PLAIN_WORD = /^(?![vV]\d)\p{L}[\p{L}\p{N}\p{M}'’+#-]*$/u;
const LONGEST = { words: 5, characters: 48 };
/** One word is a phrase only if it is a proper name, or of a script that has no spaces. */
const STANDS_ALONE = /^(\p{Lu}.*\p{Lu}|\p{Lo}{4})/u;

export interface Phrase {
  text: string;
  tokens: Token[];
}

/** What may be quoted of a description: each whole run of words between two stop words or marks, as it is spelt. */
export function phrasesOf(description: string, tokenize: (text: string) => Token[]): Phrase[] {
  const runs = description.split(CLAUSE_END).flatMap(runsOf).filter(isQuotable);
  return runs.map((words) => words.join(" ")).map((text) => ({ text, tokens: tokenize(text) }));
}

/** The one that sets its description apart most, if any does. `weightOf` is 0 for a term that does not. */
export function ownPhrase(phrases: Phrase[], weightOf: (term: number) => number): string | undefined {
  let best = { text: "", weight: 0 };
  for (const { text, tokens } of phrases) {
    const weight = sumBy(tokens, ({ term }) => weightOf(term));
    if (weight > best.weight) best = { text, weight };
  }
  return best.text || undefined;
}

function runsOf(clause: string): string[][] {
  const runs: string[][] = [[]];
  for (const word of clause.trim().split(/\s+/)) {
    if (STOP_WORDS.has(word.toLowerCase())) runs.push([]);
    else runs.at(-1)?.push(word);
  }
  return runs;
}

function isQuotable(words: string[]): boolean {
  const isShort = words.length <= LONGEST.words && words.join(" ").length <= LONGEST.characters;
  return (
    isShort && words.every((word) => PLAIN_WORD.test(word)) && (words.length > 1 || STANDS_ALONE.test(words[0] ?? ""))
  );
}
