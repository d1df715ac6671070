import { alignSteps } from "../fingerprint/align.js";
import { resultFiles } from "../normalise/content.js";
import { isEcho } from "../observe/evidence.js";
import { allData, probeOf } from "../observe/recipe.js";
import { didWork } from "../observe/session.js";
import { extraOptions } from "./extra-options.js";
import { findOptions, findWiring } from "./find-wiring.js";
import { judgeSteps, stepDifferences } from "./judge-steps.js";
import { judgeValues } from "./judge-values.js";
import type { Extra, Judgement, Outcome } from "./judgement.js";
import { allProposals, firstProposals, runTrials } from "./trials.js";
import { type Contender, otherSide, type Pair, SIDES, type Trial, type Wire, type Wiring } from "./wiring.js";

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
  const first = judge(contenders, await runTrials(contenders, firstProposals(contenders, wiring)));
  const tally = (wanted: string) => first.outcomes.filter(({ result }) => result === wanted).length;
  if (!first.related && tally("agree") < 2 && tally("differ") > 0) return undefined;
  const options = await findOptions(contenders, wiring);
  const judgement = judge(contenders, await runTrials(contenders, allProposals(contenders, wiring, options.shared)));
  if (!judgement.related) return undefined;
  const quieter = await withNoiseMasked(contenders, judgement);
  if (quieter) return linkEntries(quieter, prelude);
  const extras = [...judgement.extras, ...(await extraOptions(contenders, wiring, options))];
  const outcomes = [...judgement.outcomes, ...(await secondCalls(contenders, wiring, judgement))];
  return { ...judgement, outcomes, extras, contenders, wiring, options: options.shared };
}

/** What keeps a record may treat one that is already there another way: add to it, replace it, back it up. */
async function secondCalls(
  contenders: Pair<Contender>,
  wiring: Wiring,
  { outcomes, level }: Judgement,
): Promise<Outcome[]> {
  const writes = outcomes[0]?.trial.samples.every(({ observation }) => resultFiles(observation).length);
  if (level === "effects" || wiring.prelude || !writes) return [];
  const twice = contenders.map(({ session, recipe }) => ({
    session,
    recipe: { ...recipe, prelude: recipe },
  })) as Pair<Contender>;
  const trials = await runTrials(twice, firstProposals(twice, { ...wiring, prelude: wiring }).slice(0, 3));
  const judged = judge(twice, trials).outcomes;
  return judged.every(({ result }) => result === "differ") ? judged : [];
}

export function judge(contenders: Pair<Contender>, trials: Trial[]): Judgement {
  const worked = trials.filter((trial) => trial.samples.every(didWork));
  const acts = SIDES.every((side) => worked.some((trial) => trial.samples[side].steps.length));
  const judgement = acts ? judgeSteps(contenders, worked) : withExtraSteps(judgeValues(contenders, worked));
  const judged = new Map(judgement.outcomes.map((outcome) => [outcome.trial, outcome]));
  const extras = [...judgement.extras];
  const outcomes = trials.map((trial) => {
    const outcome = judged.get(trial) ?? oneSided(contenders, trial);
    const format =
      !judged.has(trial) && outcome.result === "differ" ? unknownFormat(contenders, trial, worked) : undefined;
    if (!format) return outcome;
    if (!extras.some(({ text }) => text === format.text)) extras.push(format);
    return { trial, result: "no-evidence" as const, differences: [] };
  });
  return { ...judgement, outcomes, extras };
}

/** One result, but one side also calls something. */
function withExtraSteps(judgement: Judgement): Judgement {
  const outcomes = judgement.outcomes.map((outcome): Outcome => {
    const steps = stepDifferences(alignSteps(outcome.trial.samples[0].steps, outcome.trial.samples[1].steps));
    return steps.length ? { ...outcome, result: "differ", differences: [...outcome.differences, ...steps] } : outcome;
  });
  return { ...judgement, outcomes };
}

/** An input on which only one of the two does any work. */
function oneSided(contenders: Pair<Contender>, trial: Trial): Outcome {
  const side = didWork(trial.samples[0]) ? 1 : 0;
  const [idle, busy] = [trial.samples[side], trial.samples[otherSide(side)]];
  const hasResult =
    busy.steps.length > 0 ||
    (!busy.failure && !isEcho(busy) && /[1-9]/.test(busy.content.join(""))) ||
    busy.content.join("").length > 60;
  // A skill that refuses its own example needs something that is not here, such as a file that it names.
  const examples = contenders[side].recipe.entry.slots.flatMap((slot) => slot.examples);
  const isGuessRefused = allData(trial.inputs[side]).some(
    (datum) =>
      "literal" in datum && (datum.guessed || (trial.origin === "example" && examples.includes(datum.literal))),
  );
  const isMeant = Object.entries(trial.inputs[side].values).every(([name, datum]) => {
    const kinds = contenders[side].recipe.entry.slots.find((slot) => slot.name === name)?.kinds ?? [];
    // A slot for whole numbers is right to refuse a fraction.
    return !("kind" in datum && datum.kind === "number" && kinds[0] === "count");
  });
  if (!isMeant || didWork(idle) || !didWork(busy) || !hasResult || idle.failure?.cause === "limit" || isGuessRefused)
    return { trial, result: "no-evidence", differences: [] };
  const text = idle.failure ? `fails: ${idle.failure.detail}` : "gives nothing";
  return { trial, result: "differ", differences: [{ side, text }] };
}

/** A tool for PNG files is not meant to take a JPEG: the one that does can do more. */
function unknownFormat([{ session }]: Pair<Contender>, trial: Trial, worked: Trial[]): Extra | undefined {
  const formats = ({ inputs }: Trial) =>
    allData(inputs[0]).flatMap((datum) => probeOf(session.bench.probes, datum)?.extension ?? []);
  const known = new Set(worked.flatMap(formats));
  const format = formats(trial).find((extension) => !known.has(extension));
  return format ? { side: didWork(trial.samples[0]) ? 0 : 1, text: `takes ${format} input`, trial } : undefined;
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
  return contenders.map(({ session, recipe }, side) => ({
    session,
    recipe: { ...recipe, noisy: recipe.noisy || found[side] },
  })) as Pair<Contender>;
}
