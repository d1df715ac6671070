import { dot, type SparseVector } from "./sparse-vector.js";

// How much of the threshold a vector's commonest dimensions may account for, and so stay out of the index.
// Anything below 1 is exact; nearer 1 the lists are shorter, and more candidates need the full product.
const UNINDEXED_SHARE = 0.8;
const ROUNDING = 1e-3;

/**
 * Visits every pair whose cosine reaches the threshold, as comparing all pairs would, through an inverted index
 * with prefix filtering. A pair may also be visited when it falls short by a rounding error.
 */
export function joinByCosine(
  vectors: SparseVector[],
  threshold: number,
  visit: (first: number, second: number) => void,
): void {
  const bar = threshold - ROUNDING;
  const frequency = countDimensions(vectors);
  const starts = new Int32Array(frequency.length + 1);
  frequency.forEach((amount, dimension) => {
    starts[dimension + 1] = (starts[dimension] as number) + amount;
  });
  const ends = starts.slice();
  const postedVectors = new Int32Array(starts.at(-1) as number);
  const postedWeights = new Float64Array(postedVectors.length);
  const unindexedLength = new Float64Array(vectors.length);
  const partial = new Float64Array(vectors.length);
  const touched = new Int32Array(vectors.length);

  vectors.forEach((vector, current) => {
    const { dimensions, weights } = vector;
    let touchedCount = 0;
    for (let at = 0; at < dimensions.length; at++) {
      const dimension = dimensions[at] as number;
      const weight = weights[at] as number;
      for (let post = starts[dimension] as number, end = ends[dimension] as number; post < end; post++) {
        const other = postedVectors[post] as number;
        if (partial[other] === 0) touched[touchedCount++] = other;
        partial[other] = (partial[other] as number) + weight * (postedWeights[post] as number);
      }
    }
    for (const other of touched.subarray(0, touchedCount)) {
      // What was left out of the index can add no more than its own length.
      const most = (partial[other] as number) + (unindexedLength[other] as number);
      partial[other] = 0;
      if (most >= bar && dot(vectors[other] as SparseVector, vector) >= bar) visit(other, current);
    }

    const commonness = (at: number) => frequency[dimensions[at] as number] as number;
    let squares = 0;
    for (const at of [...dimensions.keys()].sort((a, b) => commonness(b) - commonness(a))) {
      const [dimension, weight] = [dimensions[at] as number, weights[at] as number];
      if (Math.sqrt(squares + weight ** 2) < bar * UNINDEXED_SHARE) {
        squares += weight ** 2;
        continue;
      }
      const post = ends[dimension] as number;
      ends[dimension] = post + 1;
      postedVectors[post] = current;
      postedWeights[post] = weight;
    }
    unindexedLength[current] = Math.sqrt(squares);
  });
}

/** How many vectors have each dimension. */
function countDimensions(vectors: SparseVector[]): Int32Array {
  const size = vectors.reduce((most, { dimensions }) => Math.max(most, (dimensions.at(-1) ?? 0) + 1), 0);
  const frequency = new Int32Array(size);
  for (const { dimensions } of vectors)
    for (const each of dimensions) frequency[each] = (frequency[each] as number) + 1;
  return frequency;
}
