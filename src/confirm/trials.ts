import { groupBy } from "../base/group-by.js";
import { range } from "../base/range.js";
import { allData, hasEdge, type Input, isProbeKind, labelOf, probeOf } from "../observe/recipe.js";
import type { ProbeSet } from "../probes/probe.js";
import { isPlainAndTelling, type Judgement } from "./judgement.js";
import { boundarySettings, exampleSettings } from "./own-values.js";
import type { Pair } from "./pair.js";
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
const LEAST_PLAIN = 16;
const OPTION_ROUNDS = 4;
const MOST_OPTION_EDGES = 40;
export interface Proposal {
  inputs: Pair<Input>;
  origin?: Trial["origin"];
}

export function firstProposals(contenders: Pair<Contender>, wiring: Wiring): Proposal[] {
  const { probes } = contenders[0].session.bench;
  return openingRounds(contenders, wiring).map((round) => ({ inputs: drawInputs(probes, wiring, round) }));
}

/** The shared probes, each option, both skills' documented examples, and the boundaries in their source. */
export function allProposals(
  contenders: Pair<Contender>,
  wiring: Wiring,
  options: Wire[],
  opening: Judgement,
): Proposal[] {
  const { probes } = contenders[0].session.bench;
  const propose = (round: number, changes: Setting[], origin?: Trial["origin"]) => ({
    inputs: drawInputs(probes, wiring, round, changes),
    origin,
  });
  const withOption = (wire: Wire, round: number) =>
    propose(round, drawSettings(probes, { wires: [...wiring.wires, wire] }, round).slice(-1));
  const { plain, edges } = roundsOf(probes, wiring);
  // One more plain input seldom changes what a runbook runs, or gives work to what the first eight left idle.
  const needsMany = opening.level === "content" && opening.outcomes.some(isPlainAndTelling);
  const rounds = [...plain.slice(0, Math.max(LEAST_PLAIN, needsMany ? LEAST_INPUTS - edges.length : 0)), ...edges];
  const optionEdges =
    options.length && opening.level === "content" ? oneOfEach(probes, wiring, edges).slice(0, MOST_OPTION_EDGES) : [];
  const shared = [...wiring.wires, ...options].filter((wire) => wire.slots.every(Boolean));
  const [first = 0] = openingRounds(contenders, wiring);
  return [
    ...firstProposals(contenders, wiring),
    ...rounds.sort((a, b) => a - b).map((round) => propose(round, [])),
    ...options.flatMap((wire) =>
      range(Math.max(OPTION_ROUNDS, wire.literals.length)).map((turn) => withOption(wire, turn + first)),
    ),
    ...exampleSettings(contenders, shared).map((changes) => propose(first, changes, "example")),
    ...boundarySettings(contenders, shared).map((change) => propose(first, [change], "guess")),
    // The options share the edges out, so that their number does not multiply the runs.
    ...optionEdges.map((round, n) => withOption(options[n % options.length] as Wire, round)),
  ];
}

/** Enough rounds for every probe of every wire. */
function roundsOf(probes: ProbeSet, wiring: Wiring): { plain: number[]; edges: number[] } {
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

/** Runs the proposals, but for those that repeat another or a trial that is already `done`. */
export function runTrials(contenders: Pair<Contender>, proposals: Proposal[], done: Trial[] = []): Promise<Trial[]> {
  const { probes } = contenders[0].session.bench;
  const seen = new Set(done.map(({ inputs }) => JSON.stringify(inputs)));
  const fresh = proposals.filter(({ inputs }) => seen.size < seen.add(JSON.stringify(inputs)).size);
  return Promise.all(
    fresh.map(async ({ inputs, origin }) => ({
      label: labelOf(probes, inputs[0]),
      origin: origin ?? (hasEdge(probes, inputs[0]) ? "edge" : "plain"),
      inputs,
      samples: await sampleBoth(contenders, inputs),
    })),
  );
}
