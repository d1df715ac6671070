import { groupBy } from "../base/group-by.js";
import type { Skill } from "../catalog/skill.js";
import { addPair, type ScoredPair, visitFocusPairs } from "./pairs.js";
import { joinByCosine } from "./similarity-join.js";
import type { TextIndex } from "./text-index.js";

/** The same value for skills whose descriptions are equal once case and white space are folded. */
export type DuplicateKey = (skill: Skill) => unknown;

export function groupDuplicates(skills: Skill[]): Skill[][] {
  const fold = ({ description }: Skill) =>
    description
      .normalize("NFKC")
      .toLowerCase()
      .replace(/\s{2,}|[^\S ]/g, " ");
  return [...groupBy(skills, fold).values()].filter((group) => group.length > 1);
}

/** The pairs whose Jaccard or cosine reaches the threshold, scored by the greater. Exact duplicates are passed over. */
export function findOverlaps(
  index: TextIndex,
  threshold: number,
  keyOf: DuplicateKey,
  focus?: ReadonlySet<string>,
): ScoredPair[] {
  const { skills } = index;
  const pairs: ScoredPair[] = [];
  const judge = (accepts: (jaccard: number, cosine: number) => boolean) => (a: number, b: number) => {
    const [first, second] = [skills[a] as Skill, skills[b] as Skill];
    const { jaccard, cosine } = index.scorePair(first, second);
    if (accepts(jaccard, cosine) && keyOf(first) !== keyOf(second))
      addPair(pairs, { first, second, score: Math.max(jaccard, cosine) });
  };
  if (focus) {
    visitFocusPairs(
      skills,
      focus,
      judge((jaccard, cosine) => Math.max(jaccard, cosine) >= threshold),
    );
    return pairs;
  }

  const groups = [...groupBy(skills.keys(), (at) => keyOf(skills[at] as Skill)).values()];
  const terms = skills.map((skill) => index.profile(skill).terms);
  joinByCosine(
    terms,
    groups,
    threshold,
    judge((_, cosine) => cosine >= threshold),
  );
  // Two sets with a Jaccard of t have a cosine of at least 2t / (1 + t), so the same join finds them.
  const words = skills.map((skill) => index.profile(skill).words);
  const setCosine = (2 * threshold) / (1 + threshold);
  joinByCosine(
    words,
    groups,
    setCosine,
    judge((jaccard, cosine) => jaccard >= threshold && cosine < threshold),
  );
  return pairs;
}
