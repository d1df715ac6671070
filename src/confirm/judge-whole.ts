import { clip } from "../base/wording.js";
import { leavesOf, parseJson } from "../normalise/json.js";
import { formatOf, surfaceOf, withoutEnvelope } from "../normalise/surface.js";
import { jaccard, wordsOf } from "../normalise/tokens.js";
import type { Atom } from "../normalise/values.js";
import { isEcho, ownTerms } from "../observe/evidence.js";
import type { Sample } from "../observe/session.js";
import { isOneJob, type Judgement, type Outcome } from "./judgement.js";
import { isRequired, unmatched } from "./match-values.js";
import { mapPair, otherSide, type Pair, SIDES } from "./pair.js";
import type { Difference } from "./relation.js";
import type { Trial } from "./wiring.js";

/** Two templates are versions of one when they share this much of their words. */
const SAME_TEMPLATE = 0.8;
const FEWEST_TEMPLATE_TERMS = 8;

/** For results that compute nothing, such as a scaffold with a name filled in: the text itself is the behaviour. */
export function judgeTemplates(trials: Trial[]): Judgement {
  const outcomes = trials.map((trial) => {
    const [a, b] = mapPair(trial.samples, ownTerms);
    // With no words of its own, a result is the input with its spacing or punctuation changed.
    const reading =
      a.size || b.size ? trial.samples.map(({ content }) => content.flatMap(wordsOf).join(" ")) : surfaces(trial);
    const [x, y] = trial.samples.map(({ content, given }) => withoutEnvelope(content.join("\n"), given.words).trim());
    const differsByEnvelope = x === y && trial.samples.some(({ content }) => !content.some(parseJson));
    return outcomeOf(trial, reading[0] === reading[1] || differsByEnvelope);
  });
  const isVersion = ({ trial, result }: Outcome) => {
    const [a, b] = mapPair(trial.samples, ownTerms);
    return result === "agree" || (a.size >= FEWEST_TEMPLATE_TERMS && jaccard(a, b) >= SAME_TEMPLATE);
  };
  return { related: isOneJob(outcomes, isVersion), outcomes, extras: [], level: "content" };
}

/** For results that hold the input's own values: their order and format are the behaviour. */
export function judgeLayout(trials: Trial[], atoms: Pair<Atom[][]>): Judgement {
  const holdsSameData = new Set<Trial>();
  const outcomes = trials.map((trial, n) => {
    const printed = mapPair(atoms, (runs) => runs[n] ?? []);
    if (!isSameData(trial, printed)) return outcomeOf(trial, false);
    holdsSameData.add(trial);
    return outcomeOf(trial, isSameSpelling(trial, printed));
  });
  const related = isOneJob(outcomes, ({ trial }) => holdsSameData.has(trial));
  return { related, outcomes, extras: [], level: "content" };
}

/** The same values, in one order and one format. */
function isSameData({ samples }: Trial, [a, b]: Pair<Atom[]>): boolean {
  const { structured, scalars } = samples[0].given;
  const [x, y] = mapPair(samples, layoutOf);
  const sameValues = !unmatched(a.filter(isRequired), b).length && !unmatched(b.filter(isRequired), a).length;
  const isOrderFree = structured && x.json !== undefined && !x.reformats;
  const sameOrder = isOrderFree || sharedValues(a, b) === sharedValues(b, a);
  const keepsLines =
    scalars.length > 0 || Boolean(x.json || y.json) || Math.abs(lineCount(samples[0]) - lineCount(samples[1])) <= 2;
  return sameValues && sameOrder && (structured ? x.format === y.format : keepsLines);
}

/** In the order of `mine`. */
function sharedValues(mine: Atom[], theirs: Atom[]): string {
  const valuesOf = (atoms: Atom[]) => atoms.filter((atom) => atom.role === "value").map((atom) => atom.text);
  const shared = new Set(valuesOf(theirs));
  return valuesOf(mine)
    .filter((text) => shared.has(text))
    .join("\n");
}

/** Data must keep its types, and a text that holds only its input's words must be equal as it stands. */
function isSameSpelling(trial: Trial, printed: Pair<Atom[]>): boolean {
  const { structured, scalars, words } = trial.samples[0].given;
  const [x, y] = mapPair(trial.samples, layoutOf);
  if (structured) return x.json === y.json;
  const isPlainText = x.format === y.format && printed.flat().every((atom) => words.has(atom.text));
  const [first, second] = surfaces(trial);
  return !isPlainText || scalars.length > 0 || first === second;
}

/** Whether JSON came back as the same data. */
export function keepsData({ content, given }: Sample): boolean {
  const result = withoutEnvelope(content.join("\n"), given.words);
  return parseJson(result) !== undefined && given.texts.some((input) => surfaceOf(input) === surfaceOf(result));
}

/** For entries that leave most JSON as it is: only the inputs that they change tell anything. */
export function judgeChangedData(trials: Trial[], changes: number[]): Judgement {
  const outcomes = trials
    .filter(({ samples }) => !samples.every(keepsData))
    .map((trial) => outcomeOf(trial, new Set(trial.samples.map((sample) => layoutOf(sample).json)).size === 1));
  const bothChange = outcomes.filter(({ trial }) => !trial.samples.some(keepsData));
  return { related: changes.every(Boolean) && isOneJob(bothChange), outcomes, extras: [], level: "content" };
}

function lineCount({ content }: Sample): number {
  return content
    .join("\n")
    .split("\n")
    .filter((line) => line.trim()).length;
}

interface Layout {
  format: string;
  /** The data with its types, when it is JSON. */
  json?: string;
  /** JSON made from JSON, where spacing and key order are all that it changes. */
  reformats: boolean;
}

function layoutOf({ content, given }: Sample): Layout {
  const text = withoutEnvelope(content.join("\n"), given.words);
  if (!parseJson(text)) return { format: formatOf(text), reformats: false };
  const reformats = given.texts.some(parseJson);
  const spacing = reformats && !text.trim().includes("\n") ? "minified " : "";
  return { format: spacing + formatOf(text), json: surfaceOf(text), reformats };
}

function outcomeOf(trial: Trial, isEqual: boolean): Outcome {
  if (!isEqual && !trial.samples.every(isEcho))
    return { trial, result: "differ", differences: surfaceDifferences(trial) };
  return { trial, result: trial.samples.some(isEcho) ? "no-evidence" : "agree", differences: [] };
}

export function surfaces({ samples }: Trial): Pair<string> {
  return mapPair(samples, ({ content }) => content.map(surfaceOf).join("\n"));
}

/** A line, or JSON leaf, that each side has and the other lacks. */
export function surfaceDifferences({ samples }: Trial): Difference[] {
  const lines = mapPair(samples, ({ content }) =>
    content.flatMap((text) => {
      const json = parseJson(text);
      return json
        ? leavesOf(json).map(({ path, value }) => `${path.join(".")}: ${JSON.stringify(value)}`)
        : surfaceOf(text).split("\n");
    }),
  );
  const differences = SIDES.flatMap((side) => {
    const theirs = new Set(lines[otherSide(side)]);
    const own = lines[side].findLast((line) => !theirs.has(line));
    return own === undefined ? [] : [{ side, text: `gives ${clip(JSON.stringify(own), 120)}` }];
  });
  return differences.length ? differences : [{ side: 1, text: "gives the same lines in another order or number" }];
}
