import { compare, hasArgument } from "./arguments.js";
import type { Findings } from "./findings.js";
import { storedAt } from "./home-files.js";
import { inside } from "./uses.js";
import {
  type Input,
  itemsOf,
  known,
  MAX_ITEMS,
  numberOf,
  type Test,
  textOf,
  textsOf,
  typedOf,
  type Value,
} from "./values.js";

/** Every operator but `and` and `or`, whose second operand is a branch. */
export function operate(found: Findings, operator: string, [left, right]: Value[]): Value {
  if (left?.is === "count" || right?.is === "count") return { is: "test", counts: true };
  switch (operator) {
    case "not":
      return negate(left);
    case "==":
    case "!=": {
      const [subject, other] = left?.is === "literal" ? [right, left] : [left, right];
      if (subject?.is === "cursor")
        return typeof subject.flag === "object" ? { is: "test", flag: subject.flag } : undefined;
      const text = other?.is === "literal" && other.value === null ? "" : textOf(other);
      const test = text === undefined ? undefined : compare(found, subject, [text]);
      return operator === "==" ? test : test?.missing?.[0];
    }
    case "in":
      if (right?.is === "stored" && textOf(left)) return storedAt(right, textOf(left) ?? "");
      if (right?.is === "arguments") return hasArgument(found, left);
      if (right?.is === "record" && !isTable(right)) return noteChoices(found, left, [...right.fields.keys()]);
      return compare(found, left, textsOf(itemsOf(right)));
    case "+":
      if (left?.is === "cursor") return { ...left, ahead: left.ahead + (numberOf(right) ?? 1) };
      if (left?.is === "list")
        return {
          is: "list",
          items: [...left.items, ...(right?.is === "list" ? right.items : [undefined])].slice(0, MAX_ITEMS),
        };
      return numberOf(left) !== undefined || numberOf(right) !== undefined
        ? undefined
        : concatenate(found, [left, right]);
    case "/":
      return textOf(right) !== undefined || right?.is === "template" ? inside(found, left, [right]) : undefined;
    default:
      return undefined;
  }
}

/** Whether a record maps words to code, as a table of subcommands does. */
export function isTable({ fields }: Extract<Value, { is: "record" }>): boolean {
  const isCode = (value: Value): boolean =>
    value?.is === "function" ||
    (value?.is === "list" && value.items.some((item) => item?.is === "function")) ||
    (value?.is === "record" && [...value.fields.values()].some((field) => field?.is === "function"));
  return [...fields.values()].some(isCode);
}

export function noteChoices(found: Findings, value: Value, choices: string[]): undefined {
  if (value?.is === "input" && !value.form && choices.length > 1) found.note(value, { compared: choices });
}

function negate(value: Value): Value {
  if (value?.is === "input") return { is: "test", missing: [value] };
  if (value?.is === "list")
    return { is: "test", missing: value.items.filter((item): item is Input => item?.is === "input") };
  return value?.is === "test" && value.counts ? value : undefined;
}

export function concatenate(found: Findings, values: Value[]): Value {
  const parts = values
    .flatMap((value) =>
      value?.is === "template"
        ? value.parts
        : [found.inputOf(value?.is === "word" && value.ahead === 0 && !value.cut ? undefined : value) ?? value],
    )
    .filter((part) => textOf(part) !== "");
  const [first, second] = parts;
  const texts = parts.map(typedOf);
  if (!texts.includes(undefined)) return known(texts.join("").slice(0, 4000));
  for (const part of parts) if (part?.is === "input") found.note(part, { takesValue: true });
  if (parts.length === 1) return first;
  if (first?.is === "input" && first.key.place.at !== "env" && /^\//.test(textOf(second) ?? ""))
    return inside(found, first, []);
  return { is: "template", parts: parts.slice(0, 40) };
}

/** What is true when either is. */
export function either(found: Findings, left: Test, right: Value): Value {
  if (right?.is !== "test") return left.command || left.flag ? undefined : left;
  if (typeof left.flag === "object" && typeof right.flag === "object") {
    const spellings = [...left.flag.key.spellings, ...right.flag.key.spellings];
    if (spellings.filter((spelling) => spelling.length > 2).length > 1 && new Set(spellings).size > 1) return left;
    return { is: "test", flag: found.sameFlag(left.flag, right.flag) };
  }
  return {
    is: "test",
    flag: left.flag ?? right.flag,
    counts: left.counts || right.counts,
    missing: [...(left.missing ?? []), ...(right.missing ?? [])],
  };
}
