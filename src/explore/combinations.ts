import { unique } from "../base/unique.js";
import { mapPair, type Pair } from "../compare/pair.js";
import { textOf } from "../inputs/datum.js";
import { didWork } from "../trace/trace.js";
import type { Proposal, RunTrial } from "./trials.js";
import type { CallableEntry, Wire } from "./wiring.js";

const MOST_VALUES = 5;
const MOST_COMBINATIONS = 40;

type Values = { slots: Pair<string>; values: string[] };

/**
 * Every two slots at their telling values together. All other trials near `base` move one slot at a time, and so miss
 * a rule for a high value of one with a low value of another.
 */
export function combinations(
  callables: Pair<CallableEntry>,
  wires: Wire[],
  base: RunTrial,
  trials: RunTrial[],
): Proposal[] {
  const worked = trials.filter(({ traces }) => traces.every((trace) => didWork(trace) && !trace.failure));
  const all = wires.flatMap((wire): Values[] => {
    const [a, b] = wire.slots;
    return a && b ? [{ slots: [a.name, b.name], values: tellingValues(callables, wire, worked) }] : [];
  });
  const settings = all.flatMap((first, n) =>
    all
      .slice(n + 1)
      .flatMap((second) =>
        first.values.flatMap((one, i) =>
          second.values.map((other, j) => ({ rank: Math.max(i, j), first, second, one, other })),
        ),
      ),
  );
  return settings
    .sort((x, y) => x.rank - y.rank)
    .slice(0, MOST_COMBINATIONS)
    .map(({ first, second, one, other }) => ({
      inputs: mapPair(base.inputs, (input, side) => ({
        ...input,
        values: {
          ...input.values,
          [first.slots[side]]: { literal: one, guess: "unlikely" },
          [second.slots[side]]: { literal: other, guess: "unlikely" },
        },
      })),
      origin: "guess",
    }));
}

/** Of the values that both took in a slot: its choices, or the two extremes and those that the code decides by. */
function tellingValues(callables: Pair<CallableEntry>, { slots: [slot] }: Wire, worked: RunTrial[]): string[] {
  const { probes } = callables[0].session.context;
  const conditions = callables.map(({ session }) => session.subject.conditions());
  const limits = conditions.flatMap(({ numbers }) => numbers);
  const taken = unique(
    worked.flatMap(({ inputs: [{ values }] }) => {
      const datum = values[slot?.name ?? ""];
      return (datum && textOf(probes, datum)) || [];
    }),
  );
  const numbers = taken.filter((text) => /^-?\d+(\.\d+)?$/.test(text)).sort((a, b) => Number(a) - Number(b));
  const isNumeric = numbers.length > taken.length / 2;
  if (!isNumeric) {
    const words = slot?.choices ?? conditions.flatMap(({ strings }) => strings);
    return taken.filter((text) => words.includes(text)).slice(0, MOST_VALUES);
  }
  // A formula with no limit in it has no corner to hide a rule in.
  if (!limits.length) return [];
  const extremes = [numbers.slice(0, 1), numbers.slice(-1)].flat();
  return unique([...extremes, ...numbers.filter((text) => limits.includes(Number(text)))]).slice(0, MOST_VALUES);
}
