import { share } from "../../base/share.js";
import { dropsData, isChecker, isEcho, keepsData, residueOf } from "../../trace/answer.js";
import { resultRemovals } from "../../trace/content.js";
import { type Atom, isReencoding, learnReader, type Reader } from "../../trace/fields.js";
import { wordsOf } from "../../trace/tokens.js";
import type { Trace } from "../../trace/trace.js";
import { MOST } from "../costs.js";
import { mapPair, otherSide, type Pair, perSide, SIDES } from "../pair.js";
import type { Trial } from "../trial.js";
import { isValue } from "./values.js";

/**
 * answers: one of a few fixed phrases. text: a template or a drawing, whose every character is the result.
 * rearranged: the input's own values in another order or format. values: anything else.
 */
export type Form = "answers" | "text" | "rearranged" | "values";

/** A trial with the atoms at the head of each result. */
export interface Read {
  trial: Trial;
  atoms: Pair<Atom[]>;
}

export interface Reading {
  form: Form;
  readers: Pair<Reader>;
  /** The trials that gave at least one side something to do. */
  telling: Read[];
}

export type Vocabulary = (word: string) => boolean;

/** With more fixed words than this, and few values among them, the fixed text is the product. */
const TEMPLATE_WORDS = 40;
const MOST_ANSWERS = 8;
const LONGEST_ANSWER = 80;

/** Learns how to read the results of two entries. Those that act print what they were told, so no form is theirs. */
export function learnReading(trials: Trial[], vocabularies: Pair<Vocabulary>, acts: boolean): Reading {
  const runs = perSide((side) => trials.map(({ traces }) => traces[side]));
  const readers = perSide((side) => {
    // A word that the other prints too is a result, such as "rgb" or "Monday", and not this one's own wording.
    const theirs = new Set(
      acts ? [] : runs[otherSide(side)].flatMap(({ content }) => wordsOf(content.join("\n").slice(0, 2000))),
    );
    return learnReader(runs[side], (word) => !theirs.has(word) && vocabularies[side](word), acts);
  });
  const all = trials.map((trial) => ({
    trial,
    atoms: mapPair(readers, (read, side) => read(trial.traces[side], "head")),
  }));
  // To a formatter of JSON, the spacing is the work. A filter has done nothing where it only respaces.
  const isFilter = trials.some(({ origin, traces }) => origin !== "guess" && traces.some(dropsData));
  const isIdle = (trace: Trace) => isEcho(trace) || (isFilter && keepsData(trace));
  const changed = all.filter(({ trial }) => !trial.traces.every(isIdle));
  const telling = changed.filter((read) => !findsNothing(read));
  const atomsOf = (reads: Read[], side: 0 | 1) => reads.map(({ atoms }) => atoms[side]);
  if (acts) return { form: "values", readers, telling };
  if (SIDES.every((side) => givesAnswers(runs[side], vocabularies[side])))
    return { form: "answers", readers, telling: all };
  if (SIDES.some((side) => isTemplate(atomsOf(telling, side)))) return { form: "text", readers, telling: changed };
  const isRearranged = SIDES.every((side) =>
    isReencoding(
      telling.map(({ trial }) => trial.traces[side]),
      atomsOf(telling, side),
    ),
  );
  return { form: isRearranged ? "rearranged" : "values", readers, telling };
}

/** "All tidy" beside "[]", or "0 found" beside silence. */
export function findsNothing({ trial, atoms }: Read, sides: readonly (0 | 1)[] = SIDES): boolean {
  return sides.every((side) => {
    const trace = trial.traces[side];
    const hasValue = atoms[side].some((atom) => isValue(atom) && atom.number !== 0);
    return !hasValue && !isEcho(trace) && !resultRemovals(trace.observation).length;
  });
}

function givesAnswers(runs: Trace[], isOwnWord: Vocabulary): boolean {
  const answers = [...new Set(runs.map(residueOf))];
  const isPhrase = (answer: string) => answer.length <= LONGEST_ANSWER && !/\d/.test(answer) && isOwnWord(answer);
  const areFew = answers.length > 1 && answers.length <= Math.min(MOST_ANSWERS, runs.length / 2);
  return isChecker(runs) || (areFew && answers.every(isPhrase));
}

function isTemplate(runs: Atom[][]): boolean {
  const isMostlyFixed = (atoms: Atom[]) => {
    const fixed = new Set(atoms.filter(({ role }) => role === "constant").map(({ text }) => text)).size;
    return fixed > TEMPLATE_WORDS && atoms.filter(isValue).length < fixed / 10;
  };
  return !runs.some((atoms) => atoms.some(isValue)) || share(runs, isMostlyFixed) > MOST;
}

export function numbersGiven({ trial }: Read): number[] {
  return trial.traces[0].given.scalars.map(Number);
}
