import fs from "node:fs";
import path from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { hashData } from "../../src/base/hash.js";
import { ONE_JOB } from "../../src/compare/costs.js";
import { Judge } from "../../src/compare/judge.js";
import { mapPair, type Pair } from "../../src/compare/pair.js";
import { type Remainder, remainder, type Trial } from "../../src/compare/trial.js";
import { remainderOf, verdictOf } from "../../src/compare/verdict.js";
import { differenceLines } from "../../src/rules/behavior.js";
import { type Given, isOwnWordOf } from "../../src/trace/fields.js";
import type { Observation } from "../../src/trace/observation.js";
import { traceOf } from "../../src/trace/trace.js";
import type { LabelledPair } from "./pairs/labelled-pair.js";

/** Raw observations, so that a change to how traces are read is tested without recording again. */
export interface RecordedTrial extends Omit<Trial, "traces"> {
  calls: Pair<{ observation: Observation; given: Omit<Given, "words"> & { words: string[] } }>;
}

export interface Recording {
  /** A hash of the two skills. */
  source: string;
  /** The terms of each side's output that are in its code too. */
  ownTerms: Pair<string[]>;
  trials: RecordedTrial[];
  /** What was found by reading the skills and not by comparing traces: options, unreached code, data files. */
  besides: Pick<Remainder, "abilities" | "doubts">;
}

export const FOLDER = path.join(import.meta.dirname, "recordings");

export const sourceOf = ({ a, b }: LabelledPair) => hashData([a, b]).slice(0, 16);

export function fileOf({ name }: LabelledPair): string {
  return path.join(FOLDER, `${name.toLowerCase().replace(/[^a-z\d]+/g, "-")}.json.gz`);
}

export function readRecording(pair: LabelledPair): Recording {
  const file = fileOf(pair);
  const recording = fs.existsSync(file) && JSON.parse(gunzipSync(fs.readFileSync(file)).toString());
  if (recording?.source === sourceOf(pair)) return recording;
  throw new Error(`This pair is new or has changed. Record it: npm run corpus -- -t "${pair.name}"`);
}

export function writeRecording(pair: LabelledPair, recording: Recording): void {
  fs.writeFileSync(fileOf(pair), gzipSync(JSON.stringify(recording), { level: 9 }));
}

/** With `isSwapped`, the judge gets `b` first. The outcome names the skills as the pair does either way. */
export function judgeRecording({ ownTerms, trials: recorded, besides }: Recording, isSwapped = false) {
  const ordered = <T>([a, b]: Pair<T>): Pair<T> => (isSwapped ? [b, a] : [a, b]);
  const trials = recorded.map(({ calls, isMeant, ...trial }) => ({
    ...trial,
    isMeant: ordered(isMeant),
    traces: mapPair(ordered(calls), ({ observation, given }) =>
      traceOf(observation, { ...given, words: new Set(given.words) }),
    ),
  }));
  const judge = new Judge(
    trials,
    mapPair(ordered(ownTerms), (terms) => isOwnWordOf(new Set(terms))),
  );
  if (judge.score <= ONE_JOB) return { verdict: "distinct", said: `score ${judge.score}` };
  const { left, shown } = remainderOf(trials.map((trial) => judge.outcomeOf(trial)));
  const [abilities, doubts] = [besides.abilities, besides.doubts].map((lines) =>
    lines.map(({ side, text }) => ({ side: side === undefined ? side : ordered([0, 1])[side], text })),
  );
  const { verdict, larger, differences } = verdictOf(remainder(left, { abilities, doubts }));
  const names = ordered(["a", "b"]);
  return {
    verdict: larger !== undefined && names[larger] === "b" ? "subset" : verdict,
    said: [...differenceLines(differences, names), shown?.trial.label].join("\n"),
  };
}
