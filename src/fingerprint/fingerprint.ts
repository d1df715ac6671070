import { crc32 } from "node:zlib";
import { groupBy } from "../base/group-by.js";
import { ANY_INPUT } from "../compare/steps/diff.js";
import { allData, type Input, isScalar } from "../drivers/script/recipe.js";
import { keyOfData } from "../inputs/datum.js";
import type { Screened } from "../observe/run-probes.js";
import type { Series } from "../observe/series.js";
import { isChecker, isEcho, ownTerms } from "../trace/answer.js";
import { type Atom, isReencoding, readValues } from "../trace/fields.js";
import type { Step } from "../trace/steps.js";
import { formatOf, surfaceOf, withoutEnvelope } from "../trace/surface.js";
import { answerPattern, picked, roughTrends, TREND_LENGTH, trends, triggerMarks } from "./rare-marks.js";

/** What one entry did on the shared probes, as a sparse vector of hashes. */
export interface Fingerprint {
  /** By the input that they came from: hashes of the values in the result. */
  results: Record<string, number[]>;
  /** The steps of each way it was called, with its input blanked. */
  steps: Step[][];
}

/** In `results`, the place of a template's words, which need no shared input. */
export const SKETCH = "";
/** In `results`, the place of what is too rare to be shared by chance: one in common is enough. */
export const RARE_MARKS = "!";

/** In `results`, what starts the place of a family of hints, such as the rough sizes of answers to one row of inputs. */
const HINT = "~";

export const isHint = (key: string) => key.startsWith(HINT);
export const isInput = (key: string) => key !== SKETCH && key !== RARE_MARKS && !isHint(key);

const MOST_FIELDS = 12;
/** The smallest hashes of a template's words: two templates that share most words share most of these. */
const SKETCH_SIZE = 8;

export function fingerprintOf({ recipe, series }: Screened, isOwnWord: (word: string) => boolean): Fingerprint {
  const results: Fingerprint["results"] = {};
  const file = (key: string, features: string[]) => {
    results[key] = [...new Set([...(results[key] ?? []), ...features.map((feature) => crc32(`${key}\0${feature}`))])];
  };
  for (const runs of series) {
    for (const [key, features] of resultFeatures(runs, isOwnWord, recipe.rounds !== undefined)) file(key, features);
  }
  if (recipe.triggers) file(RARE_MARKS, recipe.triggers.flatMap(triggerMarks));
  const steps = series.flatMap((runs) => {
    const acting = runs.find(({ sample }) => sample.work.length);
    return acting ? [acting.sample.work.map(blankInput)] : [];
  });
  return { results, steps };
}

/** One input can fill several words, as a URL does in a path, so a run of them is one blank. */
export function blankInput(step: Step): Step {
  return {
    ...step,
    shown: "",
    access: [],
    asides: [],
    words: step.words
      .filter((word, n) => !(word.input && !word.flag && step.words[n - 1]?.input))
      .map((word) => ({ ...word, text: word.input ? ANY_INPUT : word.text.slice(0, 200) })),
  };
}

function resultFeatures(series: Series, isOwnWord: (word: string) => boolean, isRare: boolean): [string, string[]][] {
  const runs = series.filter(({ sample }) => sample.content.length && !isEcho(sample));
  const samples = runs.map(({ sample }) => sample);
  const [first] = samples;
  if (!first || first.work.length) return [];
  const keys = runs.map(({ input }) => keyOf(input));
  if (isChecker(samples)) return [[RARE_MARKS, [answerPattern(keys, samples)]]];
  const atoms = readValues(samples, isOwnWord);
  const reencodes = isReencoding(samples, atoms);
  const perInput = runs.map(({ input, sample }, n): [string, string[]] => {
    const varying = atoms[n]?.filter((atom) => atom.role !== "constant" && atom.role !== "echo") ?? [];
    const values = varying.filter((atom) => atom.role === "value");
    const text = withoutEnvelope(sample.content.join("\n"), sample.given.words);
    if (!varying.length) return [keyOf(input), [surfaceOf(text)]];
    if (reencodes)
      return [
        keyOf(input),
        [sample.given.structured ? `${formatOf(text)} ${bagOf(values)}` : values.map(roughly).join(" ")],
      ];
    const fields = [...groupBy(values, (atom) => atom.field).values()].slice(0, MOST_FIELDS);
    const shapes = [...groupBy(values, (atom) => atom.number === undefined).values()];
    // What is constant depends on the layout, so these two are read without knowing it.
    const unechoed = atoms[n]?.filter((atom) => atom.role !== "echo") ?? [];
    const raw = [
      unechoed.filter(({ number }) => number !== undefined),
      unechoed.filter(({ text }) => sample.given.words.has(text)),
    ];
    // Every rewriter of text lets the same few words through untouched, and is no sibling of the others for it.
    const isGiven = ({ text }: Atom) => sample.given.words.has(text);
    const rewritten = values.filter((atom) => !isGiven(atom) && atom.number === undefined).length;
    const parts = [...shapes, ...fields, ...raw]
      .filter((part) => part.length > 1 || part.some(({ number }) => !isSmallCount(number)))
      .filter((part) => part.length > rewritten || !part.every(isGiven));
    return [keyOf(input), [values.length ? values : varying, ...parts].map(bagOf)];
  });
  const terms = [...ownTerms(first)];
  const sketch = terms.length < SKETCH_SIZE ? [] : terms.sort((a, b) => crc32(a) - crc32(b)).slice(0, SKETCH_SIZE);
  // What has work on few probes may share only one with its sibling. Its last run is an idle one, for contrast.
  const rare = runs.flatMap((run, n) => {
    const whole = perInput[n]?.[1].slice(0, 1) ?? [];
    return isRare && run !== series.at(-1) ? [...whole, ...picked(run.sample)].map((mark) => `${keys[n]} ${mark}`) : [];
  });
  const opening = keys.slice(0, TREND_LENGTH).join(" ");
  const moves = trends(atoms);
  const hints: [string, string[]][] = moves.length ? [[HINT + opening, moves.flatMap(roughTrends)]] : [];
  return [
    ...perInput,
    [SKETCH, sketch],
    [RARE_MARKS, [...rare, ...moves.map((move) => `${opening} ${move}`)]],
    ...hints,
  ];
}

/** Alone, such a number is shared by chance. */
function isSmallCount(number: number | undefined): boolean {
  return number !== undefined && Number.isInteger(number) && Math.abs(number) < 20;
}

function bagOf(atoms: Atom[]): string {
  return atoms.map(roughly).sort().join(" ");
}

/** Coarse enough to survive rounding, and the sign that swapped arguments flip. */
export function roughly({ number, text }: Pick<Atom, "number" | "text">): string {
  if (number === undefined) return text;
  return Math.abs(number).toFixed(Math.abs(number) < 10 ? 1 : 0);
}

/** Names the data of an input, leaving out settings that only one of two skills may ask for. */
function keyOf(input: Input): string {
  const data = allData(input);
  const probes = data.filter((datum) => "kind" in datum);
  const documents = probes.filter((datum) => !isScalar(datum.kind));
  const named = (documents.length ? documents : probes).map(({ kind, index }) => `${kind}${index}`);
  return [...new Set(named)].sort().join() || String(crc32(keyOfData(data)));
}
