import { groupBy } from "../base/group-by.js";
import { range } from "../base/range.js";
import type { Pair } from "../compare/pair.js";
import { type Datum, probeOf } from "../inputs/datum.js";
import { allData, hasEdge, isProbeKind, PLAIN_ROUNDS } from "../observe/recipe.js";
import type { ProbeSet } from "../probes/probe.js";
import type { Proposal, RunTrial } from "./trials.js";
import {
  type CallableEntry,
  drawInputs,
  drawSettings,
  onSeeds,
  openingRounds,
  seedCount,
  takesProbes,
  type Wire,
  type Wiring,
} from "./wiring.js";

/** With fewer inputs, most matches between independent programs are false (SLACC, ICSE 2020). */
const LEAST_INPUTS = 64;
const MOST_ROUNDS = 200;
const OPTION_ROUNDS = 4;
const MOST_OPTION_EDGES = 40;

/** Both skills' seeds, and the first probes or, for entries that take none, variations of the seeds. */
export function openingProposals(callables: Pair<CallableEntry>, wiring: Wiring): Proposal[] {
  const { probes } = callables[0].session.context;
  const rounds = takesProbes(wiring) ? openingRounds(callables, wiring) : [];
  // A sample has columns or keys that no probe has, so the probes alone may be nonsense to both.
  const hasSamples = wiring.wires.some(({ seeds = [] }) => seeds.some((seed) => "sample" in seed));
  return [
    ...fromSeeds(callables, wiring, rounds.length ? (hasSamples ? PLAIN_ROUNDS / 2 : 0) : PLAIN_ROUNDS),
    ...rounds.map((round) => ({ inputs: drawInputs(probes, wiring, round) })),
  ];
}

function fromSeeds([{ session }]: Pair<CallableEntry>, wiring: Wiring, variations: number): Proposal[] {
  const seeded = onSeeds(wiring);
  const count = seedCount(wiring);
  return range(seeded ? count + variations : 0).map((round) => ({
    inputs: drawInputs(session.context.probes, seeded ?? wiring, round),
    origin: round < count ? "example" : "variation",
  }));
}

/** Slots of one name are one slot, whatever works best: a skill that takes them the other way round differs. */
export function byNames({ inputs }: RunTrial, { wires }: Wiring): Proposal[] {
  const isNamed = (name: string) => name in inputs[0].values && !/^(arg|value)(-\d+)?$|^.$/.test(name);
  const crossed = wires.flatMap(({ slots: [a, b] }) => (a && b && a.name !== b.name && isNamed(b.name) ? b.name : []));
  const values = {
    ...inputs[1].values,
    ...Object.fromEntries(crossed.map((name) => [name, inputs[0].values[name] as Datum])),
  };
  return crossed.length > 1 ? [{ inputs: [inputs[0], { ...inputs[1], values }], origin: "edge" }] : [];
}

/** The edges of the shared probes, and each option that both have. */
export function sharedProposals(
  callables: Pair<CallableEntry>,
  wiring: Wiring,
  options: Wire[],
  acts: boolean,
): Proposal[] {
  const { probes } = callables[0].session.context;
  const withOption = (wire: Wire, round: number) => ({
    inputs: drawInputs(
      probes,
      wiring,
      round,
      drawSettings(probes, { wires: [...wiring.wires, wire] }, round).slice(-1),
    ),
  });
  const { plain, edges } = roundsOf(probes, wiring);
  const variations = acts ? 0 : (takesProbes(wiring) ? 1 : 3) * PLAIN_ROUNDS;
  const choices = Math.max(0, ...wiring.wires.map(({ literals }) => literals.length));
  const rounds = [
    ...plain.slice(0, Math.max(choices, acts ? 0 : 2 * PLAIN_ROUNDS)),
    ...(acts ? oneOfEach(probes, wiring, edges) : edges),
  ];
  const optionEdges = options.length && !acts ? oneOfEach(probes, wiring, edges).slice(0, MOST_OPTION_EDGES) : [];
  const [first = 0] = openingRounds(callables, wiring);
  return [
    ...fromSeeds(callables, wiring, variations),
    ...options.flatMap((wire) => fromSeeds(callables, { ...wiring, wires: [...wiring.wires, wire] }, 0)),
    ...rounds.sort((a, b) => a - b).map((round) => ({ inputs: drawInputs(probes, wiring, round) })),
    ...options.flatMap((wire) =>
      range(Math.max(OPTION_ROUNDS, wire.literals.length)).map((turn) => withOption(wire, turn + first)),
    ),
    // The options share the edges out, so that their number does not multiply the runs.
    ...optionEdges.map((round, n) => withOption(options[n % options.length] as Wire, round)),
  ];
}

/** The rest of the plain probes, in batches. */
export function morePlain(callables: Pair<CallableEntry>, wiring: Wiring): Proposal[][] {
  const { probes } = callables[0].session.context;
  const rounds = roundsOf(probes, wiring).plain.slice(2 * PLAIN_ROUNDS, LEAST_INPUTS);
  const proposals = rounds.map((round) => ({ inputs: drawInputs(probes, wiring, round) }));
  return range(Math.ceil(rounds.length / PLAIN_ROUNDS)).map(() => proposals.splice(0, PLAIN_ROUNDS));
}

/** Enough rounds for every probe of every wire. */
function roundsOf(probes: ProbeSet, wiring: Wiring): { plain: number[]; edges: number[] } {
  if (!takesProbes(wiring)) return { plain: [], edges: [] };
  const needed = [...(wiring.prelude?.wires ?? []), ...wiring.wires].map(
    ({ sources }) =>
      sources.length * Math.max(...sources.map((source) => (isProbeKind(source) ? probes.of(source).length : 0))),
  );
  const rounds = range(Math.min(MOST_ROUNDS, Math.max(LEAST_INPUTS, ...needed)));
  const edges = rounds.filter((round) => hasEdge(probes, drawInputs(probes, wiring, round)[0]));
  return { plain: rounds.filter((round) => !edges.includes(round)), edges };
}

/** Leaves out the rounds that repeat an edge with other words, as "csv/empty-cell-2" does. */
function oneOfEach(probes: ProbeSet, wiring: Wiring, rounds: number[]): number[] {
  const edgeOf = (round: number) =>
    allData(drawInputs(probes, wiring, round)[0])
      .map((datum) => probeOf(probes, datum))
      .find((probe) => probe?.edge)
      ?.id.replace(/-\d+$/, "");
  return [...groupBy(rounds, edgeOf).values()].map(([round]) => round);
}
