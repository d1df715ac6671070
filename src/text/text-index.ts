import { compareText } from "../base/order.js";
import { listedText } from "../catalog/listing.js";
import type { Skill } from "../catalog/skill.js";
import { Boilerplate, type Wording } from "./boilerplate.js";
import { withoutExclusions } from "./exclusions.js";
import { ownPhrase, type Phrase, phrasesOf } from "./own-phrase.js";
import { countHolders, dot, jaccard, type SparseVector, unitVector, weightIn } from "./sparse-vector.js";
import { type Token, Vocabulary } from "./vocabulary.js";

interface PairWording {
  jaccard: number;
  cosine: number;
  /** Heaviest first, as the skills spell them. */
  sharedTerms: string[];
  /** For each of the two, the phrase of its description that the other lacks most, if there is one. */
  separatingTerms: [string[], string[]];
}

export interface Ranked {
  skill: Skill;
  score: number;
  /** The words of the prompt that pulled towards it, strongest first. */
  words: string[];
}

/** What a skill claims to do: its wording without "not for" clauses and boilerplate. */
export interface Profile extends Wording {
  /** The same as running text, for an embedding model. */
  claim: string;
  /** The set of the description's words. */
  words: SparseVector;
  /** TF-IDF of the stems, with the name counted twice. */
  terms: SparseVector;
}

const MOST_SHARED_TERMS = 8;
// Boilerplate is cut by the word, so a claim that loses much of its length is left with no sentences.
const MOSTLY_OWN_WORDS = 0.7;

/** Three decimals: thresholds are held against the score that is shown. */
export const roundScore = (score: number) => Math.round(score * 1000) / 1000;

/** The wording of a catalog's valid skills. */
export class TextIndex {
  readonly skills: Skill[];
  readonly #vocabulary = new Vocabulary();
  readonly #boilerplate: Boilerplate;
  readonly #frequency: Int32Array;
  readonly #profiles = new Map<Skill, Profile>();
  readonly #phrases = new Map<string, Phrase[]>();
  readonly #textOf: (skill: Skill) => string;
  #listing?: TextIndex;

