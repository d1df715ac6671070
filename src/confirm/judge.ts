import { alignSteps } from "../fingerprint/align.js";
import { isPlainlyIdle } from "../observe/idle.js";
import { allData, probeOf } from "../observe/recipe.js";
import { didWork, type Sample } from "../observe/session.js";
import { judgeSteps, stepDifferences } from "./judge-steps.js";
import { judgeValues } from "./judge-values.js";
import type { Extra, Judgement, Outcome } from "./judgement.js";
import { otherSide, type Pair, SIDES } from "./pair.js";
import type { Contender, Trial } from "./wiring.js";

/** A shorter text with no number in it may be no more than "nothing found". */
const SHORTEST_WORDY_RESULT = 60;

/** Gives every trial an outcome: by steps where both entries make any, else by results. */
export function judge(contenders: Pair<Contender>, trials: Trial[]): Judgement {
  const worked = trials.filter((trial) => trial.samples.every(didWork));
  const acts = SIDES.every((side) => worked.some((trial) => trial.samples[side].steps.length));
  const judgement = acts ? judgeSteps(contenders, worked) : withExtraSteps(judgeValues(contenders, worked));
  const judged = new Map(judgement.outcomes.map((outcome) => [outcome.trial, outcome]));
  const formats = new Map<string, Extra>();
  const knownFormats = new Set(worked.flatMap((trial) => formatsOf(contenders, trial)));
  for (const trial of trials) {
    const side = failingSide(contenders, trial);
    if (side === undefined) continue;
    // A tool for PNG files is not meant to take a JPEG: the one that does can do more.
    const format = formatsOf(contenders, trial).find((extension) => !knownFormats.has(extension));
    const { failure } = trial.samples[side];
    const text = failure ? `fails: ${failure.detail}` : "gives nothing";
    if (format) formats.set(format, { side: otherSide(side), text: `takes ${format} input`, trial });
    else judged.set(trial, { trial, result: "differ", differences: [{ side, text }] });
  }
  return {
    ...judgement,
    outcomes: trials.map((trial) => judged.get(trial) ?? { trial, result: "no-evidence", differences: [] }),
    extras: [...judgement.extras, ...formats.values()],
  };
}

/** One result, but one side also calls something. */
function withExtraSteps(judgement: Judgement): Judgement {
  const outcomes = judgement.outcomes.map((outcome): Outcome => {
    const steps = stepDifferences(alignSteps(outcome.trial.samples[0].steps, outcome.trial.samples[1].steps));
    return steps.length ? { ...outcome, result: "differ", differences: [...outcome.differences, ...steps] } : outcome;
  });
  return { ...judgement, outcomes };
}

/** The side that did nothing with an input that it is meant to take, while the other did its work. */
function failingSide(contenders: Pair<Contender>, trial: Trial): 0 | 1 | undefined {
  return SIDES.find((side) => {
    const sample = trial.samples[side];
    const hasFailed = !didWork(sample) && sample.failure?.cause !== "limit";
    return hasFailed && hasResult(trial.samples[otherSide(side)]) && isMeantFor(contenders[side], trial, side);
  });
}

function hasResult(sample: Sample): boolean {
  const text = sample.content.join("");
  const isTelling = text.length > SHORTEST_WORDY_RESULT || /[1-9]/.test(text) || sample.observation.removed.length > 0;
  return sample.steps.length > 0 || (isTelling && !isPlainlyIdle(sample));
}

function isMeantFor({ recipe }: Contender, { inputs, origin, samples }: Trial, side: 0 | 1): boolean {
  return Object.entries(inputs[side].values).every(([name, datum]) => {
    const slot = recipe.entry.slots.find((candidate) => candidate.name === name);
    // A changed probe may be malformed, so only a quiet miss counts.
    if ("kind" in datum && datum.change && origin === "guess") return !samples[side].failure;
    // A slot for whole numbers is right to refuse a fraction.
    if ("kind" in datum) return !(datum.kind === "number" && slot?.kinds[0] === "count");
    // A skill that refuses its own example needs something that is not here, such as a file that it names.
    return !datum.guessed && !(origin === "example" && slot?.examples.includes(datum.literal));
  });
}

function formatsOf([{ session }]: Pair<Contender>, { inputs }: Trial): string[] {
  return allData(inputs[0]).flatMap((datum) => probeOf(session.bench.probes, datum)?.extension ?? []);
}
