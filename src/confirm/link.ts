import { resultFiles } from "../normalise/content.js";
import { extraOptions } from "./extra-options.js";
import { findOptions, findWiring } from "./find-wiring.js";
import { judge } from "./judge.js";
import { idleTrials } from "./judge-values.js";
import { surfaces } from "./judge-whole.js";
import type { Judgement, Outcome } from "./judgement.js";
import { withResult } from "./judgement.js";
import { mapPair, type Pair, SIDES } from "./pair.js";
import { allProposals, firstProposals, runTrials } from "./trials.js";
import type { Contender, Trial, Wire, Wiring } from "./wiring.js";

/** Two entries that do one job. */
export interface Link extends Judgement {
  contenders: Pair<Contender>;
  wiring: Wiring;
  options: Wire[];
}

/** Runs two entries side by side. Undefined when they turn out to do different jobs. */
export async function linkEntries(contenders: Pair<Contender>, prelude?: Wiring): Promise<Link | undefined> {
  const wiring = await findWiring(contenders, prelude);
  if (!wiring) return undefined;
  const opening = await runTrials(contenders, firstProposals(contenders, wiring));
  if (!isPromising(judge(contenders, opening), opening)) return undefined;
  const options = await findOptions(contenders, wiring);
  const judgement = judge(contenders, await runTrials(contenders, allProposals(contenders, wiring, options.shared)));
  if (!judgement.related) return undefined;
  const quieter = await withNoiseMasked(contenders, judgement);
  if (quieter) return linkEntries(quieter, prelude);
  const extras = [...judgement.extras, ...(await extraOptions(contenders, wiring, options))];
  const outcomes = [...judgement.outcomes, ...(await secondCalls(contenders, wiring, judgement))];
  return { ...judgement, outcomes, extras, contenders, wiring, options: options.shared };
}

/** Whether a few trials leave room for one job. Where they gave neither side work, the edges are yet to tell. */
function isPromising({ related, outcomes, level }: Judgement, trials: Trial[]): boolean {
  const differing = withResult(outcomes, "differ");
  if (related || !differing.length || withResult(outcomes, "agree").length >= 2) return true;
  const idle = level === "content" ? idleTrials(trials) : undefined;
  return differing.every(({ trial }) => idle && (idle.includes(trial) || new Set(surfaces(trial)).size === 1));
}

/** What keeps a record may treat one that is already there another way: add to it, replace it, back it up. */
async function secondCalls(
  contenders: Pair<Contender>,
  wiring: Wiring,
  { outcomes, level }: Judgement,
): Promise<Outcome[]> {
  const writes = outcomes[0]?.trial.samples.every(({ observation }) => resultFiles(observation).length);
  if (level === "effects" || wiring.prelude || !writes) return [];
  const twice = mapPair(contenders, ({ session, recipe }) => ({
    session,
    recipe: { ...recipe, prelude: recipe },
  }));
  const trials = await runTrials(twice, firstProposals(twice, { ...wiring, prelude: wiring }).slice(0, 3));
  const judged = judge(twice, trials).outcomes;
  return judged.every(({ result }) => result === "differ") ? judged : [];
}

/** Noise that showed on no earlier probe must not pass for a difference. */
async function withNoiseMasked(
  contenders: Pair<Contender>,
  { outcomes }: Judgement,
): Promise<Pair<Contender> | undefined> {
  const trial = outcomes.find(({ result }) => result === "differ")?.trial;
  if (!trial) return undefined;
  const found = await Promise.all(
    SIDES.map(
      (side) =>
        !contenders[side].recipe.noisy && contenders[side].session.isNoisy(contenders[side].recipe, trial.inputs[side]),
    ),
  );
  if (!found.includes(true)) return undefined;
  return mapPair(contenders, ({ session, recipe }, side) => ({
    session,
    recipe: { ...recipe, noisy: recipe.noisy || found[side] },
  }));
}
