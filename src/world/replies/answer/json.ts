import { type Access, type Expectation, factsOf, fieldsOf } from "../../../analysis/replies/expectation.js";
import { answerFor, isLeftOut, leafFor, namesMoment, type Slant, snakeCase } from "./leaf.js";

export type Json = string | number | boolean | null | Json[] | { [key: string]: Json };

/** What the question tells about its answer. */
export interface Question extends Slant {
  /** Whether it asks for many things, which settles a value that the code reads both as a list and as an object. */
  asksForMany: boolean;
  /** Past the last page, where every list is empty. */
  isPastEnd?: boolean;
  /** The keys of an object that the code indexes by a variable: most likely what it asked for. */
  subjects?: string[];
  /** Whether a list of dated things needs old ones too. */
  wantsAges?: boolean;
  /** The length of an outermost list. */
  items?: number;
}

interface Place {
  key: string;
  /** Of every reply that the skill reads. */
  expected: Expectation;
  /** Of the replies to this very question. */
  preferred?: Expectation;
  /** What a well-known protocol has here. */
  convention?: Json;
  position: number;
  daysOld?: number;
  /** How many lists and maps it lies in. */
  depth: number;
}

const ITEMS = 2;
/** In days: one between each two of the periods for which things are commonly kept. */
const AGES = [2, 5, 10, 20, 45, 75, 120, 270, 500];
/** How long a page usually is, without old items and with them. */
export const PAGE_LENGTHS = [ITEMS, ITEMS + AGES.length];
const MAX_ITEMS = 40;
/** Past this many values, each list has a single item. */
const ROOMY = 2000;
const USUAL_FIELDS = ["id", "name", "status"];
const ENVELOPE = /^(?:data|result|payload|)$/;
const COLLECTION = /^(?:items|results|list|records|rows|entries)$/;

/** JSON on which the code's reads succeed, with the fields of a well-known protocol where one applies. */
export function makeJson(question: Question, start: Pick<Place, "expected" | "preferred" | "convention">): Json {
  let made = 0;

  function make(place: Place): Json {
    made++;
    const { expected, convention, key, position } = place;
    const form = formOf(place, question);
    if (form === "list") return makeList(place);
    if (form === "object") return makeObject(place);
    if (expected.steps?.json) return JSON.stringify(make({ ...enter(place, "json"), key: "" }));
    const isConventional = convention !== undefined && answerFor(key, question) === undefined;
    return isConventional ? convention : leafFor(key, expected, question, position, place.daysOld);
  }

  function makeList(place: Place): Json[] {
    const item = { ...enter(place, "[]"), depth: place.depth + 1 };
    if (Array.isArray(place.convention)) return place.convention.map((convention) => make({ ...item, convention }));
    const isTree = /^(?:children|replies)$/.test(place.key) && !item.expected.steps;
    if ((question.isPastEnd && place.depth === 0) || isTree) return [];
    const needed = factsOf(place.expected, "index")
      .map(Number)
      .map((index) => (index < 0 ? -index : index + 1));
    const length = Math.min(Math.max([question.items ?? ITEMS, ITEMS][place.depth] ?? 1, ...needed), MAX_ITEMS);
    // Items of which nothing is read but that go into a string, as into the next request's path, are ids.
    const isId = !item.expected.steps && item.expected.facts?.includes("inlined");
    const isUnnamed = COLLECTION.test(place.key) || ENVELOPE.test(place.key);
    const key = isUnnamed ? (isId ? "id" : "") : place.key;
    const items = Array.from({ length: made > ROOMY ? 1 : length }, (_, index) =>
      make({ ...item, key, position: place.position * length + index }),
    );
    const ages = question.wantsAges && place.depth === 0 && isDated(item.expected) ? AGES : [];
    return [
      ...items,
      ...ages.map((daysOld, index) => make({ ...item, key, position: (place.position + 1) * length + index, daysOld })),
    ];
  }

  function makeObject(place: Place): Json {
    const { expected, preferred, convention } = place;
    const known = convention && typeof convention === "object" ? Object.entries(convention) : [];
    // Code that walks over every value of an object expects them all to be alike.
    const isMap = (preferred?.steps ? preferred : expected).steps?.["*"] !== undefined;
    const own = isMap && preferred?.steps ? preferred : expected;
    const sought = factsOf(own, "has").filter((key) => /^\w+$/.test(key));
    const usual = ENVELOPE.test(place.key) && !isMap && known.length === 0 ? USUAL_FIELDS : [];
    const fields = new Map<string, Json>();
    for (const key of new Set([...known.map(([key]) => key), ...usual, ...fieldsOf(own), ...sought])) {
      const field = { ...enter(place, `.${key}`), key, convention: known.find(([name]) => name === key)?.[1] };
      if (!isLeftOut(key, field.expected) || answerFor(key, question) !== undefined) fields.set(key, make(field));
    }
    if (isMap && (fields.size === 0 || expected.steps?.["*"]?.steps)) {
      const subjects = question.subjects?.length && made <= ROOMY ? question.subjects : ["sample"];
      for (const key of subjects.filter((subject) => !fields.has(subject))) {
        fields.set(key, make({ ...enter(place, "*"), key: "amount", depth: place.depth + 1 }));
      }
    }
    return Object.fromEntries(fields);
  }

  return make({ ...start, key: "", position: question.isSecondPage ? 1 : 0, depth: 0 });
}

function isDated(record: Expectation): boolean {
  return fieldsOf(record).some((key) => namesMoment(key) || isDated(record.steps?.[`.${key}`] ?? {}));
}

function enter(place: Place, step: Access): Place {
  const { expected, preferred } = place;
  return {
    ...place,
    expected: expected.steps?.[step] ?? {},
    preferred: preferred?.steps?.[step],
    convention: undefined,
  };
}

export function formOf(
  { key, expected, preferred, convention }: Pick<Place, "key" | "expected" | "preferred" | "convention">,
  question: Question,
): "list" | "object" | "leaf" {
  if (Array.isArray(convention)) return "list";
  if (convention !== undefined) return convention && typeof convention === "object" ? "object" : "leaf";
  const expectation = preferred?.steps ? preferred : expected;
  const { facts = [], steps = {} } = expectation;
  const isPlural = ENVELOPE.test(key) ? question.asksForMany : /(?<![sui])s$|list$/.test(snakeCase(key));
  const hasRecords = steps["[]"]?.steps !== undefined;
  // A list of ids and the records behind them often pass through one helper.
  const hasItems = hasRecords || steps["[]"]?.facts?.includes("inlined");
  if (fieldsOf(expectation).length > 0) return hasItems && isPlural ? "list" : "object";
  if (hasRecords) return facts.includes("object") && steps["*"] && !isPlural ? "object" : "list";
  if (key && (steps.json || facts.includes("text") || facts.includes("base64"))) return "leaf";
  if (facts.includes("object")) return "object";
  if (facts.includes("list") || steps["[]"]) return "list";
  if (steps["*"]) return "object";
  if (key && facts.some((fact) => /^(?:number|[=>] )/.test(fact))) return "leaf";
  if (COLLECTION.test(key) || (facts.includes("sized") && isPlural)) return "list";
  return ENVELOPE.test(key) ? "object" : "leaf";
}
