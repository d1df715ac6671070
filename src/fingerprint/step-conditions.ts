import { type Expectation, factsOf } from "../replies/expectation.js";
import type { ReplyShape } from "../replies/shape.js";

/** What one skill's code holds a part of an answer against. */
interface Condition {
  limits: number[];
  values: string[];
  isInList: boolean;
}

const HTTP_STATUS = /(^|_)(status|code)/i;

/**
 * The limits and values that the first skill holds an answer against and the second does not, by field.
 * A made-up answer takes one branch, so two skills can make the same steps on it and still part on a real one.
 */
export function ownConditions(mine: ReplyShape, theirs: ReplyShape): [field: string, against: string][] {
  const others = conditionsOf(theirs);
  return [...conditionsOf(mine)].flatMap(([field, { limits, values, isInList }]) => {
    const other = others.get(field) ?? { limits: [], values: [] as string[] };
    // "More than 9" is "at least 10".
    const ownLimits = limits.filter((limit) => !other.limits.some((known) => isSameLimit(limit, known)));
    const ownValues = values.filter((value) => !other.values.includes(value));
    // Outside a filter, one more value is most often an error that is handled.
    const selects = other.values.length > 0 && (isInList || ownValues.length === values.length);
    const own = [...ownLimits, ...(selects ? ownValues : [])];
    return own.length ? [[field, own.join(", ")]] : [];
  });
}

function isSameLimit(a: number, b: number): boolean {
  return a === b || (Number.isInteger(a) && Math.abs(a - b) === 1);
}

function conditionsOf({ json = {}, outputs }: ReplyShape): Map<string, Condition> {
  const found = new Map<string, Condition>();
  const visit = (expectation: Expectation, field: string, isInList: boolean) => {
    const known = found.get(field) ?? { limits: [], values: [], isInList };
    const limits = HTTP_STATUS.test(field) ? [] : factsOf(expectation, ">").map(Number);
    const values = factsOf(expectation, "=").filter((value) => /^"(?!null"|\d+").+"$/.test(value));
    found.set(field, {
      limits: [...new Set([...known.limits, ...limits.filter((limit) => limit !== 0 && limit !== 1)])],
      values: [...new Set([...known.values, ...values])],
      isInList: isInList || known.isInList,
    });
    for (const [step, inner = {}] of Object.entries(expectation.steps ?? {}))
      visit(inner, step.startsWith(".") ? step.slice(1) : field, isInList || step === "[]");
  };
  visit(json, "output", false);
  // What curl prints as plain text to be compared is the status of its reply.
  for (const [command, output] of Object.entries(outputs))
    visit(output, command.startsWith("curl") ? "status" : "output", false);
  return found;
}
