import { sumBy } from "es-toolkit/math/sumBy";
import type { Skill } from "../catalog/skill.js";
import { instructionText } from "./content.js";
import type { Edition } from "./copies.js";
import type { TextIndex } from "./text-index.js";

/** How much of a description's weight its own instructions mention, at the least. */
const ON_SUBJECT = 0.25;
const ALIKE_IN_WORDING = 0.5;

/**
 * Whether the text that these share is about none of them. A copy repeats what its original says on its subject;
 * a scaffold says the same whatever the subject, and that shows even when only two skills use it.
 */
export function shareOnlyScaffold(index: TextIndex, editions: Edition[]): boolean {
  if (editions.some(({ scripts }) => scripts.length > 0)) return false;
  const skills = editions.flatMap((edition) => edition.skills);
  const { jaccard, cosine } = index.scorePair(skills[0] as Skill, skills.at(-1) as Skill);
  if (Math.max(jaccard, cosine) >= ALIKE_IN_WORDING) return false;

  const texts = editions.map(({ skills: [skill] }) => index.tokenize(instructionText(skill as Skill)));
  const termSets = texts.map((tokens) => new Set(tokens.map(({ term }) => term)));
  return skills.every((skill) => {
    const { dimensions, weights } = index.profile(skill).terms;
    const mentioned = weights.filter((_, at) => termSets.every((terms) => terms.has(dimensions[at] as number)));
    return sumBy(mentioned, (weight) => weight ** 2) < ON_SUBJECT;
  });
}
