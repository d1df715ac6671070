import { parseJsonStructure } from "../trace/json.js";

/** A text as its values and what stands between them. `between` has one more item than `parts`. */
export interface Split {
  parts: { name: string; text: string }[];
  between: string[];
}

const LONGEST_SPLIT = 1000;
/** A number or a plain string that is the value of a key. */
const JSON_VALUE = /"([^"\\]*)"\s*:\s*(?:(-?\d+(?:\.\d+)?)|"([^"\\]*)")/dg;
const SEPARATORS = [/\s*[,;]\s*/g, /\//g, /[:@#=]/g, /(?<=\d)x(?=\d)/g, /\s+/g, /\.\.|(?<=\w)-/g];

/** Undefined unless the text falls into just that many values. */
export function splitInto(text: string, count: number): Split | undefined {
  if (text.length > LONGEST_SPLIT) return undefined;
  const splits = parseJsonStructure(text)
    ? [atJsonValues(text)]
    : text.includes("\n")
      ? []
      : SEPARATORS.map((at) => atEach(text, at));
  return splits.find(({ parts }) => parts.length === count && parts.every((part) => part.text));
}

export function joinParts(between: string[], texts: string[]): string {
  return between.map((gap, n) => gap + (texts[n] ?? "")).join("");
}

function atEach(text: string, separator: RegExp): Split {
  return {
    parts: text.split(separator).map((part) => ({ name: "", text: part })),
    between: ["", ...(text.match(separator) ?? []), ""],
  };
}

function atJsonValues(text: string): Split {
  const split: Split = { parts: [], between: [] };
  let end = 0;
  for (const match of text.matchAll(JSON_VALUE)) {
    const [from = 0, to = 0] = match.indices?.[2] ?? match.indices?.[3] ?? [];
    split.between.push(text.slice(end, from));
    split.parts.push({ name: `${match[1]}-${split.parts.length + 1}`.toLowerCase(), text: text.slice(from, to) });
    end = to;
  }
  split.between.push(text.slice(end));
  return split;
}
