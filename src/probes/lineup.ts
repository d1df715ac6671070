import type { KindSpec, Shared, Variant, Variants } from "./kind-spec.js";
import { LEADING_PLAIN } from "./probe.js";

export interface Place {
  name: string;
  edge: boolean;
  variant: Variant;
}

const USUAL_SIZE = 64;
const PLAIN_SHARE = 0.45;
const LEADING_ROUNDS = 3;

/** Which variants make a kind's probes, in order: eight plain ones, then every edge, with plain ones spread between. */
export function lineUp(spec: KindSpec, shared: Shared): Place[] {
  const plains = listVariants(spec.plain).map(({ name, variant }) => ({
    name,
    edge: false,
    variant: overlay(spec.defaults ?? {}, variant),
  }));
  const size = spec.size ?? USUAL_SIZE;
  const edges = layEdges(spec, shared, plains, Math.round(size * (1 - PLAIN_SHARE)));
  const plainCount = Math.max(size - edges.length, Math.round((edges.length * PLAIN_SHARE) / (1 - PLAIN_SHARE)));
  const later = plainCount - LEADING_PLAIN;
  const ranked = [
    ...Array.from({ length: plainCount }, (_, index) => ({
      place: cycle(plains, index),
      rank: (index - LEADING_PLAIN + 1) / Math.max(later, 1),
    })),
    ...edges.map((place, index) => ({ place, rank: (index + 0.5) / edges.length })),
  ];
  return numberRepeats(ranked.sort((a, b) => a.rank - b.rank).map(({ place }) => place));
}

/** The leading edges, then the others. Both in rounds, so that each edge appears once before any appears twice. */
function layEdges(spec: KindSpec, shared: Shared, plains: Place[], atLeast: number): Place[] {
  const groups = [spec.edges ?? {}, ...(spec.sharedEdges ?? []).map((group) => shared.edges[group] ?? {})];
  const all = groups
    .flatMap(listVariants)
    .map(({ name, variant }) => ({ name, edge: { ...spec.edgeDefaults, ...variant } }));
  const leading = (spec.leadingEdges ?? []).flatMap((name) => all.filter((one) => one.name === name));
  const edges = all.filter((one) => !leading.includes(one));
  const laid: Place[] = [];
  const lay = (name: string, edge: Variant, turn: number) => {
    const bases = plains.filter((plain) => edge.on?.includes(plain.name) ?? true);
    laid.push({ name, edge: true, variant: overlay(cycle(bases, turn).variant, edge) });
  };
  for (let round = 0; round < LEADING_ROUNDS; round++) {
    for (const [index, { name, edge }] of leading.entries()) lay(name, edge, index + round);
  }
  for (let round = 0; edges.length > 0; round++) {
    const before = laid.length;
    for (const [index, { name, edge }] of edges.entries()) {
      const isOwed = round < (edge.on?.length ?? 1);
      const hasBlanks = edge.text === undefined || edge.text.includes("$(");
      if (isOwed || (laid.length < atLeast && hasBlanks)) lay(name, edge, index + round);
    }
    if (laid.length === before) break;
  }
  return laid;
}

function listVariants(variants: Variants): { name: string; variant: Variant }[] {
  return Object.entries(variants).flatMap(([name, listed]) =>
    [listed].flat().map((variant) => ({ name, variant: typeof variant === "string" ? { text: variant } : variant })),
  );
}

function overlay(base: Variant, top: Variant): Variant {
  return {
    ...base,
    ...top,
    files: { ...base.files, ...top.files },
    symbols: { ...base.symbols, ...top.symbols },
    filters: [...(base.filters ?? []), ...(top.filters ?? [])],
    selectors: [...(top.selectors ?? []), ...(base.selectors ?? [])],
  };
}

function numberRepeats(places: Place[]): Place[] {
  const counts = new Map<string, number>();
  return places.map((place) => {
    const count = (counts.get(place.name) ?? 0) + 1;
    counts.set(place.name, count);
    return count === 1 ? place : { ...place, name: `${place.name}-${count}` };
  });
}

function cycle<T>(items: T[], index: number): T {
  return items[index % items.length] as T;
}
