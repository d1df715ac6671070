import type { Pair } from "../compare/pair.js";
import type { Procedure } from "../drivers/procedure/procedure.js";
import { CANDIDATES } from "./costs.js";

/** A mark that more skills than this have says little, and its list would cost their square. */
const CROWD = 60;

/** Each procedure in focus with its nearest few, by TF-IDF of their words, steps and facts. The pairs are of positions. */
export function candidatePairs(procedures: Procedure[], isInFocus: (position: number) => boolean): Pair<number>[] {
  const marks = procedures.map(marksOf);
  const holders = new Map<number | string, { position: number; weight: number }[]>();
  marks.forEach((own, position) => {
    for (const [mark, weight] of own)
      if (!holders.get(mark)?.push({ position, weight })) holders.set(mark, [{ position, weight }]);
  });
  const squares = new Float64Array(procedures.length);
  for (const list of holders.values()) {
    for (const holder of list) {
      holder.weight *= Math.log(1 + procedures.length / list.length);
      squares[holder.position] = (squares[holder.position] ?? 0) + holder.weight ** 2;
    }
  }
  return marks.flatMap((own, position) => {
    if (!isInFocus(position)) return [];
    const products = new Map<number, number>();
    for (const mark of own.keys()) {
      const list = holders.get(mark) ?? [];
      if (list.length < 2 || list.length > CROWD) continue;
      const weight = list.find((holder) => holder.position === position)?.weight ?? 0;
      for (const other of list)
        products.set(other.position, (products.get(other.position) ?? 0) + weight * other.weight);
    }
    return [...products]
      .map(([other, product]) => ({
        other,
        cosine: product / Math.sqrt((squares[position] ?? 1) * (squares[other] ?? 1)),
      }))
      .filter(({ other, cosine }) => other !== position && cosine >= CANDIDATES.cosine)
      .sort((a, b) => b.cosine - a.cosine || a.other - b.other)
      .slice(0, CANDIDATES.each)
      .map(({ other }): Pair<number> => [position, other]);
  });
}

function marksOf({ terms, facts, steps }: Procedure): Map<number | string, number> {
  const marks = new Map<number | string, number>();
  for (const [term, times] of terms) marks.set(term, 1 + Math.log(times));
  for (const { kind, value, isLoose } of facts) if (!isLoose) marks.set(`${kind} ${value}`, CANDIDATES.mark);
  for (const { act } of steps) marks.set(act, CANDIDATES.mark);
  return marks;
}
