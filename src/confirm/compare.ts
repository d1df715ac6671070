import { listSome } from "../base/wording.js";
import type { Entry } from "../entries/entry.js";
import { subcommandOf } from "../entries/read-arguments.js";
import { resemblances } from "../fingerprint/resemblance.js";
import type { Recipe } from "../observe/recipe.js";
import type { Session } from "../observe/session.js";
import type { Outcome } from "./judgement.js";
import { type Link, linkEntries } from "./link.js";
import { type Comparison, type Difference, NOT_COMPARED, type Witness } from "./relation.js";
import { type Dossier, isSharedJob } from "./standing.js";
import { type Contender, otherSide, type Pair, SIDES, sampleAlone } from "./wiring.js";
import { loneWitness, plainest, witnessOf } from "./witness.js";

export interface Party extends Dossier {
  session: Session;
}

export type PlacedLink = Link & { positions: Pair<number> };

const MOST_TRIES_PER_ENTRY = 3;
const MOST_DIFFERENCES = 6;
const MOST_PROBES_SHOWN = 96;
const DISTINCT: Comparison = { ...NOT_COMPARED, similarity: 0 };

/** The verdict on two observed skills. It depends on them alone. */
export async function compareSkills(parties: Pair<Party>): Promise<Comparison> {
  const links = await linkSkills(parties);
  if (
    !isSharedJob(
      parties,
      links.map(({ positions }) => positions),
    )
  )
    return DISTINCT;
  const outcomes = links.flatMap((link) => link.outcomes);
  const agreeing = outcomes.filter(({ result }) => result === "agree");
  const drifts = links.flatMap((link) => plainest(link.outcomes) ?? []);
  const broken = brokenCommands(parties, links);
  const sameCode =
    parties[0].session.subject.plan.codeHash === parties[1].session.subject.plan.codeHash &&
    links.some(({ contenders }) => contenders[0].recipe.entry.script);
  const lone = SIDES.map((side) =>
    loneEntries(parties, links, side).filter((entry) => !(sameCode && entry.script)),
  ) as Pair<Entry[]>;
  const extras = sameCode ? [] : links.flatMap((link) => link.extras);
  const abilities: Difference[] = [
    ...SIDES.flatMap((side) =>
      lone[side].length
        ? [{ side, text: `has ${listSome(lone[side].map((entry) => nameOf(entry, parties[side])))}` }]
        : [],
    ),
    ...extras,
  ];
  const larger = SIDES.filter((side) => abilities.some((ability) => ability.side === side));
  const isUnsure = !sameCode && links.some((link) => link.unfinished);
  const verdict =
    drifts.length || broken.length
      ? "drift"
      : larger.length === 2
        ? "overlap"
        : larger.length
          ? "superset"
          : isUnsure
            ? "overlap"
            : "twin";
  const differences = verdict === "drift" ? [...drifts.flatMap((drift) => drift.differences), ...broken] : abilities;
  const compared = outcomes.filter(({ result }) => result !== "no-evidence").length;
  const linkedShare = links.length / (links.length + (lone[0].length + lone[1].length) / 2);
  const shownTrial = drifts[0]?.trial ?? (verdict === "drift" ? undefined : extras.find((extra) => extra.trial)?.trial);
  const witness = shownTrial
    ? witnessOf(shownTrial)
    : verdict === "twin"
      ? undefined
      : await loneCommand(parties, lone);
  return {
    verdict,
    ...(verdict === "superset" && { larger: larger[0] }),
    ...(isUnsure && { unfinished: true }),
    similarity: Number((linkedShare * mean(outcomes)).toFixed(2)),
    level: levelOf(links, agreeing),
    sameCode,
    agreed: agreeing.length,
    compared,
    probes: outcomes.slice(0, MOST_PROBES_SHOWN).map(({ trial, result }) => ({ probe: trial.label, result })),
    differences: [...new Map(differences.map(({ side, text }) => [`${side}${text}`, { side, text }])).values()].slice(
      0,
      MOST_DIFFERENCES,
    ),
    ...(witness && { witness }),
  };
}

