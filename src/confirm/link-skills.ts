import { resemblances } from "../fingerprint/resemblance.js";
import type { Recipe } from "../observe/recipe.js";
import type { Session } from "../observe/session.js";
import { type Link, linkEntries } from "./link.js";
import { mapPair, otherSide, type Pair, SIDES } from "./pair.js";
import { type Dossier, isSharedJob } from "./shared-job.js";
import type { Contender } from "./wiring.js";
import { plainest } from "./witness.js";

export interface Party extends Dossier {
  session: Session;
}

export type PlacedLink = Link & { positions: Pair<number> };

const MOST_TRIES_PER_ENTRY = 3;

/** Runs the entries that resemble each other side by side, and keeps the pairs that do one job. */
export async function linkSkills(parties: Pair<Party>): Promise<PlacedLink[]> {
  const candidates = resemblances(parties[0].profile.fingerprints, parties[1].profile.fingerprints);
  const proposed = candidates.map(({ first, second }): Pair<number> => [first, second]);
  if (!isSharedJob(parties, proposed)) return [];
  const pairs = proposed.map((positions) => ({
    positions,
    contenders: mapPair(parties, ({ session, playbook }, side) => ({
      session,
      recipe: playbook.recipes[positions[side]] as Recipe,
    })),
  }));
  const links: PlacedLink[] = [];
  const tries = new Map<Recipe, number>();
  // An entry that needs another called first is wired after that one.
  for (const { positions, contenders } of pairs.sort((a, b) => preludes(a.contenders) - preludes(b.contenders))) {
    const taken = SIDES.filter((side) => links.some((link) => link.positions[side] === positions[side]));
    const isExhausted = contenders.every(({ recipe }) => (tries.get(recipe) ?? 0) >= MOST_TRIES_PER_ENTRY);
    if (taken.length === 2 || isExhausted) continue;
    const before = links.find((link) =>
      SIDES.every((side) => link.contenders[side].recipe.entry.id === contenders[side].recipe.prelude?.entry.id),
    );
    if (preludes(contenders) && !before) continue;
    for (const { recipe } of contenders) tries.set(recipe, (tries.get(recipe) ?? 0) + 1);
    const link = await linkEntries(contenders, before?.wiring);
    if (!link) continue;
    // An entry that has its match may have a second, but a mere neighbour of that match is no stale copy.
    const isOtherMode = taken.some((side) => pinsChoice(link, side));
    if (!taken.length || isOtherMode || !plainest(link.outcomes)) links.push({ ...link, positions });
  }
  return links;
}

function preludes(contenders: Pair<Contender>): number {
  return contenders.filter(({ recipe }) => recipe.prelude).length;
}

/** Whether that side matches the other only in one of its modes. */
function pinsChoice({ wiring }: Link, side: 0 | 1): boolean {
  return wiring.wires.some(
    ({ slots, sources }) => slots[side]?.choices && !slots[otherSide(side)] && sources[0] === "choice",
  );
}
