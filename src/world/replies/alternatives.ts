import { type Expectation, factsOf, literalsOf } from "../../analysis/replies/expectation.js";
import { groupBy } from "../../base/group-by.js";
import { unique } from "../../base/unique.js";
import { outputOf } from "./answer/command.js";
import { formOf } from "./answer/json.js";
import { type Answer, isLeftOut, type Leaf, leafFor } from "./answer/leaf.js";
import { isPagingField } from "./answer/page.js";
import type { ReplyShape } from "./shape.js";

const UNRELATED = "unrelated";

/** One place where the code reads a value, and what the usual reply has there. */
interface Reading {
  field: string;
  expected: Expectation;
  usual: Leaf[];
}

/**
 * The answers that take the branches which the usual reply does not. Each field's most telling answer comes before any
 * field's second. Whether a list goes on is left to `secondPage`: an answer that it does would never end a loop.
 */
export function alternativeAnswers(shape: ReplyShape): Answer[] {
  return answersFor([
    ...readingsOf("", shape.json ?? {}, false),
    ...Object.entries(shape.outputs).flatMap(([command, expected]) => outputReadings(shape, command, expected)),
  ]);
}

/** The same for one document, where no field is about paging. */
export function alternativesIn(expected: Expectation): Answer[] {
  return answersFor(readingsOf("", expected, true));
}

function answersFor(readings: Reading[]): Answer[] {
  const answers = readings.flatMap((reading) => valuesFor(reading).map((value) => ({ field: reading.field, value })));
  return [...groupBy(unique(answers), ({ field }) => field).values()]
    .flatMap((ofField) => ofField.map((answer, rank) => ({ answer, rank })))
    .sort((a, b) => a.rank - b.rank)
    .map(({ answer }) => answer);
}

function readingsOf(field: string, expected: Expectation, isInList: boolean): Reading[] {
  if (!isInList && isPagingField(field) && !/total|count/i.test(field)) return [];
  const inner = Object.entries(expected.steps ?? {}).flatMap(([step, part = {}]) =>
    readingsOf(step.startsWith(".") ? step.slice(1) : step === "*" ? "amount" : field, part, isInList || step === "[]"),
  );
  const form = formOf({ key: field, expected }, { asksForMany: false });
  // To search an object is to ask for a key, and the usual reply has all but those that tell of errors.
  const keys = form === "object" ? factsOf(expected, "has").filter((key) => isLeftOut(key, {})) : [];
  const errors = keys.map((key) => ({ field: key, expected: {}, usual: [] }));
  if (field && isLeftOut(field, expected)) return [{ field, expected, usual: [] }];
  if (!field || form === "object") return [...errors, ...inner];
  const usual = (isInList ? [0, 1] : [0]).map((position) => leafFor(field, expected, {}, position));
  return [{ field, expected: form === "list" ? searchesOf(expected) : expected, usual }, ...inner];
}

function searchesOf({ facts }: Expectation): Expectation {
  return { facts: facts?.filter((fact) => fact.startsWith("has ")) };
}

function outputReadings(shape: ReplyShape, command: string, expected: Expectation): Reading[] {
  const picked = Object.entries(expected.steps ?? {}).flatMap(([step, part = {}]) =>
    step.startsWith("pick ") ? readingsOf(step.slice("pick ".length), part, false) : [],
  );
  if (expected.steps?.json) return picked;
  // What curl prints as plain text to be compared is the status of its reply.
  const [field, usual] = command.startsWith("curl") ? ["status", 200] : ["output", outputOf(shape, command.split(" "))];
  return [expected, expected.steps?.["[]"] ?? {}]
    .map((part): Reading => ({ field, expected: part, usual: [usual] }))
    .concat(picked);
}

function valuesFor({ field, expected, usual }: Reading): Leaf[] {
  const literals = literalsOf(expected);
  // Of a pattern such as `^(up|down)$`, each plain choice.
  const sought = factsOf(expected, "has")
    .flatMap((pattern) => pattern.replace(/^\^?\(?|\)?\$?$/g, "").split(/\\?\|/))
    .filter((word) => word && !/[\\[*+$]/.test(word));
  const isGiven = (value: Leaf) => usual.some((given) => String(given) === String(value));
  const isBoolean = [...literals, ...usual].some((value) => typeof value === "boolean");
  const hasWords = sought.length > 0 || literals.some((literal) => typeof literal === "string");
  return [
    ...literals,
    ...sought.filter((word) => !usual.some((given) => String(given).includes(word))),
    ...(isBoolean ? [true, false] : untrueValues(field, expected, usual)),
    ...factsOf(expected, ">").flatMap((limit) => around(Number(limit), Number(usual[0]))),
    ...literals.flatMap((literal) => (typeof literal === "number" && isGiven(literal) ? literal + 1 : [])),
    ...(hasWords || usual.length === 0 ? [UNRELATED] : []),
  ].filter((value) => !isGiven(value));
}

/** What fails a test for truth, in the type that the code takes the value to have. */
function untrueValues(field: string, { facts = [] }: Expectation, [usual]: Leaf[]): Leaf[] {
  if (!facts.includes("tested") || !usual) return [];
  if (typeof usual === "number") return [0];
  return [field === "output" || facts.includes("text") || facts.includes("sized") ? "" : false];
}

/** The limit itself tells `>` from `>=`. Then comes the side that the usual value is not on. */
function around(limit: number, usual: number): number[] {
  const step = usual > limit ? -1 : 1;
  return [limit, limit + step, limit - step];
}
