import { groupBy } from "../base/group-by.js";
import { clip, listSome } from "../base/wording.js";
import type { Atom } from "../normalise/values.js";
import { otherSide, type Pair, SIDES } from "./pair.js";
import type { Difference } from "./relation.js";

export function isRequired(atom: Atom): boolean {
  return atom.role === "value" || atom.role === "category";
}

/** The values of `wanted` that `offered` does not hold, each of its atoms answering for one. */
export function unmatched(wanted: Atom[], offered: Atom[], isMatch = isEquivalent): Atom[] {
  const pool = groupBy(offered, (atom) => atom.text);
  const inexact = wanted.filter((atom) => !pool.get(atom.text)?.shift());
  const left = [...pool.values()].flat().filter((atom) => atom.number !== undefined || atom.role === "category");
  return inexact.filter((atom) => {
    const at = left.findIndex((other) => isMatch(atom, other));
    if (at >= 0) left.splice(at, 1);
    return at < 0;
  });
}

/** What each side gives, of its `wanted` values, that the other did not print. */
export function valueDifferences(wanted: Pair<Atom[]>, printed: Pair<Atom[]>): Difference[] {
  return SIDES.flatMap((side) => {
    const missing = unmatched(wanted[side], printed[otherSide(side)]);
    return missing.length ? [{ side, text: `gives ${listSome(missing.map(describe))}` }] : [];
  });
}

export function describe({ label, text }: Atom): string {
  return clip(label ? `${text} (${label})` : text, 70);
}

export function isEquivalent(a: Atom, b: Atom): boolean {
  // Each may have its own word for one class of result.
  if (a.role === "category") return b.role === "category";
  if (a.number === undefined || b.number === undefined || b.role !== "value") return false;
  const halfUnit = 0.5 * 10 ** -Math.min(a.decimals, b.decimals);
  const floatError = 1e-6 * Math.abs(a.number) * Number(a.decimals > 0 && b.decimals > 0);
  // Half a unit, and a little more for two results that were rounded apart.
  const rounding = halfUnit * (a.decimals === b.decimals && a.decimals > 0 ? 2.001 : 1.001);
  return Math.abs(a.number - b.number) <= Math.max(rounding, floatError);
}
