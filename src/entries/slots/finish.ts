import type { Entry, Place, Slot } from "../entry.js";
import { type Parameter, parameterAt } from "../signature.js";
import { meaningOf } from "./meaning.js";
import { extensionOf, wordsOf } from "./vocabulary.js";

const MAX_EXAMPLES = 6;
const MAX_SHAPES = 8;

/** One documented call: the parameters that it gives, each with its literal value if it shows one. */
export type Given = Map<Parameter, string | undefined>;

/** Turns merged parameters into named slots, and the documented calls into examples. */
export function finishSlots(parameters: Parameter[], calls: Given[]): Pick<Entry, "slots" | "examples" | "shapes"> {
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
    const missing = slots.filter((slot) => slot.required && !given.some((one) => one.slot === slot));
    const shape = slots.filter((slot) => slot.required || given.some((one) => one.slot === slot));
    if (shape.some((slot) => !slot.required)) shapes.push(shape.map((slot) => slot.name));
    if (missing.length > 0 || given.some(({ slot, value }) => value === undefined || namesFile(slot, value))) continue;
    const values = given.map(({ slot, value = "" }) => [slot.name, slot.role === "output" ? fileName(value) : value]);
    if (values.length > 0) examples.push(Object.fromEntries(values));
  }
  return {
    slots,
    examples: distinct(examples).slice(0, MAX_EXAMPLES),
    ...(shapes.length > 0 && { shapes: distinct(shapes).slice(0, MAX_SHAPES) }),
  };
}

/** A documented file name is no example: the file does not exist. */
function namesFile(slot: Slot, value: string): boolean {
  return slot.role === "path" || (slot.role === "either" && (!!extensionOf(value) || /^[.~]*\//.test(value)));
}

const fileName = (path: string) => path.split("/").findLast((part) => /\w/.test(part)) ?? "out";
const distinct = <T>(items: T[]) => [...new Map(items.map((item) => [JSON.stringify(item), item])).values()];

function toSlot(parameter: Parameter, name: string): Slot {
  const { place, variadic, repeated, joined, choices, before } = parameter;
  const slot: Slot = { name, place, ...meaningOf(parameter), required: parameter.required ?? false, examples: [] };
  if (slot.role !== "output") {
    slot.examples = (parameter.wholeExamples ?? parameter.examples).slice(0, MAX_EXAMPLES);
  }
  const spellings = parameter.spellings.filter((spelling) => place.at === "flag" && spelling !== place.flag);
  return {
    ...slot,
    ...(variadic && { variadic }),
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
  const own = place.at === "env" ? place.variable : place.at === "field" ? place.key : "";
  const candidates = [own, ...spellings.filter((spelling) => spelling.length > 2), ...names, ...spellings];
  const base = place.at === "stdin" ? "stdin" : (candidates.map(slotName).find(Boolean) ?? "arg");
  let name = base;
  for (let count = 2; taken.has(name); count++) name = `${base}-${count}`;
  taken.add(name);
  return name;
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

/** A script whose one input is a JSON request takes its fields as inputs, so that it can be compared with any other. */
function splitRequest(parameters: Parameter[], calls: Given[]): { parameters: Parameter[]; calls: Given[] } {
  const valued = parameters.filter((parameter) => parameter.takesValue !== false);
  // A request with a default, such as "{}", is optional only to the parser.
  const inputs = valued.length === 1 ? valued : valued.filter((parameter) => parameter.required);
  const [carrier] = inputs;
  if (!carrier || inputs.length > 1 || carrier.place.at === "placeholder") return { parameters, calls };
  const requests = carrier.examples.flatMap((example) => requestIn(example, carrier) ?? []);
  if (requests.length === 0) return { parameters, calls };

  const fields = new Map<string, Parameter>();
  for (const request of requests) {
    for (const [key, value] of Object.entries(request)) {
      const json = typeof value === "string" ? "string" : typeof value === "boolean" ? "boolean" : "number";
      const place: Place = { at: "field", key, carrier: carrier.place, json };
      const field = fields.get(key) ?? parameterAt(place, { names: [key], takesValue: json !== "boolean" });
      field.required = json !== "boolean" && requests.every((other) => key in other);
      if (json === "number")
        field.hints.push({ role: "value", kinds: Number.isInteger(value) ? ["count"] : ["number"] });
      const text = String(value);
      if (json !== "boolean" && !isBlank(text) && !field.examples.includes(text)) field.examples.push(text);
      fields.set(key, field);
    }
  }
  const splitCall = (call: Given): Given => {
    const [request = {}] = requestIn(call.get(carrier) ?? "", carrier) ?? [];
    const values = [...fields]
      .filter(([key]) => key in request && request[key] !== false)
      .map(([key, field]) => [field, isBlank(String(request[key])) ? undefined : String(request[key])] as const);
    return new Map([...call, ...values]);
  };
  return {
    parameters: parameters.flatMap((parameter) => (parameter === carrier ? [...fields.values()] : [parameter])),
    calls: calls.map(splitCall),
  };
}

const isBlank = (text: string) => /^(<.*>|\{.*\}|\.{3}|)$/.test(text);

/** A flat object whose keys the code reads by name. Any other JSON is data. */
function requestIn(example: string, carrier: Parameter): [Record<string, unknown>] | undefined {
  if (!example.trimStart().startsWith("{")) return undefined;
  try {
    const request: Record<string, unknown> = JSON.parse(example);
    const isFlat = Object.values(request).every((value) => typeof value !== "object");
    return isFlat && Object.keys(request).some((key) => carrier.fields?.includes(key)) ? [request] : undefined;
  } catch {
    return undefined;
  }
}
