import { range } from "es-toolkit/math/range";
import type { Pair } from "../compare/pair.js";
import { isProbeKind, isScalar, type Source, slotsOf } from "../drivers/script/recipe.js";
import type { Slot } from "../entries/entry.js";
import { kindOfExtension } from "../entries/slots/extensions.js";
import type { Datum } from "../inputs/datum.js";
import { seedsFor } from "../observe/draw.js";
import { feedsFor, takesData } from "../observe/feeds.js";
import { jaccard, termsOf } from "../trace/tokens.js";
import type { CallableEntry, Wire } from "./wiring.js";

/** A slot, with the sources that it is known or likely to take. */
export interface Port {
  slot: Slot;
  sources: Source[];
  /** Whether the entry's recipe fills it. */
  fed: boolean;
  /** Its value in each seed of its entry. */
  seeds: Datum[];
}

/** Every order of four slots. */
const MOST_MAPPINGS = 24;
const MOST_EXPLORED = 2000;

export function portsOf({ session, recipe }: CallableEntry): Port[] {
  const rows = session.subject.seedsOf(recipe.entry);
  return slotsOf(recipe)
    .filter(({ goesAhead }) => !goesAhead)
    .map((slot) => {
      const feed = recipe.feeds.find((candidate) => candidate.slot === slot.name);
      const likely = feedsFor(slot).slice(0, Math.max(1, slot.kinds.length));
      const seeds =
        takesData(slot) && (slot.role !== "path" || rows.some((row) => slot.name in row)) ? seedsFor(slot, rows) : [];
      return { slot, seeds, fed: Boolean(feed), sources: feed?.sources ?? likely.flatMap(({ sources }) => sources) };
    });
}

export function ownWire({ slot, sources, seeds }: Port, side: 0 | 1, literal?: string): Wire {
  const slots: Wire["slots"] = side ? [undefined, slot] : [slot, undefined];
  if (literal !== undefined) return { slots, sources: ["choice"], literals: [literal] };
  return {
    slots,
    sources: sources.slice(0, 1),
    literals: slot.choices ?? [],
    seeds: slot.choices ? [] : inTurn(seeds, []),
  };
}

/** A wire that feeds both slots with what both are meant to take. Undefined when they can't be the same thing. */
export function sharedWire(a: Port, b: Port): Wire | undefined {
  const slots: Wire["slots"] = [a.slot, b.slot];
  if (!takesData(a.slot) || !takesData(b.slot)) {
    return a.slot.role === "switch" && b.slot.role === "switch"
      ? { slots, sources: ["switch"], literals: [] }
      : undefined;
  }
  const ports = [a, b];
  const isScalarPort = ({ sources }: Port) => sources.some(isScalar);
  const choices = (a.slot.choices ?? b.slot.choices)?.filter((choice) => b.slot.choices?.includes(choice) ?? true);
  if (choices)
    return choices.length && ports.every(isScalarPort) ? { slots, sources: ["choice"], literals: choices } : undefined;
  const seeded = { slots, literals: [], seeds: inTurn(a.seeds, b.seeds) };
  // What both do with a probe of another format says nothing of either.
  const isOwnFormat = (seed: Datum) =>
    "sample" in seed && seed.sample.extension !== "" && !kindOfExtension(seed.sample.extension);
  if (seeded.seeds.some(isOwnFormat)) return { ...seeded, sources: ["example"] };
  const common = a.sources.filter((source) => b.sources.includes(source));
  const declares = ({ slot }: Port, source: Source) => slot.kinds.some((kind) => kind === source);
  const meant = common.filter(
    (source) =>
      ports.every((port) => declares(port, source)) ||
      ports.some((port) => port.sources[0] === source && declares(port, source)),
  );
  // Where only one reads files of some format, the other's plain input is no test of it.
  const native = meant.filter((source) => ports.every((port) => !port.slot.kinds.length || declares(port, source)));
  const [sources] = [native, meant, common.slice(0, 1)].filter((list) => list.length);
  if (sources) return { ...seeded, sources: sources.slice(0, 2) };
  if (ports.some((port) => port.sources[0] === "selector")) {
    return ports.every(isScalarPort) ? { ...seeded, sources: ["selector"] } : undefined;
  }
  // The pickier side says what to feed.
  const [pickiest] = ports.map(({ sources: [source] }) => source as Source).sort((x, y) => leniency(x) - leniency(y));
  const fits = ports.every(isScalarPort) || (ports.some((port) => !port.fed) && !ports.some(isScalarPort));
  const source = fits ? pickiest : seeded.seeds.length ? "example" : undefined;
  if (source) return { ...seeded, sources: [source] };
  const file = ports.find(({ slot }) => slot.role === "path")?.sources[0];
  const isName = ({ slot, sources }: Port) =>
    ["env", "placeholder"].includes(slot.place.at) && sources[0] === "identifier";
  if (file && ports.some(isName)) return { ...seeded, sources: [file] };
  // Each has settled on a kind of file of its own, and one of them may be the job of both.
  return ports.some(isScalarPort) || !pickiest
    ? undefined
    : { ...seeded, sources: [a.sources[0], b.sources[0]] as Source[] };
}

