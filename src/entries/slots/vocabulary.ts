import { either, type Hint } from "../../analysis/arguments/hint.js";
import { wordsOf } from "../../analysis/arguments/names.js";
import { memoize } from "../../base/memoize.js";
import type { ProbeKind } from "../../probes/probe.js";
import { KIND_NOUNS, NOUNS, PHRASES } from "./nouns.js";

const HINT_OF_NOUN = new Map(NOUNS.flatMap(([nouns, hint]) => nouns.split(/\s+/).map((noun) => [noun, hint] as const)));
const CHINESE_NOUNS = new RegExp(
  [...HINT_OF_NOUN.keys()]
    .filter((noun) => /\p{Script=Han}/u.test(noun))
    .sort((a, b) => b.length - a.length)
    .join("|"),
  "g",
);

export function hintOfNoun(word: string): Hint | undefined {
  const forms = [word, word.replace(/\d+$/, ""), word.replace(/ies$/, "y"), word.replace(/(?<=..)s$/, "")];
  return forms.map((form) => HINT_OF_NOUN.get(form)).find(Boolean);
}

/** The hints of the words in a name or a sentence, in their order. */
export const hintsOfWords = memoize((text): readonly Hint[] => {
  if (/\b(source|python|js) code\b/i.test(wordsOf(text).join(" "))) return [either("code")];
  const spaced = wordsOf(text.replace(CHINESE_NOUNS, " $& ")).join(" ");
  const nouns = PHRASES.reduce((words, [phrase, noun]) => words.replace(phrase, noun), spaced).split(" ");
  return nouns.flatMap((word) => hintOfNoun(word) ?? []);
});

/** The kinds that a text names outright, as in "not a zip" or "invalid CIDR". The most particular come first. */
export function kindsNamedIn(text: string): ProbeKind[] {
  const hints = new Set(hintsOfWords(text));
  const kinds = KIND_NOUNS.flatMap(([, hint]) => (hints.has(hint) ? (hint.kinds ?? []) : []));
  return [...new Set(kinds)].filter((kind) => kind !== "identifier");
}

/** Words that sentences have and calls lack. */
export const FUNCTION_WORD = /^(the|a|an|is|are|was|has|will|can|to|for|of|with|and|that|which|when|from|by)$/;
