import { wordsOf } from "../../analysis/arguments/names.js";
import type { Given, Parameter, Place } from "../../analysis/arguments/signature.js";
import { unique } from "../../base/unique.js";
import type { Entry, Slot } from "../entry.js";
import type { Answer } from "../scripts/answers.js";
import { extensionOf } from "./extensions.js";
import { splitRequest } from "./json-request.js";
import { meaningOf } from "./meaning.js";

const MAX_EXAMPLES = 6;
const MAX_CALLS = 24;
const MAX_SHAPES = 8;

/** Turns merged parameters into named slots, and the documented calls into examples. */
export function finishSlots(
  parameters: Parameter[],
  calls: Given[],
  answers: Answer[] = [],
): Pick<Entry, "slots" | "examples" | "shapes" | "answers"> {
  const request = splitRequest(parameters, calls);
  const slotOf = new Map<Parameter, Slot>();
  const taken = new Set<string>();
  for (const parameter of request.parameters) slotOf.set(parameter, toSlot(parameter, uniqueName(parameter, taken)));
  const slots = [...slotOf.values()];
  settleSelectors(slots);

  const examples: Record<string, string>[] = [];
  const shapes: string[][] = [];
  for (const call of request.calls) {
    const given = [...call].flatMap(([parameter, value]) => {
      const slot = slotOf.get(parameter);
      return slot ? [{ slot, value: slot.role === "switch" ? "on" : value }] : [];
    });
    const shape = slots.filter((slot) => slot.required || given.some((one) => one.slot === slot));
    if (shape.some((slot) => !slot.required)) shapes.push(shape.map((slot) => slot.name));
    // A call is still complete without the options for which it shows only a placeholder.
    const literal = given.filter(({ value }) => value !== undefined);
    const isWhole = literal.length === given.length;
    const hasValue = literal.some(({ slot }) => slot.role !== "switch");
    const isMissing = ([parameter, slot]: [Parameter, Slot]) =>
      !literal.some((one) => one.slot === slot) &&
      (slot.required ? !isWhole || !hasValue || !!parameter.declared : call.has(parameter) && !hasValue);
    if (literal.length === 0 || [...slotOf].some(isMissing)) continue;
    examples.push(
      Object.fromEntries(
        literal.map(({ slot, value = "" }) => [slot.name, slot.role === "output" ? fileName(value) : value]),
      ),
    );
  }
  const typed = answers.map((parts) =>
    parts.map((part) => (typeof part === "string" ? part : `{{${slotOf.get(part)?.name}}}`)).join(""),
  );
  return {
    slots,
    examples: unique(examples).slice(0, MAX_CALLS),
    ...(shapes.length > 0 && { shapes: unique(shapes).slice(0, MAX_SHAPES) }),
    ...(typed.length > 0 && { answers: typed }),
  };
}

const fileName = (path: string) => path.split("/").findLast((part) => /\w/.test(part)) ?? (path === "-" ? path : "out");

function toSlot(parameter: Parameter, name: string): Slot {
  const { place, variadic, repeated, joined, choices, before } = parameter;
  const slot: Slot = { name, place, ...meaningOf(parameter), required: parameter.required ?? false, examples: [] };
  if (slot.role !== "output") {
    slot.examples = (parameter.wholeExamples ?? parameter.examples).slice(0, MAX_EXAMPLES);
  }
  // Code that opens its argument if it can may be shown with the text itself.
  if (
    slot.role === "path" &&
    slot.examples.some((word) => /\S \S+ \S/.test(word) && !/\/|\.\w+$/.test(word) && !variadic)
  )
    slot.role = "either";
  // A script may read "$@" and still want its list as the one quoted word that its instructions show.
  const isOneWord = parameter.examples.some((word) => /\s/.test(word) && slot.examples.includes(word));
  const spellings = parameter.spellings.filter((spelling) => place.at === "flag" && spelling !== place.flag);
  return {
    ...slot,
    ...(variadic && !isOneWord && { variadic }),
    ...(repeated && { repeated }),
    ...(joined && slot.role !== "switch" && { joined }),
    ...(choices && { choices }),
    ...(parameter.default !== undefined && { default: parameter.default }),
    ...(spellings.length > 0 && { spellings }),
    ...(before && { before }),
  };
}

export function slotName(text: string): string {
  const extension = extensionOf(text);
  const stem = extension ? (text.slice(0, -extension.length).split("/").at(-1) ?? "") : text;
  return wordsOf(stem).slice(0, 5).join("-");
}

function uniqueName({ place, names, spellings }: Parameter, taken: Set<string>): string {
  const candidates = [ownName(place), ...spellings.filter((spelling) => spelling.length > 2), ...names, ...spellings];
  const base = place.at === "stdin" ? "stdin" : (candidates.map(slotName).find(Boolean) ?? "arg");
  let name = base;
  for (let count = 2; taken.has(name); count++) name = `${base}-${count}`;
  taken.add(name);
  return name;
}

function ownName(place: Place): string {
  if (place.at === "env") return place.variable;
  return place.at === "field" ? place.key : "";
}

/** A "key" or "pattern" selects only when there is data to select from. */
function settleSelectors(slots: Slot[]): void {
  const hasData = slots.some(
    ({ role, place, kinds }) => role === "path" || role === "either" || place.at === "stdin" || kinds[0] === "json",
  );
  for (const slot of slots) {
    if (slot.role !== "selector" || hasData) continue;
    const kind = slot.kinds.find((one) => one === "regex" || one === "glob") ?? "identifier";
    Object.assign(slot, { role: "value", kinds: [kind] });
  }
}
