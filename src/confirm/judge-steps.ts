import { listSome } from "../base/wording.js";
import { type Alignment, alignSteps } from "../fingerprint/align.js";
import { roughly } from "../fingerprint/fingerprint.js";
import { ownConditions } from "../fingerprint/step-conditions.js";
import { diffSteps } from "../fingerprint/step-diff.js";
import { swappedSteps } from "../fingerprint/step-order.js";
import { NOISE } from "../normalise/noise.js";
import { UNSEEN } from "../normalise/steps/files.js";
import type { Step, Word } from "../normalise/steps.js";
import { describeStep } from "../normalise/steps.js";
import { termsOf, tokenize } from "../normalise/tokens.js";
import type { Sample } from "../observe/session.js";
import { type Extra, type Judgement, type Outcome, resultFor, share, withResult } from "./judgement.js";
import { otherSide, type Pair, SIDES } from "./pair.js";
import type { Difference } from "./relation.js";
import type { Contender, Trial } from "./wiring.js";

const LONGEST_VALUE = 80;

/** Judges entries that call commands or services by those calls. */
export function judgeSteps(contenders: Pair<Contender>, trials: Trial[]): Judgement {
  const aligned = trials.map((trial) => {
    const steps = [sharedSteps(trial, 0), sharedSteps(trial, 1)] as const;
    return { trial, steps, alignment: alignSteps(...steps) };
  });
  const outcomes = aligned.map(({ trial, steps, alignment }): Outcome => {
    // A side that stopped on a made-up reply might have gone on to make the other's steps.
    const stopped = trial.samples.map(({ failure, steps }) => Boolean(failure && steps.length));
    const differences = [...stepDifferences(alignment, stopped), ...orderDifferences(alignment, ...steps)];
    const isEqual = !differences.length && alignment.only.every((steps) => !steps.length) && alignment.same.length > 0;
    return {
      trial,
      differences,
      likeness: alignment.score,
      result: resultFor(differences, isEqual),
    };
  });
  const ordinary = aligned.filter(({ trial }) => trial.origin === "plain");
  const onlyReads = trials.every(({ samples }) =>
    samples.every(({ steps }) => steps.every((step) => step.kind === "read")),
  );
  // One that asks, and then filters the made-up answer down to nothing, has not shown what it does with a real one.
  const isShown = ({ content }: Sample) => !onlyReads || content.length > 0;
  const isSameCode = contenders[0].recipe.entry.codeHash === contenders[1].recipe.entry.codeHash;
  const isSeen = ({ steps }: Sample) => isSameCode || steps.every(({ program }) => program !== UNSEEN);
  const isFinished = (sample: Sample) => !sample.failure && isShown(sample) && isSeen(sample);
  const finished = withResult(outcomes, "agree")
    .map(({ trial }) => trial)
    .filter(({ samples }) => samples.every(isFinished));
  return {
    related: share(ordinary.length ? ordinary : aligned, ({ alignment }) => alignment.related) >= 0.5,
    outcomes,
    extras: [...(onlyReads ? extraAnswers(contenders, finished) : []), ...extraConditions(contenders)],
    level: "effects",
    unfinished: !finished.length,
  };
}

/** A field that only passes on an argument which the other side does not have is an ability, not a disagreement. */
function sharedSteps({ samples }: Trial, side: 0 | 1): Step[] {
  const [mine, theirs] = [samples[side], samples[otherSide(side)]];
  const isOwn = ({ text, flag }: Word) =>
    flag !== undefined &&
    mine.given.scalars.includes(text) &&
    !theirs.given.scalars.includes(text) &&
    !theirs.steps.some(({ flags }) => flags.includes(flag));
  return mine.steps.map((step) => {
    const own = step.words.filter(
      (word) => isOwn(word) && !theirs.steps.some(({ words }) => words.some(({ text }) => text === word.text)),
    );
    return {
      ...step,
      words: step.words.filter((word) => !own.includes(word)),
      flags: step.flags.filter((flag) => !own.some((word) => word.flag === flag)),
    };
  });
}

