import { range } from "es-toolkit/math/range";
import { PLAIN_ROUNDS } from "../drivers/script/recipe.js";
import type { Sample } from "../drivers/script/session.js";
import { saysNo } from "../trace/answer.js";
import type { Atom } from "../trace/fields.js";
import { termsOf } from "../trace/tokens.js";

export const TREND_LENGTH = 3;
/** Among more, a number is an aside, such as the count of rows that many tools mention. */
const MOST_VALUES = 3;
/** Sizes are read on scales whose marks are this far apart. Two near ones fall between the same marks on one of them. */
const SCALE = { step: 1.2, shifts: 3 };

/** How each number of a short result moves over the first inputs. A row of small counts says what one can't. */
export function trends(runs: Atom[][]): number[][] {
  const results = runs.slice(0, TREND_LENGTH).map((atoms) => atoms.filter(({ role }) => role === "value"));
  if (results.some((values) => values.length > MOST_VALUES)) return [];
  const rows = results.map((values) => values.flatMap(({ number }) => number ?? []));
  return (rows[0] ?? [])
    .map((_, column) => rows.flatMap((row) => row[column] ?? []))
    .filter((numbers) => new Set(numbers).size === TREND_LENGTH);
}

/** Readings of a trend, one of which it shares with a sibling that is always a little apart. */
export function roughTrends(numbers: number[]): string[] {
  return range(SCALE.shifts)
    .map((shift) => numbers.map((number) => sizeOf(number, shift)))
    .filter((sizes) => new Set(sizes).size > 1)
    .map((sizes) => sizes.join(" "));
}

export function sizeOf(number: number, shift = 0): string {
  return `${shift}~${Math.floor(Math.log(Math.abs(number)) / Math.log(SCALE.step) + shift / SCALE.shifts)}`;
}

/** One yes or no says nothing; a row of them does. */
export function answerPattern(inputs: string[], samples: Sample[]): string {
  return samples
    .slice(0, PLAIN_ROUNDS)
    .map((sample, n) => `${inputs[n]} ${saysNo(sample)}`)
    .join();
}

/** The few words of its input that a result holds, however it lays them out. */
export function picked({ content, given }: Sample): string[] {
  const input = new Set(given.texts.flatMap(termsOf));
  const kept = [...new Set(content.flatMap(termsOf))].filter((term) => input.has(term));
  return kept.length && kept.length < input.size / 2 ? [kept.sort().join(" ")] : [];
}

/** Two authors spell one trigger differently, but with the same words or signs. */
export function triggerMarks(trigger: string): string[] {
  const words = termsOf(trigger).filter((term) => term.length > 2 && new Set(term).size > 1);
  return words.length ? words : [...trigger.replace(/[ \w]/g, "")];
}
