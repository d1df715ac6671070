import { invert, type Postings } from "./postings.js";
import type { SparseVector } from "./sparse-vector.js";

/** A dimension that more items than this hold says little, and reading its list for each would cost their square. */
const WINDOW = 48;

/**
 * Finds the items that are likely to be nearest to one, in time that does not grow with their number.
 * Each item has a vector in every space, and the products of all spaces are summed.
 */
export class Shortlist {
  readonly #spaces: Postings[];
  readonly #sums: Float64Array;
  readonly #touched: Int32Array;
  readonly #isTouched: Uint8Array;

  constructor(spaces: SparseVector[][]) {
    this.#spaces = spaces.map(invert);
    this.#sums = new Float64Array(spaces[0]?.length ?? 0);
    this.#touched = new Int32Array(this.#sums.length + 1);
    this.#isTouched = new Uint8Array(this.#sums.length);
  }

  /** The positions of at most `most` other items, the likeliest first. */
  around(item: number, most: number): number[] {
    const [sums, touched, isTouched] = [this.#sums, this.#touched, this.#isTouched];
    let size = 0;
    for (const { vectors, starts, items, weights, firstPlace, places } of this.#spaces) {
      const { dimensions, weights: own } = vectors[item] as SparseVector;
      for (let at = 0; at < dimensions.length; at++) {
        const dimension = dimensions[at] as number;
        const weight = own[at] as number;
        // Of a long list, the part around the item itself: forty copies still meet, and so do a folder's skills.
        const last = starts[dimension + 1] as number;
        const place = places[(firstPlace[item] as number) + at] as number;
        const start = Math.max(starts[dimension] as number, Math.min(place - WINDOW / 2, last - WINDOW));
        for (let post = start, end = Math.min(last, start + WINDOW); post < end; post++) {
          const other = items[post] as number;
          // Lists a new item without a branch to mispredict.
          touched[size] = other;
          size += 1 - (isTouched[other] as number);
          isTouched[other] = 1;
          sums[other] = (sums[other] as number) + weight * (weights[post] as number);
        }
      }
    }
    sums[item] = 0;
    const best: number[] = [];
    let bar = 0;
    for (let at = 0; at < size; at++) {
      const other = touched[at] as number;
      const sum = sums[other] as number;
      isTouched[other] = 0;
      if (sum <= bar) continue;
      let place = Math.min(best.length, most - 1);
      for (; place > 0 && (sums[best[place - 1] as number] as number) < sum; place--)
        best[place] = best[place - 1] as number;
      best[place] = other;
      if (best.length === most) bar = sums[best[most - 1] as number] as number;
    }
    for (let at = 0; at < size; at++) sums[touched[at] as number] = 0;
    return best;
  }
}
