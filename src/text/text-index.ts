import type { Skill } from "../catalog/skill.js";

export interface PairWording {
  jaccard: number;
  cosine: number;
  /** Heaviest first, as the skills spell them. */
  sharedTerms: string[];
  /** For each of the two, its heaviest terms that the other lacks. */
  separatingTerms: [string[], string[]];
}

export interface Ranked {
  skill: Skill;
  score: number;
  /** The words of the prompt that pulled towards it, strongest first. */
  words: string[];
}

/** The wording of a catalog's valid skills. */
export class TextIndex {
  readonly skills: Skill[];

  constructor(skills: readonly Skill[]) {
    this.skills = skills.filter((skill) => !skill.invalid);
  }

  /** Either skill may be one that is not in the index. */
  describePair(first: Skill, second: Skill): PairWording {
    const [a = [], b = []] = [first, second].map((s) => [...new Set(s.description.toLowerCase().match(/\w{3,}/g))]);
    const sharedTerms = a.filter((word) => b.includes(word));
    const own = (words: string[]) => words.filter((word) => !sharedTerms.includes(word));
    const jaccard = sharedTerms.length / (a.length + b.length - sharedTerms.length || 1);
    const cosine = sharedTerms.length / (Math.sqrt(a.length * b.length) || 1);
    return { jaccard, cosine, sharedTerms, separatingTerms: [own(a), own(b)] };
  }

  /** Undefined only when there is no other skill. */
  closest(skill: Skill): Ranked | undefined {
    return this.rank(skill.description).find((ranked) => ranked.skill.id !== skill.id);
  }

  /** Every skill, best first, unlisted ones included. */
  rank(prompt: string): Ranked[] {
    return this.skills
      .map((skill) => ({ skill, pair: this.describePair({ ...skill, description: prompt }, skill) }))
      .map(({ skill, pair }) => ({ skill, score: pair.cosine, words: pair.sharedTerms }))
      .sort((a, b) => b.score - a.score);
  }
}
