import { range } from "es-toolkit/math/range";
import { groupBy } from "../base/group-by.js";
import type { Pair } from "../compare/pair.js";
import { edgeOf, hasEdge, isProbeKind, PLAIN_ROUNDS } from "../drivers/script/recipe.js";
import type { Datum } from "../inputs/datum.js";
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

/** A kind with few edges, such as a number, makes up for them with more values. */
const LEAST_ROUNDS = 32;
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
  const { plain, edges, rest } = roundsOf(probes, wiring);
  const variations = acts ? 0 : (takesProbes(wiring) ? 1 : 3) * PLAIN_ROUNDS;
  const choices = Math.max(0, ...wiring.wires.map(({ literals }) => literals.length));
  const leading = [...plain.slice(0, Math.max(choices, acts ? 0 : PLAIN_ROUNDS)), ...edges];
  const rounds = [...new Set([...leading, ...(acts ? [] : rest)])].slice(0, Math.max(leading.length, LEAST_ROUNDS));
  const optionEdges = options.length && !acts ? edges.slice(0, MOST_OPTION_EDGES) : [];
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

/** The rest of the probes: plain ones, and the edges again with other words. */
export function furtherProposals(callables: Pair<CallableEntry>, wiring: Wiring): Proposal[] {
  const { probes } = callables[0].session.context;
  return roundsOf(probes, wiring).rest.map((round) => ({ inputs: drawInputs(probes, wiring, round) }));
}

/** Enough rounds for every probe of every wire. `edges` has one for each edge, and `rest` all but those and the first. */
function roundsOf(probes: ProbeSet, wiring: Wiring): Record<"plain" | "edges" | "rest", number[]> {
  if (!takesProbes(wiring)) return { plain: [], edges: [], rest: [] };
  const needed = [...(wiring.prelude?.wires ?? []), ...wiring.wires].map(
    ({ sources }) =>
      sources.length * Math.max(...sources.map((source) => (isProbeKind(source) ? probes.of(source).length : 0))),
  );
  const rounds = range(Math.min(MOST_ROUNDS, Math.max(LEAST_ROUNDS, ...needed)));
  const awkward = rounds.filter((round) => hasEdge(probes, drawInputs(probes, wiring, round)[0]));
  const plain = rounds.filter((round) => !awkward.includes(round));
  const edges = [...groupBy(awkward, (round) => edgeOf(probes, drawInputs(probes, wiring, round)[0])).values()].map(
    ([round]) => round,
  );
  const first = [...plain.slice(0, PLAIN_ROUNDS), ...edges];
  return { plain, edges, rest: rounds.filter((round) => !first.includes(round)) };
}