export async function linkSkills(parties: Pair<Party>): Promise<PlacedLink[]> {
  const candidates = resemblances(parties[0].profile.fingerprints, parties[1].profile.fingerprints);
  if (
    !isSharedJob(
      parties,
      candidates.map(({ first, second }) => [first, second]),
    )
  )
    return [];
  const pairs = candidates.map(({ first, second }) => {
    const positions: Pair<number> = [first, second];
    const contenders = SIDES.map((side) => ({
      session: parties[side].session,
      recipe: parties[side].playbook.recipes[positions[side]] as Recipe,
    }));
    return { positions, contenders: contenders as Pair<Contender> };
  });
  const links: PlacedLink[] = [];
  const tries = new Map<Recipe, number>();
  // An entry that needs another called first is wired after that one.
  for (const { positions, contenders } of pairs.sort((a, b) => preludes(a.contenders) - preludes(b.contenders))) {
    const taken = SIDES.filter((side) => links.some((link) => link.positions[side] === positions[side]));
    if (taken.length === 2 || contenders.every(({ recipe }) => (tries.get(recipe) ?? 0) >= MOST_TRIES_PER_ENTRY))
      continue;
    const before = links.find((link) =>
      SIDES.every((side) => link.contenders[side].recipe.entry.id === contenders[side].recipe.prelude?.entry.id),
    );
    if (preludes(contenders) && !before) continue;
    for (const { recipe } of contenders) tries.set(recipe, (tries.get(recipe) ?? 0) + 1);
    const link = await linkEntries(contenders, before?.wiring);
    // An entry that has its match may have a second, but a mere neighbour of that match is no stale copy.
    const isOtherMode =
      link &&
      taken.some((side) =>
        link.wiring.wires.some(
          ({ slots, sources }) => slots[side]?.choices && !slots[otherSide(side)] && sources[0] === "choice",
        ),
      );
    if (link && (!taken.length || isOtherMode || !plainest(link.outcomes))) links.push({ ...link, positions });
  }
  return links;
}

function preludes(contenders: Pair<Contender>): number {
  return contenders.filter(({ recipe }) => recipe.prelude).length;
}

/** The entries of one side that nothing on the other side answers for. */
function loneEntries(parties: Pair<Party>, links: PlacedLink[], side: 0 | 1): Entry[] {
  const { recipes, unobserved } = parties[side].playbook;
  const other = parties[otherSide(side)].playbook;
  const hasCopy = (entry: Entry) =>
    [...other.unobserved, ...other.recipes].some(
      (item) => item.entry.codeHash === entry.codeHash && commandOf(item.entry) === commandOf(entry),
    );
  return [
    ...recipes
      .filter((_, position) => !links.some((link) => link.positions[side] === position))
      .map(({ entry }) => entry),
    ...unobserved
      .filter(({ entry, failure }) => entry.script || failure.cause !== "no-evidence")
      .map(({ entry }) => entry)
      .filter((entry) => !hasCopy(entry) && !/^(help|version|usage)$/.test(commandOf(entry))),
  ];
}

/** In two versions of one script, a command that works in one and crashes in the other. */
function brokenCommands(parties: Pair<Party>, links: PlacedLink[]): Difference[] {
  return SIDES.flatMap((side) =>
    parties[side].playbook.unobserved.flatMap(({ entry, failure }) => {
      const command = commandOf(entry);
      const works = parties[otherSide(side)].playbook.recipes.some(
        (recipe) =>
          commandOf(recipe.entry) === command &&
          links.some(
            ({ contenders }) =>
              contenders[side].recipe.entry.script === entry.script &&
              contenders[otherSide(side)].recipe.entry.script === recipe.entry.script,
          ),
      );
      return command && works && failure.cause === "crashed"
        ? [{ side, text: `fails on ${command}: ${failure.detail}` }]
        : [];
    }),
  );
}

function commandOf(entry: Entry): string {
  return subcommandOf(entry).join(" ");
}

function nameOf(entry: Entry, { playbook }: Party): string {
  const name = entry.runbook ? `\`${entry.runbook.trim().split("\n")[0]?.slice(0, 60)}\`` : entry.id;
  return playbook.unobserved.some((item) => item.entry === entry) ? `${name} (not observed)` : name;
}

async function loneCommand(parties: Pair<Party>, lone: Pair<Entry[]>): Promise<Witness | undefined> {
  for (const side of SIDES) {
    const recipe = parties[side].playbook.recipes.find(({ entry }) => lone[side].includes(entry));
    if (recipe) return loneWitness(await sampleAlone({ session: parties[side].session, recipe }), side);
  }
  return undefined;
}

/** A runbook that lacks one step differs on every input, and is still mostly the same. */
function mean(outcomes: Outcome[]): number {
  const telling = outcomes.filter(({ result }) => result !== "no-evidence");
  return (
    telling.reduce((sum, outcome) => sum + (outcome.likeness ?? Number(outcome.result === "agree")), 0) /
    (telling.length || 1)
  );
}

function levelOf(links: Link[], agreeing: Outcome[]): Comparison["level"] {
  if (links.some((link) => link.level === "effects")) return "effects";
  return agreeing.every(({ trial }) => trial.samples[0].content.join() === trial.samples[1].content.join())
    ? "bytes"
    : "content";
}
