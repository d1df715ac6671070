import { stemmer } from "stemmer";
import { STOP_WORDS } from "./stop-words.js";

/** Numbers stand for words and stems, so that vectors are typed arrays and indexes are lists. */
export interface Token {
  /** As it was spelt, in lower case. */
  text: string;
  /** Shared by spellings that differ only in their accents. */
  word: number;
  /** Shared by words of one stem. */
  term: number;
}

const UNSPACED = "\\p{scx=Han}\\p{scx=Hiragana}\\p{scx=Katakana}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}";
const HAS_UNSPACED = new RegExp(`[${UNSPACED}]`, "u");
const WORD = /[\p{L}\p{N}][\p{L}\p{N}\p{M}]*(?:\+\+|#)?/gu;
const ASCII_WORD = /[a-z0-9]+(?:\+\+|#)?/g;
const NOT_ASCII = /[^ -~\s]/;
// Japanese writes its grammar in hiragana; these lone letters are what an apostrophe or "e.g." leaves.
const NOISE = /^(\p{sc=Hiragana}+|[degmst])$/u;

const SHORTEST_CLIPPING = 4;

let segmenter: Intl.Segmenter | undefined;

export class Vocabulary {
  readonly #tokens = new Map<string, Token | null>();
  readonly #segments = new Map<string, string[]>();
  readonly #byStart = new Map<string, Token[]>();
  readonly #words = new Map<string, number>();
  readonly #terms = new Map<string, number>();

  /** In order, without stop words. */
  tokenize(text: string): Token[] {
    const tokens: Token[] = [];
    for (const spelling of this.#split(text)) {
      let token = this.#tokens.get(spelling);
      if (token === undefined) {
        token = this.#learn(spelling);
        this.#tokens.set(spelling, token);
      }
      if (token) tokens.push(token);
    }
    return tokens;
  }

  /** The words met so far that this one shortens, or is shortened to: "cert" and "certificate". */
  variantsOf({ text, term }: Token): Token[] {
    if (text.length < SHORTEST_CLIPPING) return [];
    const start = text.slice(0, SHORTEST_CLIPPING);
    const isVariant = (other: Token) =>
      other.term !== term && (other.text.startsWith(text) || text.startsWith(other.text));
    return this.#byStart.get(start)?.filter(isVariant) ?? [];
  }

  #split(text: string): string[] {
    if (!NOT_ASCII.test(text)) return text.toLowerCase().match(ASCII_WORD) ?? [];
    const runs = text.normalize("NFKC").toLowerCase().match(WORD) ?? [];
    return HAS_UNSPACED.test(text) ? runs.flatMap((run) => (HAS_UNSPACED.test(run) ? this.#segment(run) : run)) : runs;
  }

  #segment(run: string): string[] {
    segmenter ??= new Intl.Segmenter("en", { granularity: "word" });
    const words = this.#segments.get(run) ?? [];
    // Each segment carries a copy of its input, so a long run is cut up first.
    for (const piece of words.length > 0 ? [] : (run.match(/.{1,200}/gu) ?? [])) {
      for (const { segment } of segmenter.segment(piece)) words.push(segment);
    }
    this.#segments.set(run, words);
    return words;
  }

  #learn(text: string): Token | null {
    const word = NOT_ASCII.test(text)
      ? text
          .normalize("NFD")
          .replace(/(?<=\p{sc=Latin})\p{M}+/gu, "")
          .normalize()
      : text;
    if (STOP_WORDS.has(word) || NOISE.test(word)) return null;
    const token = {
      text,
      word: numberOf(this.#words, word),
      term: numberOf(this.#terms, word.length > 40 ? word : stemmer(word)),
    };
    const start = text.slice(0, SHORTEST_CLIPPING);
    if (!this.#byStart.get(start)?.push(token)) this.#byStart.set(start, [token]);
    return token;
  }
}

function numberOf(numbers: Map<string, number>, text: string): number {
  const known = numbers.get(text);
  if (known !== undefined) return known;
  numbers.set(text, numbers.size);
  return numbers.size - 1;
}
