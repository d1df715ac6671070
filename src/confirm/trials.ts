import { range } from "../base/range.js";
import { allData, type Input, isProbeKind, isScalar, labelOf, probeOf } from "../observe/recipe.js";
import { type Pair, SIDES } from "./pair.js";
import {
  type Contender,
  drawInputs,
  drawSettings,
  openingRounds,
  type Setting,
  sampleBoth,
  type Trial,
  type Wire,
  type Wiring,
} from "./wiring.js";

/** With fewer inputs, most matches between independent programs are false (SLACC, ICSE 2020). */
const LEAST_INPUTS = 64;
const MOST_ROUNDS = 200;
const OPTION_ROUNDS = 4;
const MOST_EXAMPLES = 12;
const MOST_BOUNDARIES = 24;

interface Proposal {
  inputs: Pair<Input>;
  origin?: Trial["origin"];
}

export function firstProposals(contenders: Pair<Contender>, wiring: Wiring): Proposal[] {
  const { probes } = contenders[0].session.bench;
  return openingRounds(contenders, wiring).map((round) => ({ inputs: drawInputs(probes, wiring, round) }));
}

/** Every shared probe, each option, both skills' documented examples, and the boundaries in their source. */
export function allProposals(contenders: Pair<Contender>, wiring: Wiring, options: Wire[]): Proposal[] {
  const { probes } = contenders[0].session.bench;
  const propose = (round: number, changes: Setting[], origin?: Trial["origin"]) => ({
    inputs: drawInputs(probes, wiring, round, changes),
    origin,
  });
  const wires = [...(wiring.prelude?.wires ?? []), ...wiring.wires];
  const needed = wires.map(
    ({ sources }) =>
      sources.length * Math.max(...sources.map((source) => (isProbeKind(source) ? probes.of(source).length : 0))),
  );
  const shared = [...wiring.wires, ...options].filter((wire) => wire.slots.every(Boolean));
  return [
    ...range(Math.min(MOST_ROUNDS, Math.max(LEAST_INPUTS, ...needed))).map((round) => propose(round, [])),
    ...options.flatMap((wire) =>
      range(Math.max(OPTION_ROUNDS, wire.literals.length)).map((round) =>
        propose(round, drawSettings(probes, [...wiring.wires, wire], round).slice(-1)),
      ),
    ),
    ...exampleSettings(contenders, shared).map((changes) => propose(0, changes, "example")),
    ...boundarySettings(contenders, shared).map((change) => propose(0, [change], "guess")),
  ];
}

function exampleSettings(contenders: Pair<Contender>, wires: Wire[]): Setting[][] {
  return SIDES.flatMap((side) =>
    contenders[side].recipe.entry.examples.slice(0, MOST_EXAMPLES).map((example) =>
      wires.flatMap((wire): Setting[] => {
        const slot = wire.slots[side];
        const literal = slot && example[slot.name];
        const isFile = slot?.role === "path" || (slot?.role === "either" && !wire.sources.some(isScalar));
        const isOffered = literal !== undefined && (wire.sources[0] !== "choice" || wire.literals.includes(literal));
        return isOffered && !isFile && wire.sources[0] !== "selector" ? [[wire, { literal }]] : [];
      }),
    ),
  );
}

function boundarySettings(contenders: Pair<Contender>, wires: Wire[]): Setting[] {
  const boundaries = contenders.map(({ session }) => session.subject.plan.boundaries);
  const numbers = [
    ...new Set(boundaries.flatMap((found) => found.numbers).flatMap((number) => [number, number + 1, number - 1])),
  ];
  const words = [...new Set(boundaries.flatMap((found) => found.strings))].filter((word) =>
    /^(?!help$)[a-z][\w.-]+$/i.test(word),
  );
  return wires.flatMap((wire) => {
    const lengths = numbers.filter((number) => Number.isInteger(number) && number > 10 && number < 5000);
    const literals = {
      count: numbers.filter((number) => Number.isInteger(number) && number > 0).map(String),
      number: numbers.map(String),
      numbers: numbers.map((number) => `${number} 3 8`),
      identifier: words,
      text: [...lengths.map(textOfLength), ...words],
    }[wire.sources[0] as string];
    return (literals ?? [])
      .slice(0, MOST_BOUNDARIES)
      .map((literal): Setting => [wire, { literal, guessed: !/^[-\d. ]+$/.test(literal) }]);
  });
}

function textOfLength(length: number): string {
  return `${"long words ".repeat(length).slice(0, length - 1)}s`;
}

export function runTrials(contenders: Pair<Contender>, proposals: Proposal[]): Promise<Trial[]> {
  const { probes } = contenders[0].session.bench;
  const distinct = new Map<string, Proposal>();
  for (const proposal of proposals) {
    const key = JSON.stringify(proposal.inputs);
    if (!distinct.has(key)) distinct.set(key, proposal);
  }
  return Promise.all(
    [...distinct.values()].map(async ({ inputs, origin }) => {
      const data = allData(inputs[0]);
      const isEdge = data.some((datum) => probeOf(probes, datum)?.edge);
      const label = labelOf(probes, inputs[0]);
      return {
        label,
        origin: origin ?? (isEdge ? "edge" : "plain"),
        inputs,
        samples: await sampleBoth(contenders, inputs),
      };
    }),
  );
}
