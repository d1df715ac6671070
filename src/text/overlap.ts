import type { Skill } from "../catalog/skill.js";
import { addPair, type ScoredPair, visitFocusPairs } from "./pairs.js";
import { joinByCosine } from "./similarity-join.js";
import type { TextIndex } from "./text-index.js";

/** Descriptions that fold to one string are exact duplicates. */
export function foldDescription({ description }: Skill): string {
  return description.normalize("NFKC").toLowerCase().replace(/\s+/g, " ");
}

/** The pairs whose Jaccard or cosine reaches the threshold, scored by the greater. `isSettled` ones are passed over. */
export function findOverlaps(
  index: TextIndex,
  threshold: number,
  isSettled: (first: Skill, second: Skill) => boolean,
  focus?: ReadonlySet<string>,
): ScoredPair[] {
  const { skills } = index;
  const pairs: ScoredPair[] = [];
  const judge = (accepts: (scores: { jaccard: number; cosine: number }) => boolean) => (a: number, b: number) => {
    const [first, second] = [skills[a] as Skill, skills[b] as Skill];
    if (isSettled(first, second)) return;
    const scores = index.scorePair(first, second);
    if (accepts(scores)) addPair(pairs, { first, second, score: Math.max(scores.jaccard, scores.cosine) });
  };
  if (focus) {
    visitFocusPairs(
      skills,
      focus,
      judge(({ jaccard, cosine }) => Math.max(jaccard, cosine) >= threshold),
    );
    return pairs;
  }
  const profiles = skills.map((skill) => index.profile(skill));
  joinByCosine(
    profiles.map(({ terms }) => terms),
    threshold,
    judge(({ cosine }) => cosine >= threshold),
  );
  // Two sets with a Jaccard of t have a cosine of at least 2t / (1 + t), so the same join finds them.
  const setCosine = (2 * threshold) / (1 + threshold) - 0.001;
  joinByCosine(
    profiles.map(({ words }) => words),
    setCosine,
    judge(({ jaccard, cosine }) => jaccard >= threshold && cosine < threshold),
  );
  return pairs;
}
