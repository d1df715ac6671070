/** The smallest hashes of a text's phrases, in ascending order: a sample that two texts draw alike. */
export type Sketch = Int32Array;

const SIZE = 128;
const NONE = 2 ** 31 - 1;
// Each word shifts the ones before it by this much, so a 32-bit hash covers the last four.
const WORD_SHIFT = 8;

const SEPARATOR = 0;
/** Letters in lower case, digits, and the bytes of all that is not ASCII. */
const FOLDED = Uint8Array.from({ length: 256 }, (_, byte) => {
  const character = String.fromCharCode(byte);
  return byte >= 0x80 ? byte : /[a-z0-9]/i.test(character) ? character.toLowerCase().charCodeAt(0) : SEPARATOR;
});
// From this first byte on, UTF-8 holds the scripts that put no space between words: there a character is a word.
const UNSPACED_LEAD = 0xe0;

/** Reads bytes and not strings: this loop sees every byte of every SKILL.md. */
export class Sketcher {
  /** Words read so far. */
  words = 0;
  readonly #kept = new Int32Array(SIZE * 3);
  #count = 0;
  #bound = NONE;

  add(bytes: Uint8Array): void {
    const kept = this.#kept;
    let [word, phrase, words, bound] = [0, 0, 0, this.#bound];
    for (let at = 0, end = bytes.length; at < end; at++) {
      const byte = FOLDED[bytes[at] as number] as number;
      if (byte !== SEPARATOR && byte < UNSPACED_LEAD) {
        word = (Math.imul(word, 31) + byte) | 0;
        continue;
      }
      if (word !== 0) {
        words++;
        phrase = ((phrase << WORD_SHIFT) + Math.imul(word, 0x9e3779b1)) | 0;
        const hash = Math.imul(phrase ^ (phrase >>> 16), 0x85ebca6b) >>> 1;
        if (hash < bound) {
          kept[this.#count++] = hash;
          if (this.#count === kept.length) bound = this.#compact();
        }
      }
      word = byte;
    }
    this.words += words;
  }

  finish(): Sketch {
    this.#compact();
    return this.#kept.slice(0, this.#count);
  }

  #compact(): number {
    const sorted = this.#kept.subarray(0, this.#count).sort();
    let distinct = 0;
    for (let at = 0; at < sorted.length && distinct < SIZE; at++) {
      if (distinct === 0 || sorted[at] !== sorted[distinct - 1]) sorted[distinct++] = sorted[at] as number;
    }
    this.#count = distinct;
    if (distinct === SIZE) this.#bound = sorted[SIZE - 1] as number;
    return this.#bound;
  }
}

/** An estimate of the Jaccard of the two texts' phrases, within about 0.04, and exact for short texts. */
export function resemblance(a: Sketch, b: Sketch): number {
  const bound = Math.min(a[SIZE - 1] ?? NONE, b[SIZE - 1] ?? NONE);
  let [shared, all] = [0, 0];
  for (let i = 0, j = 0; i < a.length || j < b.length; ) {
    const [x, y] = [a[i] ?? NONE, b[j] ?? NONE];
    const least = Math.min(x, y);
    if (least > bound) break;
    if (x === least) i++;
    if (y === least) j++;
    all++;
    if (x === y) shared++;
  }
  return all === 0 ? 0 : shared / all;
}

export function mergeSketches(a: Sketch, b: Sketch): Sketch {
  return Int32Array.from(new Set([...a, ...b]))
    .sort()
    .slice(0, SIZE);
}
