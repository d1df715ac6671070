import { PAGE_LENGTHS } from "./json.js";
import { snakeCase } from "./leaf.js";

/** What the first page gives as its cursor. It is known again under any name. */
export const CURSOR = "second-page-cursor";

export const PAGE_NUMBER = /^(?:current_)?page(?:_?(?:no|num|number|index))?$/;
export const OFFSET = /^(?:(?:page_)?offset|skip|start_at|start_index)$/;
const PAGE_SIZE = /^(?:limit|per_?page|page_?size|max_(?:results|items)|top|first)$/;
const AFTER_ITEM = /^(?:starting_after|start_after|after|after_id|since_id|max_id|marker)$/;
export const PAGE_TOKEN = /cursor|continuation|(?:page|next|starting|pagination)_token/;

/** The name of a parameter such as `pageSize`, `page[size]` or `$top`, in snake case. */
export const plainName = (name: string) => snakeCase(name).replace(/^_|_$/g, "");

/** 1 for the first page, 2 for the second, and more for any after that. */
export function pageAskedFor(parameters: [name: string, value: string][]): number {
  const sizes = new Set(PAGE_LENGTHS);
  for (const [name, value] of parameters) if (PAGE_SIZE.test(plainName(name))) sizes.add(Number(value));
  return parameters.reduce((latest, parameter) => Math.max(latest, pageNamedBy(parameter, sizes)), 1);
}

export function isPagingParameter([name, value]: [string, string]): boolean {
  const key = plainName(name);
  return (
    isCursor(value) || [PAGE_NUMBER, OFFSET, PAGE_SIZE, AFTER_ITEM, PAGE_TOKEN].some((pattern) => pattern.test(key))
  );
}

function pageNamedBy([name, value]: [string, string], sizes: Set<number>): number {
  const key = plainName(name);
  if (isCursor(value)) return 2;
  if (PAGE_NUMBER.test(key)) return Math.floor(Number(value)) || 1;
  // Code moves on by the items that it got, or by as many as it asked for. Some count from 1.
  if (OFFSET.test(key) && Number(value) > 1) return sizes.has(Number(value)) || sizes.has(Number(value) - 1) ? 2 : 3;
  // The ids of the first page have four digits, and those of the second five.
  const id = AFTER_ITEM.test(key) ? /^(?:[a-z][a-z-]*-)?(\d{4,5})$/.exec(value)?.[1] : undefined;
  return id ? id.length - 2 : 1;
}

/** Where a field could hold either a cursor or an address it holds the address, which code may send back as a cursor. */
function isCursor(value: string): boolean {
  return value.includes(CURSOR) || /^https?:\S*[?&]page=2$/.test(value);
}
