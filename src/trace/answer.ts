import type { Printed } from "./fields.js";
import { leavesOf, parseJsonStructure } from "./json.js";
import { surfaceOf, withoutEnvelope } from "./surface.js";
import { termsOf } from "./tokens.js";
import type { Trace } from "./trace.js";

// What a result says beyond its input: nothing, yes or no, or something of its own.

const NOTHING_FOUND = /^\W*(no(?!\. ?\|)|nothing|0|none)\b|\b(no \w+ (\w+ )?found|is empty)\b|没有|暂无/i;
const NEGATION = /\b(no|not|false|invalid|incorrect|fail(s|ed)?|bad|wrong|rejected)\b|n't\b|[✗✘❌]/i;
const LONGEST_VERDICT = 80;
/** A checker may give a reason for its no. */
const MOST_WAYS_TO_SAY_NO = 3;
/** Enough of a result to know its words. */
const OPENING = 20_000;

export function isEcho({ content, given }: Printed): boolean {
  // The larger of two numbers is a result.
  if (given.scalars.length > 1 && given.scalars.every((input) => Number.isFinite(Number(input)))) return false;
  const text = content.join("\n").trim();
  // A list of numbers reaches each skill with the separator that its examples show.
  const plain = (one: string) => (/^[\d\s,.;-]+$/.test(one) ? one.replace(/[\s,;]+/g, " ") : one);
  const readings = [text, withoutEnvelope(text, given.words).trim()].map(plain);
  return given.texts.some((input) => readings.includes(plain(input.trim())));
}

/** Whether JSON came back as the same data, however it is spaced. */
export function keepsData({ content, given }: Printed): boolean {
  const result = withoutEnvelope(content.join("\n"), given.words);
  return given.texts.some((input) => parseJsonStructure(input) && surfaceOf(input) === surfaceOf(result));
}

/** Whether JSON came back with fewer values. */
export function dropsData({ content, given }: Printed): boolean {
  const unwrapped = content.map((text) => withoutEnvelope(text, given.words));
  const [input, result] = [given.texts, unwrapped].map((texts) => texts.map(parseJsonStructure).find(Boolean));
  return Boolean(input && result) && leavesOf(result).length < leavesOf(input).length;
}

/** What is left of a result once its input, wherever it is repeated whole, is taken out. */
export function residueOf({ content, given }: Printed): string {
  if (isEcho({ content, given })) return "";
  const without = (text: string, input: string) => {
    const at = text.indexOf(input);
    const neighbours = (text[at - 1] ?? "") + (text[at + input.length] ?? "");
    return at < 0 || /[\w:/-]/.test(neighbours) ? text : text.replace(input, "");
  };
  return given.texts.reduce((text, input) => without(text, input.trim()), content.join("\n")).trim();
}

/** The terms of a result that did not come from its input. */
export function ownTerms({ content, given }: Printed): Set<string> {
  const input = new Set(given.texts.flatMap(termsOf));
  return new Set(content.flatMap((text) => termsOf(text.slice(0, OPENING))).filter((term) => !input.has(term)));
}

export function isEmpty(printed: Printed): boolean {
  const residue = residueOf(printed);
  return (
    /^[[\]{}\s]+$/.test(residue) || NOTHING_FOUND.test(residue) || (/\b0\b/.test(residue) && !/[1-9]/.test(residue))
  );
}

/** Whether one call shows by itself that it had nothing to do: it gave nothing, its input, or "none found". */
export function isPlainlyIdle(trace: Trace): boolean {
  return !trace.work.length && (!trace.content.length || isEcho(trace) || isEmpty(trace));
}

export function saysNo(printed: Printed): boolean {
  return NEGATION.test(residueOf(printed));
}

/** Whether these calls of one entry only ever answer yes or no, and give both answers. */
export function isChecker(runs: Printed[]): boolean {
  const answers = [...new Set(runs.filter(({ content }) => content.length).map(residueOf))];
  if (!answers.every((answer) => answer && answer.length <= LONGEST_VERDICT)) return false;
  const noes = answers.filter((answer) => NEGATION.test(answer)).length;
  // A finder that has found one thing so far gives two answers as well.
  const isExtract = runs.some((run) => termsOf(residueOf(run)).length > 0 && !ownTerms(run).size);
  return !isExtract && answers.length === noes + 1 && noes > 0 && noes <= MOST_WAYS_TO_SAY_NO;
}
