import type { Step } from "../normalise/steps.js";
import { matchSteps, type StepMatch } from "./step-match.js";

export interface Alignment {
  same: [Step, Step][];
  near: [Step, Step][];
  /** The steps of each side that the other has no match for. */
  only: [Step[], Step[]];
  /** How many of those are the other's act on another target. */
  retargeted: number;
  /** From 0 to 1. */
  score: number;
  /** Whether the two do one job on one target. */
  related: boolean;
}

export function alignSteps(first: Step[], second: Step[]): Alignment {
  let [left, right] = [first, second];
  const take = (wanted: StepMatch) => {
    const pairs: [Step, Step][] = [];
    left = left.filter((step) => {
      const other = right.find((candidate) => matchSteps(step, candidate) === wanted);
      if (!other) return true;
      pairs.push([step, other]);
      right = right.filter((candidate) => candidate !== other);
      return false;
    });
    return pairs;
  };
  const [same, near] = [take("same"), take("near")];
  const only: Alignment["only"] = [left, right];
  const retargeted = take("retargeted");
  const matched = [...same, ...near];
  // A shared status check makes no relation: where anything is changed, only the changes count.
  const changes = [...first, ...second].some((step) => step.kind === "write");
  const isCore = (step: Step) => !changes || step.kind === "write";
  const core = matched.filter(([step]) => isCore(step));
  const sizes = [first, second].map((steps) => steps.filter(isCore).length);
  const carriesInput = (step: Step) => isCore(step) && step.words.some((word) => word.input);
  const inputGoesElsewhere =
    only.every((steps) => steps.some(carriesInput)) && !core.some(([step]) => carriesInput(step));
  const [smaller, larger] = [Math.min(...sizes), Math.max(...sizes)];
  const keepsTarget = core.length > retargeted.filter(([step]) => isCore(step)).length;
  const coversSmaller = core.length > smaller / 2 || (core.length > 1 && core.length === smaller / 2);
  const related = keepsTarget && coversSmaller && core.length >= larger / 3 && !inputGoesElsewhere;
  const score = (same.length + 0.7 * near.length + 0.2 * retargeted.length) / Math.max(1, first.length, second.length);
  return {
    same,
    near,
    only,
    retargeted: retargeted.length,
    score,
    related,
  };
}
