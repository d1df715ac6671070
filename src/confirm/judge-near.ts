import { wordsOf } from "../normalise/tokens.js";
import type { Atom } from "../normalise/values.js";
import { type Judgement, type Outcome, resultFor, share } from "./judgement.js";
import { isEquivalent, isRequired, unmatched, valueDifferences } from "./match-values.js";
import { mapPair, otherSide, type Pair, SIDES } from "./pair.js";
import type { Contender, Trial } from "./wiring.js";

/** Wide enough for a rate, a constant or a divisor that was revised; too narrow for another unit. */
const NEAR = 0.08;
const NEAR_FACTOR = 0.03;
/** Below this, whole numbers that are one apart are not near. */
const SMALLEST_OFF_BY_ONE = 5;
const NEARLY_ALL = 0.8;
const FEWEST_TRIALS = 3;

interface Run {
  trial: Trial;
  printed: Pair<Atom[]>;
  /** The part of that which is the result. */
  wanted: Pair<Atom[]>;
}

/**
 * For siblings that differ on most inputs, but always by little: one has an old constant, or is off by one.
 * Two jobs do not follow each other that closely. Undefined when these two don't.
 */
export function judgeNearMisses(
  contenders: Pair<Contender>,
  trials: Trial[],
  atoms: Pair<Atom[][]>,
): Judgement | undefined {
  const runs = trials.map((trial, n): Run => {
    const printed = mapPair(atoms, (all) => all[n] ?? []);
    return { trial, printed, wanted: mapPair(printed, (all) => all.filter(isRequired)) };
  });
  const telling = runs.filter(({ trial, wanted }) => trial.origin !== "guess" && wanted.some((list) => list.length));
  const plain = telling.filter(({ trial }) => trial.origin === "plain");
  const ordinary = plain.length < FEWEST_TRIALS ? telling : plain;
  const isCutShort = SIDES.some((side) => share(ordinary, (run) => stopsShort(run, side)) >= NEARLY_ALL);
  if (ordinary.length < FEWEST_TRIALS || !(isCutShort || haveNearNumbers(ordinary, contenders))) return undefined;
  const outcomes = runs.map(({ trial, wanted, printed }): Outcome => {
    const differences = valueDifferences(wanted, printed);
    return { trial, differences, result: resultFor(differences, wanted[0].length > 0) };
  });
  return { related: true, outcomes, extras: [], level: "content" };
}

function haveNearNumbers(runs: Run[], contenders: Pair<Contender>): boolean {
  const near = runs.filter(({ wanted, printed }) =>
    SIDES.every((side) => !unmatched(wanted[side], printed[otherSide(side)], isNear).length),
  );
  const apart = near.flatMap(({ wanted, printed, trial }) =>
    unmatched(wanted[0], printed[1]).map(({ number = 0 }) => ({ size: Math.abs(number), trial })),
  );
  const isChance = !variesWidely(apart.map(({ size }) => size)) || share(apart, followsInput) > 0.5;
  return (
    near.length >= runs.length * NEARLY_ALL &&
    !isChance &&
    !isOtherFactor(near) &&
    (isOffByOne(near) || !haveOtherConstants(contenders))
  );
}

function isOffByOne(runs: Run[]): boolean {
  return runs.every(({ wanted: [[a], [b]] }) => Math.abs((a?.number ?? 0) - (b?.number ?? 0)) <= 1 && !a?.decimals);
}

/** A revision changes one constant. Two formulas with several of their own each are near by chance. */
function haveOtherConstants(contenders: Pair<Contender>): boolean {
  const constants = mapPair(contenders, ({ session }) => session.subject.constants);
  return SIDES.every((side) => [...constants[side]].filter((one) => !constants[otherSide(side)].has(one)).length > 1);
}

/** Converters all multiply by something, so a fixed ratio must be closer to 1 than one that moves. */
function isOtherFactor(runs: Run[]): boolean {
  const gaps = runs.map(({ wanted: [[a], [b]] }) => Math.abs(Math.log((a?.number ?? 1) / (b?.number ?? 1))));
  const [least, most] = [Math.min(...gaps), Math.max(...gaps)];
  return least > NEAR_FACTOR && most < least * 1.1;
}

function isNear(a: Atom, b: Atom): boolean {
  if (a.number === undefined || b.number === undefined || b.role !== "value") return isEquivalent(a, b);
  const size = Math.max(Math.abs(a.number), Math.abs(b.number));
  const allowed = Math.max(size * NEAR, Number(size >= SMALLEST_OFF_BY_ONE && !a.decimals && !b.decimals));
  return Math.abs(a.number - b.number) <= allowed || isEquivalent(a, b);
}

/** Any two years or temperatures in kelvin are near each other. */
function variesWidely(sizes: number[]): boolean {
  return sizes.length >= FEWEST_TRIALS && Math.max(...sizes) > 1.5 * Math.min(...sizes);
}

/** Rounding up and rounding down are near each other only because both are near their input. */
function followsInput({ size, trial }: { size: number; trial: Trial }): boolean {
  return trial.samples[0].given.scalars.some((text) => Math.abs(Math.abs(Number(text)) - size) <= size * NEAR);
}

/** Whether that side gives the other's list without its first or last line, and the list is not just the input. */
function stopsShort({ trial: { samples } }: Run, side: 0 | 1): boolean {
  const [short, full] = mapPair([samples[side], samples[otherSide(side)]], ({ content }) =>
    content.join("\n").trim().split("\n"),
  );
  const isWholeInput = samples[0].given.texts.some((text) => wordsOf(text).join() === full.flatMap(wordsOf).join());
  return (
    short.length > 2 && !isWholeInput && [full.slice(1), full.slice(0, -1)].some((rest) => rest.join() === short.join())
  );
}
