import { sumBy } from "es-toolkit/math/sumBy";
import { PROPORTION } from "../costs.js";
import type { Column } from "./columns.js";

const POWERS = [0, 1, -1, 2, -2, 3];
const MOST_FACTORS = 3;

/**
 * Whether two fields are one formula with another constant. Any two conversions are in proportion, so a formula that only
 * multiplies and divides its `inputs` does not count.
 */
export function areInProportion(a: Column, b: Column, inputs: number[][]): boolean {
  // Rounding throws the ratio of small numbers off.
  const numberAt = ({ cells }: Column, n: number) => {
    const [{ number = 0, precision = 0 } = {}, other] = cells[n] ?? [];
    return !other && Math.abs(number) * PROPORTION.wobble >= 10 ** -precision ? number : 0;
  };
  const trials = a.filled.filter((n) => numberAt(a, n) && numberAt(b, n));
  if (new Set(trials.map((n) => numberAt(a, n))).size < PROPORTION.fewest) return false;
  // The less the values move, the more easily two formulas keep nearly one ratio by chance.
  const sizes = trials.map((n) => Math.log10(Math.abs(numberAt(a, n))));
  const earned = PROPORTION.wobblePerDecade * (Math.max(...sizes) - Math.min(...sizes));
  const roundingAt = (n: number) =>
    sumBy([a, b], (column) => 10 ** -(column.cells[n]?.[0]?.precision ?? 0) / Math.abs(numberAt(column, n)));
  const wobble = Math.min(PROPORTION.wobble, Math.max(earned, ...trials.map(roundingAt)));
  const ratio = steadyValue(
    trials.map((n) => numberAt(a, n) / numberAt(b, n)),
    wobble,
  );
  if (!ratio || ratio < 0 || Math.max(ratio, 1 / ratio) > PROPORTION.widest) return false;
  const factors = Math.min(MOST_FACTORS, inputs[trials[0] ?? 0]?.length ?? 0);
  const productAt = (n: number, powers: number[]) =>
    powers.reduce((all, power, at) => all * (inputs[n]?.[at] ?? 1) ** power, 1);
  return !powersFor(factors).some((powers) => steadyValue(trials.map((n) => numberAt(a, n) / productAt(n, powers))));
}

/** The median, if nearly all are close to it. */
function steadyValue(values: number[], wobble = PROPORTION.wobble): number | undefined {
  const median = values.toSorted((a, b) => a - b)[values.length >> 1] ?? 0;
  const close = values.filter((value) => Math.abs(value / median - 1) <= wobble);
  return close.length >= values.length * PROPORTION.share ? median : undefined;
}

function powersFor(factors: number): number[][] {
  return factors ? powersFor(factors - 1).flatMap((rest) => POWERS.map((power) => [...rest, power])) : [[]];
}
