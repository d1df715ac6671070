import { CHORES, type RunbookStep } from "./steps.js";

/** A command that is to be run only in some cases is no step of the procedure around it. */
const CONDITION = /\b(if|unless|otherwise|instead|optional(ly)?|alternatively|in case|e\.g|for example)\b[^.]*$/i;

const isTemplate = ({ text }: RunbookStep) => /\{\{|\$ARGUMENTS\b/.test(text);

/**
 * The steps of fences and of inline code, in the order of the document. Commands in running text are mostly asides.
 * They count when they are written to be filled in, or are items of a list whose other items have fences.
 */
export function withInlineSteps(fenced: RunbookStep[][], inline: RunbookStep[][]): RunbookStep[][] {
  const inFences = fenced.flat();
  if (inFences.length === 0) return inline.flat().some(isTemplate) ? inline : [];
  const lists = new Set(inFences.map(({ fence }) => fence.list));
  const programs = new Set(inFences.flatMap((step) => step.programs));
  const isStep = (step: RunbookStep) => {
    const { list, lead, text } = step.fence;
    const isMention = inFences.some((other) => other.text.startsWith(step.text));
    if (
      isMention ||
      step.programs.every((one) => CHORES.test(one)) ||
      CONDITION.test(lead.slice(0, Math.max(0, lead.indexOf(text))))
    )
      return false;
    return (
      isTemplate(step) || (list !== undefined && (lists.has(list) || step.programs.some((one) => programs.has(one))))
    );
  };
  const placeOf = ([step]: RunbookStep[]) => step?.fence.at ?? 0;
  return [...fenced, ...inline.map((steps) => steps.filter(isStep))].sort((a, b) => placeOf(a) - placeOf(b));
}
