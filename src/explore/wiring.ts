import { range } from "es-toolkit/math/range";
import { mapPair, type Pair, perSide } from "../compare/pair.js";
import { type Input, isProbeKind, PLAIN_ROUNDS, type Recipe, type Source } from "../drivers/script/recipe.js";
import type { Sample, Session } from "../drivers/script/session.js";
import type { Slot } from "../entries/entry.js";
import type { Datum } from "../inputs/datum.js";
import { drawData, drawInput } from "../observe/draw.js";
import type { ProbeSet } from "../probes/probe.js";

/** One entry, ready to run. */
export interface CallableEntry {
  session: Session;
  recipe: Recipe;
}

/** One stream of data, and the slot that takes it on each side. */
export interface Wire {
  slots: Pair<Slot | undefined>;
  /** Taken in turn. */
  sources: Source[];
  /** The choices to draw from. */
  literals: string[];
  /** Its value in each seed of the two entries, taken in turn. */
  seeds?: Datum[];
}

/** How to give two entries the same input. */
export interface Wiring {
  wires: Wire[];
  prelude?: Wiring;
  /** Written into the probes in turn, for entries that have no work without them. */
  triggers?: string[];
}

/** A wire with the one datum that it carries in a trial. */
export type Setting = [Wire, Datum];

/** The rounds to start with: those on which the entries are known to show their work. */
export function openingRounds([a, b]: Pair<CallableEntry>, { wires }: Wiring): number[] {
  if (!takesProbes({ wires })) return range(PLAIN_ROUNDS);
  const known = a.recipe.rounds ?? b.recipe.rounds;
  return known?.map((round) => round * turnsOf(wires)) ?? range(PLAIN_ROUNDS);
}

function turnsOf(wires: Wire[]): number {
  return Math.max(1, ...wires.map((wire) => wire.sources.length));
}

export function drawSettings(probes: ProbeSet, { wires, triggers }: Wiring, round: number): Setting[] {
  const wants = wires.map(({ slots, sources, literals, seeds = [] }) => ({
    slot: { ...((slots[0] ?? slots[1]) as Slot), choices: literals },
    seeds,
    source: sources[round % sources.length] as Source,
  }));
  const data = drawData(probes, wants, Math.floor(round / turnsOf(wires)), triggers);
  return wires.map((wire, n) => [wire, data[n] as Datum]);
}

export function drawInputs(probes: ProbeSet, wiring: Wiring, round: number, changes: Setting[] = []): Pair<Input> {
  const settings = [...drawSettings(probes, wiring, round), ...changes];
  const before = wiring.prelude && drawInputs(probes, wiring.prelude, round);
  return perSide((side) => ({
    values: Object.fromEntries(
      settings.flatMap(([{ slots }, datum]) => (slots[side] ? [[slots[side].name, datum]] : [])),
    ),
    ...(before && { prelude: before[side] }),
  }));
}

/** The same wires, drawing on the seeds where they have any. Undefined when none has. */
export function onSeeds(wiring: Wiring): Wiring | undefined {
  if (!wiring.wires.some(({ seeds }) => seeds?.length)) return undefined;
  const wires = wiring.wires.map(
    (wire): Wire =>
      wire.seeds?.length ? { ...wire, sources: ["example"] } : { ...wire, sources: wire.sources.slice(0, 1) },
  );
  return { ...wiring, wires, triggers: undefined };
}

export function seedCount({ wires }: Wiring): number {
  return Math.max(0, ...wires.map(({ seeds = [] }) => seeds.length));
}

export function takesProbes({ wires }: Wiring): boolean {
  return (
    !wires.some(({ sources }) => sources[0] === "example") || wires.some(({ sources }) => sources.some(isProbeKind))
  );
}

export function sampleBoth(callables: Pair<CallableEntry>, inputs: Pair<Input>): Promise<Pair<Sample>> {
  return Promise.all(mapPair(callables, ({ session, recipe }, side) => session.sample(recipe, inputs[side])));
}

export function sampleAlone({ session, recipe }: CallableEntry): Promise<Sample> {
  return session.sample(recipe, drawInput(session, recipe, recipe.rounds?.[0] ?? 0));
}
