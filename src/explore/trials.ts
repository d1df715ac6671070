import { mapPair, type Pair } from "../compare/pair.js";
import type { Trial } from "../compare/trial.js";
import { allData, hasEdge, type Input, labelOf } from "../drivers/script/recipe.js";
import type { Sample } from "../drivers/script/session.js";
import type { Slot } from "../entries/entry.js";
import { type Datum, probeOf, textOf } from "../inputs/datum.js";
import { type CallableEntry, sampleBoth } from "./wiring.js";

const FRACTION = /\d\.\d/;

export interface Proposal {
  inputs: Pair<Input>;
  /** Absent for shared probes, which are plain or edges. */
  origin?: Trial["origin"];
  /** For a world trial, what is different: "on a Friday". */
  condition?: string;
}

/** A trial that can be shown, changed and run again. */
export interface RunTrial extends Trial, Omit<Proposal, "origin"> {
  traces: Pair<Sample>;
}

export async function runTrial(
  callables: Pair<CallableEntry>,
  { inputs, condition, ...proposal }: Proposal,
): Promise<RunTrial> {
  const { probes } = callables[0].session.context;
  const origin = proposal.origin ?? (hasEdge(probes, inputs[0]) ? "edge" : "plain");
  const traces = await sampleBoth(callables, inputs);
  const file = allData(inputs[0])
    .map((datum) => probeOf(probes, datum))
    .find((probe) => probe?.extension);
  return {
    label: [labelOf(probes, inputs[0]), condition].filter(Boolean).join(", "),
    origin,
    inputs,
    condition,
    traces,
    format: file?.extension,
    ...(callables.some(({ recipe }) => recipe.entry.runbook) && { hasRunbook: true }),
    isMeant: mapPair(callables, (callable, side) => isMeantFor(callable, inputs[side], traces[side])),
  };
}

function isMeantFor(
  { session, recipe: { entry } }: CallableEntry,
  { values }: Input,
  { failure }: Sample,
): Trial["isMeant"][0] {
  const data = Object.entries(values);
  // A skill that refuses its own seed needs something that is not here, such as a file that it names.
  const isOwnSeed = session.subject.seedsOf(entry).some((seed) => data.some(([name, datum]) => seed[name] === datum));
  // A slot for whole numbers is right to refuse a fraction.
  const isWhole = ({ kinds, examples }: Slot) =>
    kinds[0] === "count" || (examples.some((one) => /\d/.test(one)) && !examples.some((one) => FRACTION.test(one)));
  const hasFraction = data.some(
    ([name, datum]) =>
      "kind" in datum &&
      ["number", "numbers"].includes(datum.kind) &&
      FRACTION.test(textOf(session.context.probes, datum) ?? "") &&
      entry.slots.some((slot) => slot.name === name && isWhole(slot)),
  );
  if (failure && (isOwnSeed || hasFraction)) return "no";
  // What was made up may be malformed, so only a quiet miss is sure to count.
  const guesses = failure ? data.map(([, { guess }]) => guess) : [];
  if (guesses.includes("unlikely")) return "no";
  return guesses.includes("likely") ? "perhaps" : "yes";
}

export function replacing(inputs: Pair<Input>, datum: Datum, other: Datum): Pair<Input> {
  return mapPair(inputs, (input) => ({
    ...input,
    values: Object.fromEntries(Object.entries(input.values).map(([slot, old]) => [slot, old === datum ? other : old])),
  }));
}
