import { Matrix } from "ml-matrix";
import { ONE_JOB } from "../compare/costs.js";
import { scoreSteps } from "../compare/steps/score.js";
import { type Fingerprint, isHint, isInput, RARE_MARKS, SKETCH } from "./fingerprint.js";

export interface Resemblance {
  /** The positions of the two entries in their skills. */
  first: number;
  second: number;
  score: number;
}

/** Results in common on fewer inputs are a coincidence. */
export const LEAST_SHARED_INPUTS = 2;
export const LEAST_SKETCH = 5;

/** The pairs of entries that are worth running side by side, most alike first. It depends on the two skills alone. */
export function resemblances(firsts: Fingerprint[], seconds: Fingerprint[]): Resemblance[] {
  const shared = sharedFeatures(firsts, seconds);
  return firsts
    .flatMap((a, first) =>
      seconds.map((b, second) => {
        const score = Math.max(stepScore(a, b), shared?.get(first, second) ? resultScore(a, b) : 0);
        return { first, second, score };
      }),
    )
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score || Math.abs(a.first - a.second) - Math.abs(b.first - b.second));
}

/** How many hashes each entry of one skill shares with each of the other: one product for all pairs. */
function sharedFeatures(firsts: Fingerprint[], seconds: Fingerprint[]): Matrix | undefined {
  const [left = [], right = []] = [firsts, seconds].map((side) =>
    side.map(({ results }) => new Set(Object.values(results).flat())),
  );
  const columns = [...new Set(left.flatMap((set) => [...set]))].filter((hash) => right.some((set) => set.has(hash)));
  if (!columns.length) return undefined;
  const vectors = (sets: Set<number>[]) => new Matrix(sets.map((set) => columns.map((hash) => Number(set.has(hash)))));
  return vectors(left).mmul(vectors(right).transpose());
}

function stepScore(a: Fingerprint, b: Fingerprint): number {
  const scores = a.steps.flatMap((mine) => b.steps.map((theirs) => scoreSteps([mine, theirs])));
  return Math.max(0, ...scores.filter((score) => score > ONE_JOB));
}

function resultScore(a: Fingerprint, b: Fingerprint): number {
  const common = (key: string) => a.results[key]?.filter((hash) => b.results[key]?.includes(hash)).length ?? 0;
  const shareOn = (key: string) =>
    common(key) && common(key) / Math.min(a.results[key]?.length ?? 1, b.results[key]?.length ?? 1);
  const inputs = Object.keys(a.results).filter((key) => isInput(key) && key in b.results);
  const agreeing = inputs.map(shareOn).filter((share) => share > 0);
  const onInputs =
    agreeing.length >= LEAST_SHARED_INPUTS ? agreeing.reduce((sum, share) => sum + share) / inputs.length : 0;
  const marks = [RARE_MARKS, ...Object.keys(a.results).filter(isHint)];
  return Math.max(
    onInputs,
    common(SKETCH) >= LEAST_SKETCH ? shareOn(SKETCH) / 2 : 0,
    ...marks.map((key) => shareOn(key) / 4),
  );
}
