/** Of length 1, or empty. Its dimensions are in ascending order. */
export interface SparseVector {
  dimensions: number[];
  weights: number[];
}

/** Each occurrence of a dimension adds its weight once more. */
export function unitVector(occurrences: number[], weightOf: (dimension: number) => number): SparseVector {
  const dimensions: number[] = [];
  const weights: number[] = [];
  for (const dimension of Int32Array.from(occurrences).sort()) {
    if (dimensions.at(-1) === dimension) weights.push((weights.pop() as number) + weightOf(dimension));
    else {
      dimensions.push(dimension);
      weights.push(weightOf(dimension));
    }
  }
  const length = Math.sqrt(weights.reduce((sum, weight) => sum + weight * weight, 0));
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
