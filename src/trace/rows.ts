import { leavesOf, parseJsonStructure } from "./json.js";
import { type Token, tokenize } from "./tokens.js";

/** The tokens of one line or JSON leaf; `keys` are those of the path to it that are new. */
export interface Row {
  path?: string[];
  tokens: Token[];
  keys: Token[];
  /** The members of a JSON object have no order. */
  isOrdered: boolean;
}

const LIST_NUMBER = /^\s*\d{1,3}[.)]\s/;
/** How much of a long result is enough to learn its layout. */
const HEAD = { rows: 400, characters: 16_000 };

export function rowsOf(text: string, part: "head" | "whole"): Row[] {
  const most = part === "head" ? HEAD.rows : Number.POSITIVE_INFINITY;
  const json = parseJsonStructure(text);
  if (json) return rowsOfJson(json, most);
  const lines = (part === "head" ? text.slice(0, HEAD.characters) : text).split("\n").slice(0, most);
  // In a result that has no letter or digit, such as a drawing, the signs are the values.
  const split = /[\p{L}\p{N}]|^[\s[\]{}]*$/u.test(text) ? wordsIn : signsIn;
  return lines.map((line) => ({ keys: [], tokens: split(line), isOrdered: true }));
}

function rowsOfJson(json: object, most: number): Row[] {
  let previous: unknown[] = [];
  // A result is often JSON inside a string inside JSON.
  const leaves = leavesOf(json).flatMap((leaf) => {
    const inner = typeof leaf.value === "string" && parseJsonStructure(leaf.value);
    return inner ? leavesOf(inner, leaf.path) : leaf;
  });
  return leaves.slice(0, most).map(({ path, value }) => {
    const firstNew = path.findIndex((key, depth) => key !== previous[depth]);
    previous = path;
    const isKey = (key: unknown) => typeof key === "string";
    const tokens = typeof value === "object" ? [] : tokenize(String(value));
    const name = tokens.length === 1 ? path.findLast(isKey) : undefined;
    return {
      path: path.filter(isKey),
      keys: path.slice(firstNew).filter(isKey).flatMap(tokenize),
      tokens: tokens.map((token) => ({ ...token, name })),
      isOrdered: !path.every(isKey),
    };
  });
}

function wordsIn(line: string): Token[] {
  return tokenize(unescaped(line.replace(LIST_NUMBER, "")));
}

function signsIn(line: string): Token[] {
  return (line.match(/\S+/g) ?? []).map((text) => ({ text, decimals: 0 }));
}

/** A value that is quoted as in JSON is the same value. */
function unescaped(line: string): string {
  if (!line.includes("\\")) return line;
  return line.replace(
    /"(?:[^"\\]|\\.)*"/g,
    (quoted) => ` ${(parseJsonStructure(`[${quoted}]`) as string[] | undefined)?.[0] ?? quoted} `,
  );
}
