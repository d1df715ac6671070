import { clip } from "../base/wording.js";
import { saysNo } from "../observe/checker.js";
import { type Judgement, type Outcome, resultFor, share, withResult } from "./judgement.js";
import { mapPair, SIDES } from "./pair.js";
import type { Trial } from "./wiring.js";

/** Of the inputs on which either gives an answer, so many must get it from both. */
const LEAST_AGREEMENT = 0.7;
const FEWEST_OF_EACH = 3;

/** For entries that answer yes or no, in any words. Any two agree on the commoner answer, so each is counted apart. */
export function judgeChecks(trials: Trial[]): Judgement {
  const outcomes = trials.map((trial): Outcome => {
    const [a, b] = mapPair(trial.samples, saysNo);
    const answers = SIDES.map((side) => ({
      side,
      text: `answers ${clip(JSON.stringify(trial.samples[side].content.join(" ").trim()), 70)}`,
    }));
    const differences = a === b ? [] : answers;
    return { trial, differences, result: resultFor(differences, true) };
  });
  const agreesOn = (isNo: boolean) => {
    const given = outcomes.filter(({ trial }) => trial.samples.some((sample) => saysNo(sample) === isNo));
    const isEnough = withResult(given, "agree").length >= FEWEST_OF_EACH;
    return isEnough && share(given, ({ result }) => result === "agree") >= LEAST_AGREEMENT;
  };
  return { related: agreesOn(true) && agreesOn(false), outcomes, extras: [], level: "content" };
}
