import { resultFiles } from "../normalise/content.js";
import { idleAmong } from "../observe/idle.js";
import { extraOptions } from "./extra-options.js";
import { findOptions, findWiring } from "./find-wiring.js";
import { judge } from "./judge.js";
import { surfaces } from "./judge-whole.js";
import type { Judgement, Outcome } from "./judgement.js";
import { isPlainAndTelling, share, withResult } from "./judgement.js";
import { mutations } from "./mutations.js";
import { mapPair, type Pair, SIDES } from "./pair.js";
import { allProposals, firstProposals, type Proposal, runTrials } from "./trials.js";
import type { Contender, Trial, Wire, Wiring } from "./wiring.js";

/** Reaches the leading edges of a kind. */
const FIRST_BATCH = 28;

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
  const trials = await runTrials(contenders, firstProposals(contenders, wiring));
  const opening = judge(contenders, trials);
  if (!isPromising(opening, trials)) return undefined;
  const options = await findOptions(contenders, wiring);
  const judgement = await judgeUntilSettled(contenders, allProposals(contenders, wiring, options.shared, opening));
  if (!judgement.related) return undefined;
  const quieter = await withNoiseMasked(contenders, judgement);
  if (quieter) return linkEntries(quieter, prelude);
  const link = { ...judgement, contenders, wiring, options: options.shared };
  // Drift comes before every other verdict, so nothing more could change it.
  if (withResult(judgement.outcomes, "differ").length) return link;
  const extras = [...judgement.extras, ...(await extraOptions(contenders, wiring, options))];
  const further = [
    ...(await mutantCalls(contenders, judgement)),
    ...(await secondCalls(contenders, wiring, judgement)),
  ];
  return { ...link, outcomes: [...judgement.outcomes, ...further], extras };
}

/** Runs the proposals in batches that double, and stops once the two are shown to be siblings that differ. */
async function judgeUntilSettled(contenders: Pair<Contender>, proposals: Proposal[]): Promise<Judgement> {
  const trials: Trial[] = [];
  for (let end = FIRST_BATCH; ; end *= 2) {
    trials.push(...(await runTrials(contenders, proposals.slice(0, end), trials)));
    const judgement = judge(contenders, trials);
    if (end >= proposals.length || showsDrift(judgement)) return judgement;
  }
}

/** Whether more trials could show nothing else. */
function showsDrift({ related, outcomes, extras, level }: Judgement): boolean {
  const differing = withResult(outcomes, "differ");
  if (!related || !differing.length) return false;
  if (level === "effects") return true;
  // What is a field of its own, and whether mixed results make one job, takes many trials to tell.
  const plain = outcomes.filter(isPlainAndTelling);
  const isMutual = ({ differences }: Outcome) => new Set(differences.map(({ side }) => side)).size === 2;
  const isClear = !extras.length && share(plain, ({ result }) => result === "agree") >= 0.75;
  return isClear && (differing.length > 3 || differing.some(isMutual));
}

/** Judged among the earlier trials, which show what is a label, but with no say in whether the two do one job. */
async function mutantCalls(contenders: Pair<Contender>, judgement: Judgement): Promise<Outcome[]> {
  const earlier = judgement.outcomes.map(({ trial }) => trial);
  const mutants = await runTrials(contenders, mutations(contenders, judgement));
  if (!mutants.length) return [];
  const { outcomes } = judge(contenders, [...earlier, ...mutants]);
  // Had the mutants changed how the earlier results are read, that reading would be the fault.
  return withResult(outcomes.slice(0, earlier.length), "differ").length ? [] : outcomes.slice(earlier.length);
}

/** Whether a few trials leave room for one job. Where they gave neither side work, the edges are yet to tell. */
function isPromising({ related, outcomes, level }: Judgement, trials: Trial[]): boolean {
  const differing = withResult(outcomes, "differ");
  if (related || !differing.length || withResult(outcomes, "agree").length >= 2) return true;
  const idle = level === "content" ? idleAmong(trials) : undefined;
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
