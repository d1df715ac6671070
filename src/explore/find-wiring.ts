import { mapPair, otherSide, type Pair, perSide, SIDES } from "../compare/pair.js";
import { scoreSteps } from "../compare/steps/score.js";
import type { Input } from "../drivers/script/recipe.js";
import type { Sample } from "../drivers/script/session.js";
import { roughly } from "../fingerprint/fingerprint.js";
import { sizeOf } from "../fingerprint/rare-marks.js";
import { isPlumbing, takesData } from "../observe/feeds.js";
import { saysNo } from "../trace/answer.js";
import { keyOf } from "../trace/steps.js";
import { type Token, tokenize } from "../trace/tokens.js";
import { didWork } from "../trace/trace.js";
import { withBuiltInNames } from "./built-in.js";
import { affinity, mappingsOf, ownWire, type Port, portsOf, sharedWire } from "./wire-slots.js";
import {
  type CallableEntry,
  drawInputs,
  onSeeds,
  openingRounds,
  sampleAlone,
  type Wire,
  type Wiring,
} from "./wiring.js";

/** So many wirings with nothing in common, and the two take different things. */
const MOST_FRUITLESS = 6;
const MOST_PINS = 6;
const MOST_OPTIONS = 12;
const ROUNDS_WEIGHED = 2;
const LONGEST_READ = 4000;
/** Results with no word in common may mean the same, as "yes" and "true" do. */
const SOME_LIKENESS = 0.001;

/** Finds which slot of one entry is which of the other, by trying: names and order say too little. */
export async function findWiring(callables: Pair<CallableEntry>, prelude?: Wiring): Promise<Wiring | undefined> {
  const ports = mapPair(callables, portsOf);
  const needed = Math.min(...ports.map((list) => list.filter(({ fed, slot }) => fed && takesData(slot)).length));
  const triggers = triggersOf(callables);
  let best = { wires: [] as Wire[], score: 0 };
  /** Once the slots are matched up, a value for one more will not make them take the shapes that they refused. */
  let rounds: number[] | undefined;
  const consider = async (wires: Wire[], bonus = 0) => {
    // Two entries that are given nothing may agree on their defaults alone.
    const coverage = (1 + Math.min(needed, wires.filter(({ slots }) => slots.every(Boolean)).length)) / (1 + needed);
    if (coverage + bonus <= best.score) return;
    const score = coverage * (await likeness(callables, { wires, prelude, triggers }, rounds));
    if (score && score + bonus > best.score) best = { wires, score };
  };
  for (const [n, wires] of mappingsOf(ports).entries()) {
    if (n === MOST_FRUITLESS && !best.score) break;
    await consider(wires);
  }
  const matched = { wires: best.wires, prelude, triggers };
  if (best.score && takesJson(matched)) rounds = [...(await firstWorking(callables, matched)).keys()];
  // What one takes as an argument, the other may have built in.
  for (const side of SIDES) {
    const pinned = await withBuiltInNames(
      callables,
      best.wires,
      ports[side].filter(({ fed, slot }) => fed && takesData(slot)),
      side,
    );
    if (pinned) await consider(pinned);
    for (const port of ports[side].filter(mayBeBuiltIn).slice(0, best.score ? undefined : 1)) {
      const current = best.wires.find((wire) => wire.slots[side] === port.slot);
      if (current?.slots[otherSide(side)]) continue;
      const rest = best.wires.filter((wire) => wire !== current);
      // An example that the other has built in agrees no better than the seed that it is, but goes on agreeing.
      for (const [n, literal] of (await builtInValues(port, callables[otherSide(side)])).entries())
        await consider(
          [...rest, ownWire(port, side, literal)],
          !n && port.slot.examples.includes(literal) ? SOME_LIKENESS : 0,
        );
    }
  }
  if (best.score === 0) return undefined;
  const wiring = { wires: best.wires, prelude, triggers };
  // Probes on which the two have nothing in common are of a kind that only one is for.
  return (await likenessOn(callables, wiring)) > 0 ? wiring : onSeeds(wiring);
}

/** Those that both have come first: the opening rounds are to show what the two have in common. */
function triggersOf(callables: Pair<CallableEntry>): string[] {
  const [mine, theirs] = mapPair(callables, ({ recipe }) => recipe.triggers ?? []);
  return [...new Set([...mine.filter((trigger) => theirs.includes(trigger)), ...mine, ...theirs])];
}

function mayBeBuiltIn({ slot, fed }: Port): boolean {
  return (
    takesData(slot) &&
    (slot.required || (fed && slot.role === "value") || (slot.choices !== undefined && !isPlumbing(slot)))
  );
}

async function builtInValues({ slot }: Port, other: CallableEntry): Promise<string[]> {
  if (slot.choices) return slot.choices.slice(0, MOST_PINS);
  const { work } = await sampleAlone(other);
  const fixed = work.flatMap((step) => step.words).filter((word) => !word.input && word.text.length < 60);
  const likeliest = fixed.toSorted((a, b) => Number(!a.flag) - Number(!b.flag)).map((word) => word.text);
  const examples = slot.role === "path" ? [] : slot.examples;
  const confirmed = examples.filter((text) => likeliest.includes(text));
  return [...new Set([...confirmed, ...likeliest, ...examples])].slice(0, MOST_PINS);
}

