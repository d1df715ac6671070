import { groupBy } from "../base/group-by.js";
import { listSome } from "../base/wording.js";
import { binaryFormatOf } from "../normalise/observation.js";
import { wordsOf } from "../normalise/tokens.js";
import { type Atom, isReencoding, readValues } from "../normalise/values.js";
import { isChecker } from "../observe/checker.js";
import { isEcho } from "../observe/evidence.js";
import { idleAmong, isPlainlyIdle } from "../observe/idle.js";
import type { Sample } from "../observe/session.js";
import { judgeChecks } from "./judge-checks.js";
import { judgeNearMisses } from "./judge-near.js";
import {
  judgeChangedData,
  judgeLayout,
  judgeTemplates,
  keepsData,
  surfaceDifferences,
  surfaces,
} from "./judge-whole.js";
import { type Extra, isOneJob, type Judgement, type Outcome, resultFor, share, withResult } from "./judgement.js";
import { describe, isRequired, unmatched, valueDifferences } from "./match-values.js";
import { mapPair, otherSide, type Pair, perSide, SIDES } from "./pair.js";
import type { Contender, Trial } from "./wiring.js";

/** With more fixed words than this, and few values among them, the fixed text is the product. */
const TEMPLATE_WORDS = 40;

/** Judges entries that print or write a result by the values in it, however they are laid out. */
export function judgeValues(contenders: Pair<Contender>, all: Trial[]): Judgement {
  if (SIDES.every((side) => isChecker(all.map(({ samples }) => samples[side])))) return judgeChecks(all);
  const changes = SIDES.map((side) => all.filter(({ samples }) => !keepsData(samples[side])).length);
  // One that drops nulls is no formatter, and how it spaces JSON is then presentation.
  if (changes.every((count) => count < all.length / 2) && changes.some((count) => count > 1))
    return judgeChangedData(all, changes);
  const telling = all.filter(({ samples }) => !samples.every(isEcho));
  const idle = idleAmong(telling);
  if (idle.length === telling.length) return judgeResults(contenders, telling);
  // One idle trial stays, to show which words are labels.
  const judgement = judgeResults(
    contenders,
    telling.filter((trial) => !idle.includes(trial, 1)),
  );
  return { ...judgement, outcomes: judgement.outcomes.filter(({ trial }) => trial !== idle[0]) };
}

function judgeResults(contenders: Pair<Contender>, trials: Trial[]): Judgement {
  const formats = ({ content }: Sample) => [...new Set(content.flatMap((text) => binaryFormatOf(text) ?? []))].join();
  if (share(trials, ({ samples: [a, b] }) => formats(a) !== formats(b)) > 0.5) return judgeUnlike(trials);
  const runs = SIDES.map((side) => trials.map((trial) => trial.samples[side]));
  const atoms = perSide((side) => {
    // A word that the other prints too is a result, such as "rgb" or "Monday", and not this one's own wording.
    const theirs = new Set(runs[otherSide(side)]?.flatMap(({ content }) => content.flatMap(wordsOf)));
    return readValues(
      runs[side] ?? [],
      (word) => !theirs.has(word) && contenders[side].session.subject.isOwnWord(word),
    );
  });
  if (atoms.some(isTemplate)) return judgeTemplates(trials);
  if (SIDES.every((side) => isReencoding(runs[side] ?? [], atoms[side]))) return judgeLayout(trials, atoms);

  const judgement = judgeFields(trials, atoms);
  return judgement.related ? judgement : (judgeNearMisses(contenders, trials, atoms) ?? judgement);
}

function judgeUnlike(trials: Trial[]): Judgement {
  return { ...judgeTemplates(trials), related: false };
}

/** For results that compute something: each field of one is either in the other too, or an ability of its own. */
function judgeFields(trials: Trial[], atoms: Pair<Atom[][]>): Judgement {
  const fields = perSide((side) => sortFields(trials, atoms, side));
  if (SIDES.some((side) => passesInputOn(trials, atoms[side], fields[side]))) return judgeUnlike(trials);
  const outcomes = trials.map((trial, n): Outcome => {
    const printed = mapPair(atoms, (runs) => runs[n] ?? []);
    const wanted = mapPair(printed, (all, side) =>
      all.filter((atom) => isRequired(atom) && !fields[side].extra.has(atom.field)),
    );
    const differences = valueDifferences(wanted, printed);
    const tells =
      wanted.every((list) => list.some((atom) => atom.role === "value" && atom.number !== 0)) &&
      !trial.samples.some(isEcho);
    return { trial, differences, result: resultFor(differences, tells) };
  });
  const [smaller = 0, larger = 0] = fields
    .map(({ common, extra }) => common.size / (common.size + extra.size || 1))
    .sort((a, b) => b - a);
  const extras = SIDES.flatMap((side) => extraFields(side, fields[side], trials, atoms[side]));
  return {
    related: smaller > 0.5 && larger >= 0.25 && isOneJob(outcomes),
    outcomes: holdToSurface(outcomes),
    extras,
    level: "content",
  };
}