export function stepDifferences({ near, only }: Alignment, stopped: boolean[] = []): Difference[] {
  const whole = SIDES.flatMap((side) =>
    stopped[otherSide(side)] ? [] : only[side].map((step) => ({ side, text: describeStep(step) })),
  );
  return [...whole, ...near.flatMap(([a, b]) => nearDifferences(a, b))];
}

function orderDifferences({ same, near }: Alignment, first: Step[], second: Step[]): Difference[] {
  const [earlier, later] = swappedSteps([...same, ...near], first, second) ?? [];
  return earlier && later ? [{ side: 0, text: `${describeStep(earlier)}, before: ${later.shown}` }] : [];
}

function nearDifferences(first: Step, second: Step): Difference[] {
  const { wordsA, wordsB, flagsA, flagsB } = diffSteps(first, second);
  const differences = SIDES.flatMap((side) => {
    const [step, words, flags, others] = side ? [second, wordsB, flagsB, wordsA] : [first, wordsA, flagsA, wordsB];
    const parts = [
      ...flags.filter((flag) => !words.some((word) => word.flag === flag)),
      ...words.map(({ flag, text }) => {
        const value = excerpt(text, others.find((other) => other.flag === flag)?.text);
        return flag ? `${flag}${step.request ? "=" : " "}${value}` : value;
      }),
    ];
    const verbs = step.words.filter((word) => !word.flag && !words.includes(word)).map((word) => word.text);
    const target = step.request ? [step.program, ...verbs].join("/") : [step.program, ...verbs.slice(0, 2)].join(" ");
    return parts.length ? [{ side, text: `passes ${listSome(parts)} to ${target.slice(0, 100)}` }] : [];
  });
  return differences.length ? differences : [{ side: 1, text: `orders the arguments as: ${second.shown}` }];
}

/** A long value, such as a query or a manifest, from just before where it parts from the other side's. */
function excerpt(text: string, other = ""): string {
  let shared = 0;
  while (shared < other.length && text[shared] === other[shared]) shared++;
  const from = text.length > LONGEST_VALUE ? Math.max(0, shared - LONGEST_VALUE / 4) : 0;
  return (from ? "…" : "") + text.slice(from, from + LONGEST_VALUE).replace(/\s+/g, " ");
}

function extraConditions(contenders: Pair<Contender>): Extra[] {
  const shapeOf = (side: 0 | 1) => contenders[side].session.subject.shape;
  return SIDES.flatMap((side) =>
    ownConditions(shapeOf(side), shapeOf(otherSide(side))).map(([field, against]) => ({
      side,
      text: `compares the ${field} that it gets back with ${against}`,
    })),
  );
}

/** Two skills that only ask do the same job when they also pass on the same parts of the answer. */
function extraAnswers(contenders: Pair<Contender>, trials: Trial[]): Extra[] {
  return SIDES.flatMap((side) => {
    const { isOwnWord } = contenders[side].session.subject;
    const surplus = trials.map((trial) => {
      const theirs = new Set([
        ...factsOf(trial.samples[otherSide(side)]),
        ...trial.samples[side].given.texts.flatMap(termsOf),
      ]);
      const facts = factsOf(trial.samples[side]).filter(
        (fact) => !theirs.has(fact) && !(/\p{L}/u.test(fact) && isOwnWord(fact)),
      );
      return { trial, facts: [...new Set(facts)] };
    });
    const [shown] = surplus.filter(({ facts }) => facts.length);
    if (!shown || share(surplus, ({ facts }) => facts.length) < 0.5) return [];
    return [{ side, trial: shown.trial, text: `reports more of the answer: ${listSome(shown.facts)}` }];
  });
}

function factsOf({ content }: Sample): string[] {
  return content.flatMap(tokenize).flatMap((token) => {
    if (token.text.includes(NOISE)) return [];
    // Small whole numbers are ranks and counts of lines.
    if (token.number !== undefined) return Number.isInteger(token.number) && token.number <= 20 ? [] : [roughly(token)];
    return termsOf(token.text).filter((term) => term.length > 2);
  });
}
