import { countHolders, dot, type SparseVector } from "./sparse-vector.js";

// How much of the threshold a vector's commonest dimensions may account for, and so stay out of the index.
// Anything below 1 is exact; nearer 1 the lists are shorter, and more candidates need the full product.
const UNINDEXED_SHARE = 0.7;
const ROUNDING = 2e-3;

/**
 * Visits every pair from different groups whose cosine reaches the threshold, as comparing all pairs would, through
 * an inverted index with prefix filtering. A pair may also be visited when it falls short by a rounding error.
 * Each group lists positions in `vectors`, and the lower of a pair comes first.
 */
export function joinByCosine(
  vectors: SparseVector[],
  groups: number[][],
  threshold: number,
  visit: (first: number, second: number) => void,
): void {
  const bar = threshold - ROUNDING;
  const index = new PrefixIndex(vectors, bar);
  for (const group of groups) {
    for (const one of group) {
      const vector = vectors[one] as SparseVector;
      for (const other of index.candidatesFor(vector)) {
        if (dot(vectors[other] as SparseVector, vector) >= bar) visit(Math.min(one, other), Math.max(one, other));
      }
    }
    for (const one of group) index.add(vectors[one] as SparseVector, one);
  }
}

class PrefixIndex {
  readonly #bar: number;
  readonly #frequency: Int32Array;
  /** The postings of all dimensions lie end to end, each from its start to its end so far. */
  readonly #starts: Int32Array;
  readonly #ends: Int32Array;
  readonly #postedVectors: Int32Array;
  readonly #postedWeights: Float64Array;
  /** What the indexed part of each vector must contribute, given that the rest can add no more than its length. */
  readonly #needed: Float64Array;
  readonly #partial: Float64Array;
  readonly #touched: Int32Array;

  constructor(vectors: SparseVector[], bar: number) {
    this.#bar = bar;
    this.#frequency = countHolders(vectors.map(({ dimensions }) => dimensions));
    let postings = 0;
    this.#starts = this.#frequency.map((holders) => {
      postings += holders;
      return postings - holders;
    });
    this.#ends = this.#starts.slice();
    this.#postedVectors = new Int32Array(postings);
    this.#postedWeights = new Float64Array(postings);
    this.#needed = new Float64Array(vectors.length);
    this.#partial = new Float64Array(vectors.length);
    this.#touched = new Int32Array(vectors.length);
  }

  candidatesFor({ dimensions, weights }: SparseVector): number[] {
    const [partial, touched, postedVectors, postedWeights] = [
      this.#partial,
      this.#touched,
      this.#postedVectors,
      this.#postedWeights,
    ];
    let touchedCount = 0;
    for (let at = 0; at < dimensions.length; at++) {
      const dimension = dimensions[at] as number;
      const weight = weights[at] as number;
      for (let post = this.#starts[dimension] as number, end = this.#ends[dimension] as number; post < end; post++) {
        const other = postedVectors[post] as number;
        if (partial[other] === 0) touched[touchedCount++] = other;
        partial[other] = (partial[other] as number) + weight * (postedWeights[post] as number);
      }
    }
    const candidates: number[] = [];
    for (let at = 0; at < touchedCount; at++) {
      const other = touched[at] as number;
      if ((partial[other] as number) >= (this.#needed[other] as number)) candidates.push(other);
      partial[other] = 0;
    }
    return candidates;
  }

  add({ dimensions, weights }: SparseVector, position: number): void {
    const holders = dimensions.map((dimension) => this.#frequency[dimension] as number);
    const commonestFirst = dimensions
      .map((_, at) => at)
      .sort((a, b) => (holders[b] as number) - (holders[a] as number));
    let squares = 0;
    for (const at of commonestFirst) {
      const weight = weights[at] as number;
      if (Math.sqrt(squares + weight ** 2) < this.#bar * UNINDEXED_SHARE) squares += weight ** 2;
      else this.#post(dimensions[at] as number, position, weight);
    }
    this.#needed[position] = this.#bar - Math.sqrt(squares);
  }

  #post(dimension: number, position: number, weight: number): void {
    const post = this.#ends[dimension] as number;
    this.#ends[dimension] = post + 1;
    this.#postedVectors[post] = position;
    this.#postedWeights[post] = weight;
  }
}