/** The seeds of both, alternating, so that one place in every wire's list holds the values of one call. */
function inTurn(a: Datum[], b: Datum[]): Datum[] {
  const [firsts, seconds] = [a.length ? a : b, b.length ? b : a];
  return range(Math.max(a.length, b.length)).flatMap(
    (n) => [firsts[n % firsts.length], seconds[n % seconds.length]] as Datum[],
  );
}

function leniency(source: Source): number {
  return source === "example" ? -2 : ["count", "number", "identifier", "text"].indexOf(source);
}

export function affinity(a: Port, b: Port): number {
  const named = jaccard(new Set(termsOf(a.slot.name)), new Set(termsOf(b.slot.name)));
  const sameKind = a.sources.some(
    (source) => b.sources.includes(source) && (isProbeKind(source) || source === "selector" || source === "choice"),
  );
  const sameValues = [a.slot.default, ...a.slot.examples].some(
    (value) => value && (value === b.slot.default || b.slot.examples.includes(value)),
  );
  return 2 * named + Number(sameKind) + Number(sameValues) + (a.fed && b.fed ? 0.5 : 0);
}

/** The ways to match up the slots that two recipes fill, likeliest first. */
export function mappingsOf([firsts, seconds]: Pair<Port[]>): Wire[][] {
  const found: { wires: Wire[]; prior: number }[] = [];
  const extend = (left: Port[], right: Port[], wires: Wire[], prior: number): void => {
    const side = left.some((port) => port.fed) ? 0 : 1;
    const port = (side ? right : left).find((candidate) => candidate.fed);
    if (!port) found.push({ wires, prior });
    if (!port || found.length >= MOST_EXPLORED) return;
    const without = (ports: Port[], other?: Port) =>
      ports.filter((candidate) => candidate !== port && candidate !== other);
    const partners = (side ? left : right).flatMap((other) => {
      const [a, b] = side ? [other, port] : [port, other];
      const wire = takesData(port.slot) && sharedWire(a, b);
      return wire ? [{ other, wire, gain: affinity(a, b) }] : [];
    });
    for (const { other, wire, gain } of partners.sort((x, y) => y.gain - x.gain).slice(0, 4)) {
      extend(without(left, other), without(right, other), [...wires, wire], prior + gain);
    }
    const alone = port.slot.required || port.slot.role === "output" ? [ownWire(port, side)] : [];
    extend(without(left), without(right), [...wires, ...alone], prior);
  };
  extend(firsts, seconds, [], 0);
  return found
    .sort((a, b) => b.prior - a.prior)
    .slice(0, MOST_MAPPINGS)
    .map(({ wires }) => wires);
}