  constructor(skills: readonly Skill[], textOf = (skill: Skill) => skill.description) {
    this.skills = skills.filter((skill) => !skill.invalid);
    this.#textOf = textOf;
    const written = this.skills.map((skill) => this.#read(skill));
    this.#boilerplate = new Boilerplate(written);
    const claims = written.map((wording) => this.#withoutBoilerplate(wording));
    this.#frequency = countHolders(claims.map(termsOf));
    this.skills.forEach((skill, at) => {
      this.#profiles.set(skill, this.#weigh(claims[at] as Claim));
    });
  }

  /** The skill need not be in the index. */
  profile(skill: Skill): Profile {
    return this.#profiles.get(skill) ?? this.#weigh(this.#withoutBoilerplate(this.#read(skill)));
  }

  skillsUsing(term: number): number {
    return this.#frequency[term] ?? 0;
  }

  /** The weight of a word that so many skills use. */
  rarity(users: number): number {
    return Math.log(1 + this.skills.length / (1 + users));
  }

  /** The longer and shorter forms of a word that skills use, each spelt as the word itself. */
  variantsOf(token: Token): Token[] {
    const used = this.#vocabulary.variantsOf(token).filter(({ term }) => this.skillsUsing(term) > 0);
    return used.map((variant) => ({ ...variant, text: token.text }));
  }

  tokenize(text: string): Token[] {
    return this.#vocabulary.tokenize(text);
  }

  scorePair(first: Skill, second: Skill): { jaccard: number; cosine: number } {
    const [a, b] = [this.profile(first), this.profile(second)];
    return { jaccard: roundScore(jaccard(a.words, b.words)), cosine: roundScore(dot(a.terms, b.terms)) };
  }

  describePair(first: Skill, second: Skill): PairWording {
    const own = (one: Skill, other: Skill) => {
      const [ours, theirs] = [this.profile(one).terms, this.profile(other).terms];
      const weightOf = (term: number) => (weightIn(theirs, term) > 0 ? 0 : weightIn(ours, term));
      const phrase = ownPhrase(this.#phrasesOf(one), weightOf);
      return phrase ? [phrase] : [];
    };
    return {
      ...this.scorePair(first, second),
      sharedTerms: this.sharedTerms(first, second),
      separatingTerms: [own(first, second), own(second, first)],
    };
  }

  /** Heaviest first, as the first skill spells them. */
  sharedTerms(first: Skill, second: Skill): string[] {
    const [a, b] = [this.profile(first), this.profile(second)];
    return pulling([...a.description, ...a.name], a.terms, b.terms);
  }

  /** Every other skill, the most alike first. */
  neighbours(skill: Skill): Ranked[] {
    const { description, terms } = this.profile(skill);
    const others = [...this.#profiles].filter(([{ id }]) => id !== skill.id);
    const ranking = others.map(([other, profile]) => {
      const score = roundScore(dot(terms, profile.terms));
      return { skill: other, score, words: score > 0 ? pulling(description, terms, profile.terms) : [] };
    });
    return ranking.sort(byScore);
  }

  /** The same skills, as the host lists them. */
  listing(): TextIndex {
    const differs = (skill: Skill) => listedText(skill) !== this.#textOf(skill);
    this.#listing ??= this.skills.some(differs) ? new TextIndex(this.skills, listedText) : this;
    return this.#listing;
  }

  #phrasesOf({ description }: Skill): Phrase[] {
    const phrases =
      this.#phrases.get(description) ?? phrasesOf(withoutExclusions(description), (text) => this.tokenize(text));
    this.#phrases.set(description, phrases);
    return phrases;
  }

  #read(skill: Skill): Claim {
    const claim = withoutExclusions(this.#textOf(skill));
    return { claim, name: this.tokenize(skill.name), description: this.tokenize(claim) };
  }

  #withoutBoilerplate(written: Claim): Claim {
    const description = this.#boilerplate.strip(written);
    const isIntact = description.length >= written.description.length * MOSTLY_OWN_WORDS;
    return {
      name: written.name,
      description,
      claim: isIntact ? written.claim : description.map((token) => token.text).join(" "),
    };
  }

  #weigh(claim: Claim): Profile {
    const words = unitVector(
      claim.description.map((token) => token.word),
      () => 1,
    );
    return {
      name: claim.name,
      description: claim.description,
      claim: claim.claim,
      words,
      terms: this.#termVector(termsOf(claim)),
    };
  }

  #termVector(terms: number[]): SparseVector {
    // Counted in full, one topic word said five times would make any two skills on that topic look alike.
    return unitVector(terms, (term, times) => (1 + Math.log(times)) * this.rarity(this.skillsUsing(term)));
  }
}

type Claim = Omit<Profile, "words" | "terms">;

export function byScore(a: Ranked, b: Ranked): number {
  return b.score - a.score || compareText(a.skill.id, b.skill.id);
}

function termsOf({ name, description }: Wording): number[] {
  return description.concat(name, name).map((token) => token.term);
}

/** The tokens that add most to the product of the two vectors, strongest first. */
export function pulling(tokens: Token[], a: SparseVector, b: SparseVector): string[] {
  const weightOf = (term: number) => weightIn(a, term) * weightIn(b, term);
  const weighed = new Map<number, { text: string; weight: number }>();
  for (const { term, text } of tokens) if (!weighed.has(term)) weighed.set(term, { text, weight: weightOf(term) });
  const sorted = [...weighed.values()].filter(({ weight }) => weight > 0).sort((a, b) => b.weight - a.weight);
  return [...new Set(sorted.map(({ text }) => text))].slice(0, MOST_SHARED_TERMS);
}
