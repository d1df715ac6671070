import { readInstructions } from "./content.js";
import { borrowWordHashes } from "./sketch.js";
import type { SparseVector } from "./sparse-vector.js";
import type { TextIndex } from "./text-index.js";
import { countWords, MOST_TIMES, timesOf, WORD_RANGE, type WordCounts, wordOf } from "./word-counts.js";

/** Unit vectors over the words that skills share, by number. Unlike a `SparseVector`'s, their dimensions are in no order. */
export interface Keywords {
  /** The heaviest words of all that a skill says: name, description, instructions and the names of its scripts. */
  whole: SparseVector;
  /** The words of its name and description. */
  subject: SparseVector;
}

/** The tail of a long text is common words, which cost the most time and say the least. */
const MOST_KEYWORDS = 80;
/** A word of the name or the description counts as this many in the instructions. */
const SUBJECT_TIMES = 3;
const LEVELS_PER_UNIT = 8;

const DAMPED = Float64Array.from({ length: (SUBJECT_TIMES + 1) * MOST_TIMES + 1 }, (_, n) => (n ? 1 + Math.log(n) : 0));

/** TF-IDF, for each skill of the index. */
export function findKeywords(index: TextIndex): Keywords[] {
  const texts = index.skills.map((skill) => {
    const scripts = skill.scripts?.map((file) => file.replace(/.*\/|[\W_]/g, "")) ?? [];
    const subject = `${skill.name} ${skill.name} ${index.profile(skill).claim}`;
    return { subject: wordsIn(subject), rest: [readInstructions(skill).wordCounts, wordsIn(scripts.join(" "))] };
  });
  const tally = new Tally();
  const holders = new Int32Array(WORD_RANGE);
  const gather = ({ subject, rest }: (typeof texts)[number]) => {
    tally.add(subject, SUBJECT_TIMES);
    for (const counts of rest) tally.add(counts, 1);
  };
  for (const text of texts) {
    gather(text);
    tally.countHolders(holders);
  }
  const rarity = Float64Array.from({ length: texts.length + 1 }, (_, held) =>
    Math.log((texts.length + 1) / (held || 1)),
  );
  return texts.map((text) => {
    gather(text);
    const whole = tally.heaviest(holders, rarity);
    tally.add(text.subject, 1);
    return { whole, subject: tally.heaviest(holders, rarity) };
  });
}

function wordsIn(text: string): WordCounts {
  return countWords(borrowWordHashes(Buffer.from(text)));
}

/** Sums the word counts of one skill. Reading the sum empties it. */
class Tally {
  readonly #times = new Uint16Array(WORD_RANGE);
  readonly #words = new Int32Array(WORD_RANGE);
  readonly #weights = new Float32Array(WORD_RANGE);
  readonly #levels = new Int32Array(1024);
  /** From 1. Tables over these few numbers fit in the processor's cache, as tables over hashes do not. */
  readonly #numbers = new Int32Array(WORD_RANGE);
  #numbered = 0;
  #size = 0;

  add(counts: WordCounts, factor: number): void {
    const times = this.#times;
    for (let at = 0; at < counts.length; at++) {
      const word = wordOf(counts[at] as number);
      if (times[word] === 0) this.#words[this.#size++] = word;
      times[word] = (times[word] as number) + factor * timesOf(counts[at] as number);
    }
  }

  countHolders(holders: Int32Array): void {
    for (let at = 0; at < this.#size; at++) {
      const word = this.#words[at] as number;
      holders[word] = (holders[word] as number) + 1;
      this.#times[word] = 0;
    }
    this.#size = 0;
  }

  /** A histogram of the weights finds where to cut, at a fraction of the cost of sorting them. */
  heaviest(holders: Int32Array, rarity: Float64Array): SparseVector {
    const [words, weights, times, levels, size] = [this.#words, this.#weights, this.#times, this.#levels, this.#size];
    let top = 0;
    for (let at = 0; at < size; at++) {
      const word = words[at] as number;
      const damped = DAMPED[Math.min(times[word] as number, DAMPED.length - 1)] as number;
      weights[at] = damped * (rarity[holders[word] as number] as number);
      times[word] = 0;
      const level = ((weights[at] as number) * LEVELS_PER_UNIT) | 0;
      levels[level] = (levels[level] as number) + 1;
      if (level > top) top = level;
    }
    let cut = top;
    for (let above = levels[cut] as number; cut > 0 && above < MOST_KEYWORDS; ) above += levels[--cut] as number;
    levels.fill(0, 0, top + 1);
    this.#size = 0;

    const kept: SparseVector = { dimensions: [], weights: [] };
    let squares = 0;
    for (let at = 0; at < size; at++) {
      const weight = weights[at] as number;
      if (weight * LEVELS_PER_UNIT < cut) continue;
      squares += weight * weight;
      // A word that no other skill has meets nothing, and only adds to the length.
      const word = words[at] as number;
      if (holders[word] === 1) continue;
      this.#numbers[word] ||= ++this.#numbered;
      kept.dimensions.push(this.#numbers[word] as number);
      kept.weights.push(weight);
    }
    const length = Math.sqrt(squares);
    for (let at = 0; at < kept.weights.length; at++) kept.weights[at] = (kept.weights[at] as number) / length;
    return kept;
  }
}
