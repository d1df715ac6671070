import { compareText } from "../../base/order.js";

/**
 * ".key" is a field, "[]" an item of a list, "*" the value under any key, "json" what a string parses to, and
 * "pick key" the field that a command is told to print alone.
 */
export type Access = `.${string}` | "[]" | "*" | "json" | `pick ${string}`;

/**
 * What code takes a value to be. "sized" has a length, "inlined" is put into a string, "tested" is taken as true or
 * false, "captured" is output that goes to the code and not to the user,
 * "index 4" is a list of five or more, "= 0" is compared with
 * that JSON literal, "> 3" is ranked against that number, "has x" is searched for that key or text, and "split :"
 * is cut up at that sign.
 */
export type Fact =
  | "number"
  | "text"
  | "list"
  | "object"
  | "sized"
  | "inlined"
  | "tested"
  | "captured"
  | "base64"
  | `index ${number}`
  | `= ${string}`
  | `> ${number}`
  | `has ${string}`
  | `split ${string}`;

/** What code asks of one value. Both parts are sorted, and left out when empty. */
export interface Expectation {
  facts?: Fact[];
  steps?: { [step in Access]?: Expectation };
}

/** What a skill's code asks of all that it is answered. */
export interface Expectations {
  /** Of every reply that it parses as JSON. Absent when it parses none. */
  json?: Expectation;
  /** Of the JSON from one endpoint, by the last fixed piece of its path. */
  routes: Record<string, Expectation>;
  /** Of a command's output, by the command's name and first fixed words. */
  outputs: Record<string, Expectation>;
}

export function makeExpectation(facts: Iterable<Fact>, steps: [Access, Expectation][]): Expectation {
  const sorted = [...new Set(facts)].sort(compareText);
  return {
    ...(sorted.length > 0 && { facts: sorted }),
    ...(steps.length > 0 && { steps: Object.fromEntries(steps.toSorted(([a], [b]) => compareText(a, b))) }),
  };
}

export function mergeExpectations(a: Expectation = {}, b: Expectation = {}): Expectation {
  const steps = Object.keys({ ...a.steps, ...b.steps }) as Access[];
  return makeExpectation(
    [...(a.facts ?? []), ...(b.facts ?? [])],
    steps.map((step) => [step, mergeExpectations(a.steps?.[step], b.steps?.[step])]),
  );
}

/** What follows the given word in each fact that starts with it. */
export function factsOf({ facts = [] }: Expectation, word: "index" | "=" | ">" | "has" | "split"): string[] {
  return facts.filter((fact) => fact.startsWith(`${word} `)).map((fact) => fact.slice(word.length + 1));
}

/** The literals that it is compared with. */
export function literalsOf(expectation: Expectation): (string | number | boolean | null)[] {
  return factsOf(expectation, "=").map((literal) => JSON.parse(literal));
}

export function fieldsOf({ steps = {} }: Expectation): string[] {
  return Object.keys(steps).flatMap((step) => (step.startsWith(".") ? step.slice(1) : []));
}
