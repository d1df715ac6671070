import { listSome } from "../base/wording.js";
import type { Entry } from "../entries/entry.js";
import type { Outcome } from "./judgement.js";
import type { Link } from "./link.js";
import { linkSkills, type Party } from "./link-skills.js";
import { brokenCommands, loneCommand, loneEntries, nameOf } from "./lone-entries.js";
import { type Comparison, type Difference, NOT_COMPARED } from "./relation.js";
import { isSharedJob } from "./standing.js";
import { type Pair, SIDES } from "./wiring.js";
import { plainest, witnessOf } from "./witness.js";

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