export interface Options {
  shared: Wire[];
  /** What each side can be told that the other can't. */
  own: Pair<Port[]>;
}

/** Matches up the slots that the wiring leaves empty. */
export async function findOptions(callables: Pair<CallableEntry>, wiring: Wiring): Promise<Options> {
  const [firsts = [], seconds = []] = SIDES.map((side) =>
    portsOf(callables[side]).filter(
      ({ slot }) =>
        !isPlumbing(slot) &&
        slot.place.at !== "stdin" &&
        slot.name !== "." &&
        !wiring.wires.some((wire) => wire.slots[side] === slot && wire.slots[otherSide(side)]),
    ),
  );
  const options: Options = { shared: [], own: [[], seconds] };
  for (const [n, port] of firsts.entries()) {
    const ranked = options.own[1].toSorted((a, b) => affinity(port, b) - affinity(port, a));
    const candidates = ranked.flatMap((other) => sharedWire(port, other) ?? []).slice(0, n < MOST_OPTIONS ? 3 : 1);
    const wire = await bestOption(callables, wiring, candidates);
    if (wire) options.shared.push(wire);
    else options.own[0].push(port);
    options.own[1] = options.own[1].filter((other) => other.slot !== wire?.slots[1]);
  }
  return options;
}

async function bestOption(
  callables: Pair<CallableEntry>,
  wiring: Wiring,
  candidates: Wire[],
): Promise<Wire | undefined> {
  const namesake = candidates.find(({ slots: [a, b] }) => a?.name === b?.name);
  if (namesake) return namesake;
  const adding = (wire: Wire) => likeness(callables, { ...wiring, wires: [...wiring.wires, wire] });
  for (const wire of candidates) {
    const [both, ...alone] = await Promise.all([
      adding(wire),
      ...SIDES.map((side) => adding({ ...wire, slots: wire.slots.with(side, undefined) as Wire["slots"] })),
    ]);
    if (alone.every((score) => both > score)) return wire;
  }
  return undefined;
}

/** From 0 to 1, on a few rounds: enough to choose between wirings, not to judge. */
async function likeness(callables: Pair<CallableEntry>, wiring: Wiring, rounds?: number[]): Promise<number> {
  const seeded = onSeeds(wiring);
  return (seeded && (await likenessOn(callables, seeded))) || likenessOn(callables, wiring, rounds);
}

async function likenessOn(callables: Pair<CallableEntry>, wiring: Wiring, rounds?: number[]): Promise<number> {
  const worked = await firstWorking(callables, wiring, rounds);
  return [...worked.values()].reduce((sum, samples) => sum + sampleLikeness(samples), 0) / ROUNDS_WEIGHED;
}

/** The first rounds on which both do their work, with what they did. */
async function firstWorking(
  callables: Pair<CallableEntry>,
  wiring: Wiring,
  rounds = openingRounds(callables, wiring).slice(0, takesJson(wiring) ? undefined : ROUNDS_WEIGHED + 1),
): Promise<Map<number, Pair<Sample>>> {
  const { probes } = callables[0].session.context;
  const worked = new Map<number, Pair<Sample>>();
  for (const round of rounds) {
    if (worked.size === ROUNDS_WEIGHED) break;
    const samples = await ifBothWork(callables, drawInputs(probes, wiring, round));
    if (samples) worked.set(round, samples);
  }
  return worked;
}

/** JSON comes in several shapes. With more than one document to fit, to look for the right ones is a long shot. */
function takesJson({ wires }: Wiring): boolean {
  return wires.filter((wire) => wire.sources.includes("json")).length === 1;
}

/** The one that has failed more often goes first, which mostly spares the other its run. */
async function ifBothWork(callables: Pair<CallableEntry>, inputs: Pair<Input>): Promise<Pair<Sample> | undefined> {
  const [a, b] = callables;
  const first = a.session.failedRuns >= b.session.failedRuns ? 0 : 1;
  const sampleOf = (side: 0 | 1) => callables[side].session.sample(callables[side].recipe, inputs[side]);
  const picky = await sampleOf(first);
  const other = didWork(picky) && (await sampleOf(otherSide(first)));
  return other && didWork(other) ? perSide((side) => (side === first ? picky : other)) : undefined;
}

function sampleLikeness([a, b]: Pair<Sample>): number {
  if (a.work.length && b.work.length) {
    const isInOneOrder = a.work.map(keyOf).join() === b.work.map(keyOf).join();
    return scoreSteps([a.work, b.work]) * (isInOneOrder ? 1 : 1 - SOME_LIKENESS);
  }
  const [mine, theirs] = mapPair(
    [a, b],
    ({ content }) => new Set(content.flatMap((text) => tokenize(text.slice(0, LONGEST_READ))).flatMap(readingsOf)),
  );
  const shared = [...mine].filter((word) => theirs.has(word));
  // Repeating one input proves less than reaching one result.
  const weight = shared.reduce((sum, word) => sum + (a.given.words.has(word) ? 0.9 : 1), 0);
  return Math.max(weight / Math.max(1, mine.size, theirs.size), saysNo(a) === saysNo(b) ? SOME_LIKENESS : 0);
}

/** A number has a second, coarser reading, so that being near counts for half. */
function readingsOf(token: Token): string[] {
  if (token.number === undefined) return [token.text];
  const sign = token.number < 0 ? "-" : "";
  return [sign + roughly(token), sign + sizeOf(token.number)];
}