function isTemplate(runs: Atom[][]): boolean {
  const hasValue = (atoms: Atom[]) => atoms.some((atom) => atom.role === "value");
  const isMostlyFixed = (atoms: Atom[]) => {
    const fixed = new Set(atoms.filter((atom) => atom.role === "constant").map((atom) => atom.text)).size;
    return fixed > TEMPLATE_WORDS && atoms.filter(isRequired).length < fixed / 10;
  };
  return share(runs, hasValue) < 0.1 || share(runs, isMostlyFixed) > 0.5;
}

interface Fields {
  /** Those that the other side reports too. */
  common: Set<string>;
  extra: Set<string>;
}

/** For each run that reports a field, the share of its values that the other side has too. */
interface Tally {
  label: string;
  runs: { plain: boolean; found: number }[];
}

function sortFields(trials: Trial[], all: Pair<Atom[][]>, side: 0 | 1): Fields {
  const [mine, theirs] = [all[side], all[otherSide(side)]];
  const tallies = new Map<string, Tally>();
  mine.forEach((atoms, n) => {
    // "Removed 0 files" beside a list of files is a miss, and no field of its own.
    const [own, other] = [side, otherSide(side)].map((one) => trials[n]?.samples[one]) as Pair<Sample>;
    if (isPlainlyIdle(own) && !isPlainlyIdle(other)) return;
    for (const [field, values] of groupBy(atoms.filter(isRequired), (atom) => atom.field)) {
      const tally = tallies.get(field) ?? { label: values[0].label, runs: [] };
      tally.runs.push({
        plain: trials[n]?.origin === "plain",
        found: 1 - unmatched(values, theirs[n] ?? []).length / values.length,
      });
      tallies.set(field, tally);
    }
  });
  const mean = (runs: Tally["runs"]) => runs.reduce((sum, run) => sum + run.found, 0) / (runs.length || 1);
  const isFound = ({ runs }: Tally) => mean(runs) >= 0.5 || mean(runs.filter((run) => run.plain)) >= 0.6;
  const found = [...tallies].filter(([, tally]) => isFound(tally));
  const labels = new Set(found.map(([, { label }]) => label));
  // A value that turns up now and then among shared ones is a disagreement, not a field of its own.
  const isOwn = ({ label, runs }: Tally) =>
    runs.length >= mine.length / 2 || (label !== "" && !labels.has(label) && runs.length > 1);
  const extra = [...tallies].filter(([, tally]) => !isFound(tally) && isOwn(tally));
  return { common: new Set(found.map(([field]) => field)), extra: new Set(extra.map(([field]) => field)) };
}

/** What prints much of its input holds any extract of it, and is no superset for that. */
function passesInputOn(trials: Trial[], runs: Atom[][], { common, extra }: Fields): boolean {
  const passed = runs.flatMap((atoms, n) =>
    atoms.filter(({ field, label, text }) => extra.has(field) && !label && trials[n]?.samples[0].given.words.has(text)),
  );
  return passed.length > 2 * runs.flat().filter((atom) => isRequired(atom) && common.has(atom.field)).length;
}

function extraFields(side: 0 | 1, { extra }: Fields, trials: Trial[], runs: Atom[][]): Extra[] {
  const shown = runs.map((atoms) => atoms.filter((atom) => isRequired(atom) && extra.has(atom.field)));
  const fullest = shown.reduce((best, atoms, n) => (atoms.length > (shown[best]?.length ?? 0) ? n : best), 0);
  const labels = shown.flat().map((atom) => atom.label);
  const names = [...new Set(labels.filter(Boolean))];
  const what = listSome(names.length ? names : (shown[fullest] ?? []).map(describe), 5);
  return extra.size ? [{ side, text: `reports ${what}`, trial: trials[fullest] }] : [];
}

/** Two skills that nearly always print the very same text share their layout, so any difference in it is a real one. */
function holdToSurface(outcomes: Outcome[]): Outcome[] {
  const isIdentical = ({ trial }: Outcome) =>
    new Set(surfaces(trial).map((text) => text.split("\n").sort().join("\n"))).size === 1;
  if (share(withResult(outcomes, "agree"), isIdentical) < 0.8) return outcomes;
  return outcomes.map((outcome) => {
    const isNumeric = outcome.trial.samples.every(({ content }) => content.some((text) => /\d\.\d/.test(text)));
    const isReal = outcome.result === "agree" && !isIdentical(outcome) && !isNumeric;
    return isReal ? { ...outcome, result: "differ", differences: surfaceDifferences(outcome.trial) } : outcome;
  });
}
