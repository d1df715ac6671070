/** A set of items of which every two are linked, and its weakest link. */
interface Clique<Item, Link> {
  members: Item[];
  weakest: Link;
}

/**
 * Covers each link exactly once with groups in which every pair is linked, so that forty lookalikes are one finding.
 * `areKin` tells which items count as linked already, such as exact duplicates.
 */
export function coverWithCliques<Item, Link extends { first: Item; second: Item; score: number }>(
  links: Link[],
  areKin: (a: Item, b: Item) => boolean = () => false,
): Clique<Item, Link>[] {
  const open = new Map<Item, Map<Item, Link>>();
  const linksOf = (item: Item) => open.get(item) ?? (open.set(item, new Map()).get(item) as Map<Item, Link>);
  for (const link of links) {
    linksOf(link.first).set(link.second, link);
    linksOf(link.second).set(link.first, link);
  }

  const cliques: Clique<Item, Link>[] = [];
  for (const seed of links) {
    if (!linksOf(seed.first).has(seed.second)) continue;
    const members = [seed.first, seed.second];
    for (const candidate of new Set([...linksOf(seed.first).keys(), ...linksOf(seed.second).keys()])) {
      const joins = (member: Item) =>
        member !== candidate && (linksOf(candidate).has(member) || areKin(candidate, member));
      if (members.every(joins)) members.push(candidate);
    }
    let weakest = seed;
    for (const a of members) {
      for (const b of members) {
        const link = linksOf(a).get(b);
        if (link && link.score < weakest.score) weakest = link;
        linksOf(a).delete(b);
      }
    }
    cliques.push({ members, weakest });
  }
  return cliques;
}
