import { sumBy } from "es-toolkit/math/sumBy";
import { countHolders } from "./sparse-vector.js";
import type { Token } from "./vocabulary.js";

export interface Wording {
  name: Token[];
  description: Token[];
}

const PHRASE_LENGTH = 5;
const MANY_SUBJECTS = 4;

/**
 * The phrases that skills on many subjects share: a vendor's closing sentence, or a template with a product's
 * name filled in. Subjects are counted, not skills, so that ten copies of one skill do not pass for a template.
 */
export class Boilerplate {
  readonly #phrases = new Set<number>();

  constructor(wordings: Wording[]) {
    const enough = wordings.length < MANY_SUBJECTS ? MANY_SUBJECTS - 1 : MANY_SUBJECTS;
    const frequency = countHolders(wordings.map(({ description }) => description.map(({ term }) => term)));
    const phrasesOfEach = wordings.map((wording) => phrasesOf(wording).hashes);
    const repeated = findRepeated(phrasesOfEach, enough);
    const subjects = new Map<number, Set<number>>();
    wordings.forEach((wording, at) => {
      const phrases = phrasesOfEach[at]?.filter((phrase) => repeated.has(phrase) && !this.#phrases.has(phrase)) ?? [];
      if (phrases.length === 0) return;
      const subject = subjectOf(wording, frequency);
      for (const phrase of phrases) {
        const seen = (subjects.get(phrase) ?? new Set()).add(subject);
        subjects.set(phrase, seen);
        if (seen.size >= enough) this.#phrases.add(phrase);
      }
    });
  }

  /** The description's own words. One that is all boilerplate has nothing else to go by, and keeps it. */
  strip(wording: Wording): Token[] {
    const { hashes, positions } = phrasesOf(wording);
    const dropped = new Set<number>();
    hashes.forEach((hash, start) => {
      if (!this.#phrases.has(hash)) return;
      for (const position of positions.slice(start, start + PHRASE_LENGTH)) dropped.add(position);
    });
    if (dropped.size === 0 || dropped.size === wording.description.length) return wording.description;
    return wording.description.filter((_, position) => !dropped.has(position));
  }
}

/** The skill's name is skipped, since that is what a template has filled in. */
function phrasesOf({ name, description }: Wording): { hashes: number[]; positions: number[] } {
  const nameTerms = name.map((token) => token.term);
  const positions: number[] = [];
  const terms: number[] = [];
  description.forEach(({ term }, position) => {
    if (nameTerms.includes(term)) return;
    positions.push(position);
    terms.push(term);
  });
  const hashes: number[] = [];
  for (let start = 0; start + PHRASE_LENGTH <= terms.length; start++) {
    let hash = 0;
    for (let at = start; at < start + PHRASE_LENGTH; at++) {
      hash = Math.imul(hash ^ (hash >>> 15) ^ (terms[at] as number), 0x9e3779b1) + 1;
    }
    hashes.push(hash >> 1);
  }
  return { hashes, positions };
}

/** Nearly every phrase occurs once, and sorting finds the others faster than a map of them all. */
function findRepeated(lists: number[][], times: number): Set<number> {
  const all = new Int32Array(sumBy(lists, (list) => list.length));
  let filled = 0;
  for (const list of lists) {
    all.set(list, filled);
    filled += list.length;
  }
  all.sort();
  return new Set(all.filter((hash, at) => hash === all[at + times - 1]));
}

/** The rarest word that the name and the description share, else the description's rarest. */
function subjectOf({ name, description }: Wording, frequency: Int32Array): number {
  const terms = description.map((token) => token.term);
  const named = terms.filter((term) => name.some((token) => token.term === term));
  const rarity = (term: number) => frequency[term] ?? 0;
  return (named.length > 0 ? named : terms).reduce((a, b) => (rarity(b) < rarity(a) ? b : a));
}
