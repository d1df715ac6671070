/** The cosine of two unit vectors, or 0 as soon as it is plain that it will stay below `floor`. */
export function cosineOf(a: Float32Array, b: Float32Array, floor = -1): number {
  // Their squared distance only grows as dimensions are added, so most pairs are given up after a fifth of them.
  const farthest = 2 - 2 * floor;
  let distance = 0;
  for (let at = 0; at < a.length; at++) {
    const gap = (a[at] as number) - (b[at] as number);
    distance += gap * gap;
    if (distance > farthest) return 0;
  }
  return 1 - distance / 2;
}

/** The unit vector along the mean of the rows. */
export function meanDirection(rows: Float32Array, width: number): Float32Array {
  const sum = new Float32Array(width);
  for (let at = 0; at < rows.length; at++) sum[at % width] = (sum[at % width] as number) + (rows[at] as number);
  const length = Math.hypot(...sum);
  return sum.map((value) => value / length);
}
