import { groupBy } from "../base/group-by.js";
import { namesOf, verbOf } from "../compare/steps/match.js";
import { type Fingerprint, isHint, isInput, RARE_MARKS, SKETCH } from "../fingerprint/fingerprint.js";
import { LEAST_SHARED_INPUTS, LEAST_SKETCH, resemblances } from "../fingerprint/resemblance.js";
import type { Step } from "../trace/steps.js";

type Key = number | string;

/** What a skill is filed under, what it looks others up by, and how many hits a resemblance needs. */
interface Facet {
  filed(fingerprint: Fingerprint): Key[];
  sought(fingerprint: Fingerprint): Key[];
  least: number;
}

/** Hints count only while this many skills at most give one of their family. */
const LARGEST_FAMILY = 20;

const resultHashes = ({ results }: Fingerprint) =>
  Object.entries(results).flatMap(([input, hashes]) => (isInput(input) ? hashes : []));
const sketchHashes = ({ results }: Fingerprint) => results[SKETCH] ?? [];
const rareMarks = ({ results }: Fingerprint) =>
  Object.entries(results).flatMap(([key, hashes]) => (key === RARE_MARKS || isHint(key) ? hashes : []));

type StepsOf = (fingerprint: Fingerprint) => Step[];
const allSteps: StepsOf = ({ steps }) => steps.flat();
const stepsOfShortCalls: StepsOf = ({ steps }) =>
  steps.filter((call) => call.filter(({ kind }) => kind === "write").length <= 1).flat();
const namesIn = (stepsOf: StepsOf) => (fingerprint: Fingerprint) =>
  stepsOf(fingerprint).flatMap((step) => ["", ...namesOf(step)].map((name) => `${step.program} ${name}`));
const verbsIn = (stepsOf: StepsOf) => (fingerprint: Fingerprint) =>
  stepsOf(fingerprint).map((step) => `${step.program} ${verbOf(step)}`);

const FACETS: Facet[] = [
  { filed: resultHashes, sought: resultHashes, least: LEAST_SHARED_INPUTS },
  { filed: sketchHashes, sought: sketchHashes, least: LEAST_SKETCH },
  { filed: rareMarks, sought: rareMarks, least: 1 },
  // One step in common is enough only where it is all that one of the two changes. Many runbooks restart a service.
  { filed: namesIn(allSteps), sought: verbsIn(allSteps), least: 2 },
  { filed: namesIn(allSteps), sought: verbsIn(stepsOfShortCalls), least: 1 },
  { filed: namesIn(stepsOfShortCalls), sought: verbsIn(allSteps), least: 1 },
];

/**
 * The pairs of skills, by position, whose fingerprints resemble each other: the same as trying every pair, common hints aside.
 * With `isFocus`, only those that hold such a skill.
 */
export function candidatePairs(
  all: Fingerprint[][],
  isFocus: (position: number) => boolean = () => true,
): [number, number][] {
  const skills = withoutCommonHints(all);
  const finders = FACETS.map((facet) => finderFor(facet, skills, isFocus));
  const pairs = skills.flatMap((fingerprints, position) =>
    [...new Set(finders.flatMap((find) => find(fingerprints)))]
      .filter((other) => other < position || (other > position && !isFocus(position)))
      .map((other): [number, number] => (other < position ? [other, position] : [position, other]))
      .filter(([first, second]) => resemblances(skills[first] ?? [], skills[second] ?? []).length),
  );
  return pairs.sort((a, b) => a[0] - b[0] || a[1] - b[1]);
}

/** Among hundreds of calculators, many are near each other by chance. */
function withoutCommonHints(skills: Fingerprint[][]): Fingerprint[][] {
  const familiesOf = (fingerprints: Fingerprint[]) =>
    new Set(fingerprints.flatMap(({ results }) => Object.keys(results).filter(isHint)));
  const members = groupBy(
    skills.flatMap((fingerprints) => [...familiesOf(fingerprints)]),
    (family) => family,
  );
  const isKept = ([key]: [string, unknown]) => (members.get(key)?.length ?? 0) <= LARGEST_FAMILY;
  return skills.map((fingerprints) =>
    fingerprints.map((one) => ({ ...one, results: Object.fromEntries(Object.entries(one.results).filter(isKept)) })),
  );
}

function finderFor({ filed, sought, least }: Facet, skills: Fingerprint[][], isFocus: (position: number) => boolean) {
  const holders = new Map<Key, number[]>();
  skills.forEach((fingerprints, position) => {
    for (const key of isFocus(position) ? new Set(fingerprints.flatMap(filed)) : []) {
      if (!holders.get(key)?.push(position)) holders.set(key, [position]);
    }
  });
  return (fingerprints: Fingerprint[]): number[] => {
    const hits = new Map<number, number>();
    for (const key of fingerprints.flatMap(sought)) {
      for (const holder of holders.get(key) ?? []) hits.set(holder, (hits.get(holder) ?? 0) + 1);
    }
    return [...hits].filter(([, count]) => count >= least).map(([holder]) => holder);
  };
}
