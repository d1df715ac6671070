import { hashData } from "../base/hash.js";
import { pairingsOf } from "../candidates/pairings.js";
import { mapPair, otherSide, type Pair, SIDES } from "../compare/pair.js";
import { remainder } from "../compare/trial.js";
import type { Recipe } from "../drivers/script/recipe.js";
import type { Session } from "../drivers/script/session.js";
import { subcommandOf } from "../entries/read-arguments.js";
import { type Link, linkEntries } from "./link.js";
import { isSharedJob, type ScreenedSkill } from "./shared-job.js";
import { withSlotSplit } from "./split-slot.js";
import type { CallableEntry, Wiring } from "./wiring.js";

export interface SkillInSandbox extends ScreenedSkill {
  session: Session;
}

export type PlacedLink = Link & { positions: Pair<number> };

interface Linking {
  links: PlacedLink[];
  /** The ids of the entries that were run side by side. */
  tried: Pair<string>[];
}

const MOST_TRIES_PER_ENTRY = 3;
/** Pairings that no fingerprint speaks for: a few to find that two skills are related, and more once they are. */
const MOST_GUESSES = { strangers: 3, related: 12 };

/** Runs the entries that may do one job side by side, and keeps the pairs that do. */
export async function linkSkills(skills: Pair<SkillInSandbox>, { runsCopies = false } = {}): Promise<Linking> {
  const copies = runsCopies ? [] : copiedEntries(skills);
  const pairings = pairingsOf(mapPair(skills, ({ profile }) => profile));
  const proposed = [...copies.map((positions) => ({ positions, isGuess: false })), ...pairings];
  const tried: Linking["tried"] = [];
  const mayBeShared = (pairs: { positions: Pair<number> }[]) =>
    isSharedJob(
      skills,
      pairs.map(({ positions }) => positions),
    );
  if (!mayBeShared(proposed)) return { links: [], tried };
  const pairs = proposed.map(({ positions, isGuess }) => ({
    isGuess,
    positions,
    callables: mapPair(skills, ({ session, workingCalls }, side) => ({
      session,
      recipe: workingCalls.recipes[positions[side]] as Recipe,
    })),
  }));
  const links: PlacedLink[] = pairs
    .splice(0, copies.length)
    .map(({ positions, callables }) => ({ positions, callables, options: [], outcomes: [], left: remainder() }));
  const tries = new Map<Recipe, number>();
  let guesses = 0;
  // An entry that needs another called first is wired after that one.
  for (const { positions, callables, isGuess } of pairs.sort((a, b) => preludes(a.callables) - preludes(b.callables))) {
    const taken = SIDES.filter((side) => links.some((link) => link.positions[side] === positions[side]));
    const isExhausted = callables.every(({ recipe }) => (tries.get(recipe) ?? 0) >= MOST_TRIES_PER_ENTRY);
    const isCopy = taken.some((side) => copies.some((copy) => copy[side] === positions[side]));
    if (taken.length === 2 || isCopy || isExhausted) continue;
    const before = links.find((link) =>
      SIDES.every((side) => link.callables[side].recipe.entry.id === callables[side].recipe.prelude?.entry.id),
    );
    if (preludes(callables) && !before) continue;
    if (isGuess && (taken.length || guesses++ >= MOST_GUESSES[mayBeShared(links) ? "related" : "strangers"])) continue;
    tried.push(mapPair(callables, ({ recipe }) => recipe.entry.id));
    for (const { recipe } of callables) tries.set(recipe, (tries.get(recipe) ?? 0) + 1);
    const link = await linkAsTheyFit(callables, before?.wiring, isGuess);
    if (!link) continue;
    // An entry that has its match may have a second, but a mere neighbour of that match is no stale copy.
    const isOtherMode = taken.some((side) => pinsChoice(link, side));
    if (!taken.length || isOtherMode || !link.left.differences.length) links.push({ ...link, positions });
  }
  return { links, tried };
}

/** With slots left over on one side, a difference may only mean that the two were not given the same. */
async function linkAsTheyFit(
  callables: Pair<CallableEntry>,
  prelude: Wiring | undefined,
  isGuess: boolean,
): Promise<Link | undefined> {
  const link = await linkEntries(callables, prelude, isGuess);
  const isOneSided = link?.left.differences.length && link.wiring?.wires.some(({ slots }) => !slots.every(Boolean));
  const split = (!link || isOneSided) && withSlotSplit(callables);
  return (split && (await linkEntries(split, prelude, true))) || link;
}

/** The positions of the entries that have the same code, data and settings in both skills, and so need no confirming. */
function copiedEntries(skills: Pair<SkillInSandbox>): Pair<number>[] {
  const [first, second] = mapPair(skills, ({ session }) => session.subject);
  const isSameCode = first.plan.codeHash === second.plan.codeHash && !first.spec.pluginRoot && !second.spec.pluginRoot;
  const [mine, theirs] = mapPair(skills, ({ session, workingCalls, profile }) =>
    workingCalls.recipes.map(({ entry }, n) =>
      // What code loads by a computed name shows only in what it did.
      hashData([
        entry.codeHash,
        subcommandOf(entry),
        // A runbook's hash is blind to its slots, whose defaults are settings.
        entry.slots.map((slot) => slot.default),
        session.subject.plan.data,
        session.subject.plan.env,
        isSameCode || profile.fingerprints[n],
      ]),
    ),
  );
  return mine.flatMap((key, n): Pair<number>[] => {
    const other = theirs.indexOf(key);
    if (other >= 0) theirs[other] = "";
    return other < 0 ? [] : [[n, other]];
  });
}

function preludes(callables: Pair<CallableEntry>): number {
  return callables.filter(({ recipe }) => recipe.prelude).length;
}

/** Whether that side matches the other only in one of its modes. */
function pinsChoice({ wiring }: Link, side: 0 | 1): boolean {
  return (wiring?.wires ?? []).some(
    ({ slots, sources }) => slots[side]?.choices && !slots[otherSide(side)] && sources[0] === "choice",
  );
}
