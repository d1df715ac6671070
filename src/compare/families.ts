import { groupBy } from "../base/group-by.js";
import { unique } from "../base/unique.js";
import { flip } from "./groups.js";
import type { Pair } from "./pair.js";
import { type Comparison, NOT_COMPARED, type Relation } from "./relation.js";

/** Up to this many skills that all resemble each other are compared pair by pair. */
const LARGEST_PAIRWISE = 8;
const MOST_VARIANTS_SHOWN = 6;

export interface Compared<Item> {
  ends: Pair<Item>;
  comparison: Comparison;
}

/** Skills that all resemble each other, and each drift from the first. */
export type Family<Item> = [Item, ...Item[]];

/**
 * Compares every candidate pair, but a large family only with one of its members.
 * Members that differ from that one in the same way may be twins, so they stay candidates for each other.
 */
export async function compareThroughRepresentatives<Item>(
  candidates: Pair<Item>[],
  compareAll: (pairs: Pair<Item>[]) => Promise<Compared<Item>[]>,
): Promise<{ compared: Compared<Item>[]; families: Family<Item>[] }> {
  const open = new Map<Item, Set<Item>>(candidates.flat().map((item) => [item, new Set()]));
  const rivalsOf = (item: Item) => open.get(item) as Set<Item>;
  for (const [a, b] of candidates) {
    rivalsOf(a).add(b);
    rivalsOf(b).add(a);
  }
  const settle = (a: Item, b: Item) => rivalsOf(a).delete(b) && rivalsOf(b).delete(a);
  const compared: Compared<Item>[] = [];
  const families: Family<Item>[] = [];

  for (const [representative, rivals] of open) {
    if (rivals.size < LARGEST_PAIRWISE) continue;
    const results = await compareAll([...rivals].map((rival) => [representative, rival]));
    const members: { item: Item; comparison: Comparison }[] = [];
    for (const { ends, comparison } of results) {
      compared.push({ ends, comparison });
      settle(...ends);
      const isKin = comparison.verdict === "twin" || comparison.verdict === "drift";
      if (isKin && members.every(({ item }) => rivalsOf(item).has(ends[1])))
        members.push({ item: ends[1], comparison });
    }
    if (members.length < LARGEST_PAIRWISE) continue;
    const variants = [...groupBy(members, ({ comparison }) => JSON.stringify(comparison.differences)).values()];
    const variantOf = new Map(variants.flatMap((variant) => variant.map((member) => [member, variant])));
    for (const [n, a] of members.entries()) {
      for (const b of members.slice(0, n)) {
        const areTwins = [a, b].every(({ comparison }) => comparison.verdict === "twin");
        if (areTwins) compared.push({ ends: [b.item, a.item], comparison: a.comparison });
        if (areTwins || variantOf.get(a) !== variantOf.get(b)) settle(a.item, b.item);
      }
    }
    const drifted = members.filter(({ comparison }) => comparison.verdict === "drift");
    families.push([representative, ...drifted.map(({ item }) => item)]);
  }
  compared.push(...(await compareAll(candidates.filter(([a, b]) => rivalsOf(a).has(b)))));
  return { compared, families };
}

/** The candidates that are compared even if every family holds together, for work that is dealt out before any verdict. */
export async function surelyCompared<Item>(candidates: Pair<Item>[]): Promise<Pair<Item>[]> {
  const eachInItsOwnWay = (ends: Pair<Item>, n: number): Compared<Item> => ({
    ends,
    comparison: { ...NOT_COMPARED, verdict: "drift", differences: [{ side: 1, text: String(n) }] },
  });
  const { compared } = await compareThroughRepresentatives(candidates, async (pairs) => pairs.map(eachInItsOwnWay));
  return compared.map(({ ends }) => ends);
}

/** Tells the drift between a family's first skills and its others once. */
export function foldFamily(relations: Relation[], [leaders, ...others]: Family<string[]>): Relation[] {
  const members = new Set(others.flat());
  const spokes = relations.filter(
    ({ verdict, skills }) =>
      verdict === "drift" &&
      skills.length === 2 &&
      skills.some((id) => leaders.includes(id)) &&
      skills.some((id) => members.has(id)),
  );
  const outward = spokes.map((spoke) =>
    members.has(spoke.skills[0] ?? "") ? { ...spoke, ...flip(spoke), skills: spoke.skills.toReversed() } : spoke,
  );
  const [first] = outward;
  if (!first || outward.length === 1) return relations;
  const differences = outward.flatMap((spoke, n) =>
    spoke.differences.map(({ side, text }) => ({ side: side && n + 1, text })),
  );
  const family = {
    ...first,
    skills: [first.skills[0] as string, ...outward.map(({ skills }) => skills[1] as string)],
    differences: unique(differences).slice(0, MOST_VARIANTS_SHOWN),
  };
  return [...relations.filter((relation) => !spokes.includes(relation)), family];
}
