import { programOf } from "../../syntax/shell-tree.js";
import { isIncidental } from "../../trace/steps/kind.js";
import { stepsOfEffect } from "../../trace/steps.js";
import type { Instructions } from "../instructions/markdown.js";
import { NUMBERED } from "./procedures.js";
import { type RunbookStep, reachesOut } from "./steps.js";

/** With this many more numbered steps than commands, a procedure is carried out by its reader. */
const STEPS_IN_PROSE = 3;
/** With more commands than this, a guide is about its commands. */
const FEW_COMMANDS = 3;

/**
 * Tells the commands that only fetch what the prose then works on. Two skills may both start by reading a ticket, and
 * do quite different things with it.
 */
export function isContextIn(
  { prose, numberedItems }: Instructions,
  commands: number,
): (group: RunbookStep[]) => boolean {
  const isTold =
    commands <= FEW_COMMANDS &&
    numberedItems + prose.filter((text) => NUMBERED.test(text)).length >= commands + STEPS_IN_PROSE;
  return (group) => {
    const actions = group.filter((step) => !step.isPreamble);
    const isNumbered = ({ fence }: RunbookStep) =>
      fence.list !== undefined || fence.headings.some((one) => NUMBERED.test(one));
    const isOneOfSteps = isTold && actions.length === 1 && actions.every(isNumbered);
    return (isOneOfSteps || actions.every(({ fence }) => fence.isRunOnLoad)) && !actions.some(changesSomething);
  };
}

function changesSomething(step: RunbookStep): boolean {
  return step.commands.some((argv) => {
    const isOutward = argv[0] === "git" || reachesOut({ ...step, programs: [programOf(argv) ?? "true"] });
    const made = isOutward ? stepsOfEffect({ type: "command", argv, stdin: "" }) : [];
    return made.some((one) => one.kind === "write" && !isIncidental(one));
  });
}
