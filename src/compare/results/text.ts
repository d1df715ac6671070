import { clipAtDifference } from "../../base/wording.js";
import { leavesOf, parseJsonStructure } from "../../trace/json.js";
import { surfaceOf, withoutEnvelope } from "../../trace/surface.js";
import type { Trace } from "../../trace/trace.js";
import { mapPair, type Pair, SIDES } from "../pair.js";
import type { Difference } from "../relation.js";

/** One way to read a result as a text. */
export type TextOf = (trace: Trace) => string;

const NUMBER = /\d+(?:,\d{3})*(?:\.\d+)?(?:e[-+]?\d+)?/g;
const LONGEST_LINE = 120;

export const wholeText: TextOf = ({ content }) => content.map(surfaceOf).join("\n");

/** Out of its envelope, where a list of strings is its lines. */
export const bareText: TextOf = ({ content, given }) => {
  const text = withoutEnvelope(content.join("\n"), given.words);
  const json = parseJsonStructure(text);
  const isLines = Array.isArray(json) && json.every((item) => typeof item === "string" && !item.includes("\n"));
  return surfaceOf(isLines && !given.texts.some(parseJsonStructure) ? json.join("\n") : text);
};

/** For a formatter of JSON, the order of the keys and the indentation are the result. */
export const spacedText: TextOf = (trace) => {
  const text = withoutEnvelope(trace.content.join("\n"), trace.given.words);
  const json = parseJsonStructure(text);
  return json ? JSON.stringify(json, null, /\n([ \t]+)/.exec(text)?.[1]) : bareText(trace);
};

/** Numbers are compared as fields, where rounding is known. */
export function withoutNumbers(textOf: TextOf): TextOf {
  return (trace) => textOf(trace).replace(NUMBER, "0");
}

/** The first line, or JSON leaf, at which two texts part. */
export function textDifferences(texts: Pair<string>): Difference[] {
  const leaves = mapPair(texts, (text) => {
    const json = parseJsonStructure(text);
    return json && leavesOf(json).map(({ path, value }) => `${path.join(".")}: ${JSON.stringify(value)}`);
  });
  const byLeaves = leaves.every(Boolean) && String(leaves[0]) !== String(leaves[1]);
  const lines = mapPair(texts, (text, side) => (byLeaves && leaves[side]) || text.split("\n"));
  const parting = lines[0].findIndex((line, n) => line !== lines[1][n]);
  const at = parting < 0 ? lines[0].length : parting;
  const quoted = mapPair(lines, (all) => JSON.stringify(all[at]) ?? "");
  const place = byLeaves || lines.flat().length <= 2 ? "" : ` in line ${at + 1}`;
  return SIDES.flatMap((side) =>
    quoted[side]
      ? [{ side, text: `gives ${clipAtDifference(quoted[side], quoted[side ? 0 : 1], LONGEST_LINE)}${place}` }]
      : [],
  );
}
