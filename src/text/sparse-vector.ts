/** Of length 1, or empty. Its dimensions are in ascending order. */
export interface SparseVector {
  dimensions: number[];
  weights: number[];
}

export function unitVector(
  occurrences: number[],
  weightOf: (dimension: number, times: number) => number,
): SparseVector {
  const sorted = new Int32Array(occurrences).sort();
  const dimensions: number[] = [];
  const weights: number[] = [];
  let squares = 0;
  for (let start = 0, end = 1; start < sorted.length; start = end++) {
    const dimension = sorted[start] as number;
    while (end < sorted.length && sorted[end] === dimension) end++;
    const weight = weightOf(dimension, end - start);
    dimensions.push(dimension);
    weights.push(weight);
    squares += weight * weight;
  }
  const length = Math.sqrt(squares);
  return { dimensions, weights: weights.map((weight) => weight / length) };
}

export function dot(a: SparseVector, b: SparseVector): number {
  let sum = 0;
  for (let i = 0, j = 0; i < a.dimensions.length && j < b.dimensions.length; ) {
    const gap = (a.dimensions[i] as number) - (b.dimensions[j] as number);
    if (gap === 0) sum += (a.weights[i++] as number) * (b.weights[j++] as number);
    else if (gap < 0) i++;
    else j++;
  }
  return sum;
}

/** For two vectors whose weights are all equal, that is, two sets. */
export function jaccard(a: SparseVector, b: SparseVector): number {
  const [sizeA, sizeB] = [a.dimensions.length, b.dimensions.length];
  const shared = Math.round(dot(a, b) * Math.sqrt(sizeA * sizeB));
  return shared === 0 ? 0 : shared / (sizeA + sizeB - shared);
}

export function weightIn({ dimensions, weights }: SparseVector, dimension: number): number {
  return weights[dimensions.indexOf(dimension)] ?? 0;
}

/** For each dimension, how many of the lists hold it. */
export function countHolders(lists: number[][]): Int32Array {
  let size = 0;
  for (const list of lists) for (const dimension of list) size = Math.max(size, dimension + 1);
  const holders = new Int32Array(size);
  const lastHolder = new Int32Array(size).fill(-1);
  lists.forEach((list, holder) => {
    for (const dimension of list) {
      if (lastHolder[dimension] !== holder) holders[dimension] = (holders[dimension] as number) + 1;
      lastHolder[dimension] = holder;
    }
  });
  return holders;
}
