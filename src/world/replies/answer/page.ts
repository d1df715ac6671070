import { type Expectation, factsOf } from "../../../analysis/replies/expectation.js";
import { type Json, makeJson, type Question } from "./json.js";
import { type Leaf, SAYS_MORE } from "./leaf.js";
import { CURSOR, OFFSET, PAGE_NUMBER, PAGE_TOKEN, plainName } from "./page-number.js";

const PAGES = 2;

interface Page {
  number: number;
  /** Of a page that has items. */
  length: number;
  isLast: boolean;
  /** The address of the second page, for a request. */
  address?: string;
}

type Fill = (page: Page, expected: Expectation) => Leaf;

const unlessLast =
  (fill: Fill): Fill =>
  (page, expected) =>
    page.isLast ? null : fill(page, expected);

/** By the field's name, in snake case. The first that fits wins. */
const PAGING_FIELDS: [RegExp, Fill][] = [
  [SAYS_MORE, ({ isLast }) => !isLast],
  [/^is_last/, ({ isLast }) => isLast],
  [/^(?:pages|page_count|(?:total|num)_pages|last_page)$/, () => PAGES],
  [/^(?:total|count|total_(?:count|results|items|hits|entries|size))$/, ({ length }) => PAGES * length],
  [PAGE_NUMBER, ({ number }) => number],
  [OFFSET, ({ number, length }) => (number - 1) * length],
  [/^next_(?:offset|start)$/, unlessLast(({ length }) => length)],
  [/^next_page_(?:no|num|number)$/, unlessLast(() => PAGES)],
  [
    /^(?:odata_)?next(?:_page|_records)?(?:_(?:ur[li]|link|href))?$/,
    unlessLast(({ address = CURSOR }, expected) =>
      expected.facts?.includes("number") || factsOf(expected, ">").length > 0 ? PAGES : address,
    ),
  ],
  [
    new RegExp(`^(?!prev|start).*(?:${PAGE_TOKEN.source})|^(?:after|(?:next_)?marker|last_evaluated_key)$`),
    unlessLast(() => CURSOR),
  ],
];

/** Whether a field says where in a list a reply stands. */
export function isPagingField(name: string): boolean {
  return fillFor(name) !== undefined;
}

/** One of two pages, which says so in each way that the code may look for. A reply with no list stays as it is. */
export function makePage(
  question: Question,
  start: Parameters<typeof makeJson>[1],
  number: number,
  url?: URL,
): { json: Json; headers?: Record<string, string> } {
  const make = (page: number) => makeJson({ ...question, isSecondPage: page === 2, isPastEnd: page > PAGES }, start);
  const first = make(1);
  const length = longestList(first);
  if (length === 0 || start.convention) return { json: first };
  const page = { number, length, isLast: number >= PAGES, address: url && addressOf(url, PAGES) };
  const json = fillIn(number === 1 ? first : make(number), start.expected, page);
  if (!url) return { json };
  const link = page.isLast ? `<${addressOf(url, 1)}>; rel="first"` : `<${page.address}>; rel="next"`;
  const counts = { "x-total-count": String(PAGES * length), "x-total-pages": String(PAGES) };
  return { json, headers: { link, "x-next-page": page.isLast ? "" : String(PAGES), ...counts } };
}

function fillFor(name: string): Fill | undefined {
  return PAGING_FIELDS.find(([pattern]) => pattern.test(plainName(name)))?.[1];
}

function isRecord(json: Json): json is Record<string, Json> {
  return typeof json === "object" && json !== null && !Array.isArray(json);
}

function longestList(json: Json): number {
  if (Array.isArray(json)) return json.length;
  return isRecord(json) ? Math.max(0, ...Object.values(json).map(longestList)) : 0;
}

function addressOf(url: URL, page: number): string {
  const address = new URL(url);
  address.hash = "";
  address.searchParams.delete("page");
  address.searchParams.append("page", String(page));
  return address.href;
}

/** The items of lists are left alone: a `total` there is an amount. */
function fillIn(json: Json, expected: Expectation, page: Page, isUnderNext = false): Json {
  if (!isRecord(json)) return json;
  const entries = Object.entries(json).flatMap(([key, value]): [string, Json][] => {
    const inner = expected.steps?.[`.${key}`] ?? {};
    const isNext = plainName(key) === "next";
    const fill = Array.isArray(value) ? undefined : (fillFor(isUnderNext ? `next_${key}` : key) ?? fillFor(key));
    const isGone = isNext && page.isLast;
    const filled = isRecord(value) && !isGone ? fillIn(value, inner, page, isNext) : fill ? fill(page, inner) : value;
    // Code that asks whether the key is there would go on for ever.
    return filled === null && fill && factsOf(expected, "has").includes(key) ? [] : [[key, filled]];
  });
  return Object.fromEntries(entries);
}
