import { leavesOf, parseJson } from "./json.js";
import { NOISE } from "./noise.js";
import { type Token, termsOf, tokenize } from "./tokens.js";

/** What a call was given, for telling a result from an echo. */
export interface Given {
  words: ReadonlySet<string>;
  /** The one-line values. */
  scalars: string[];
  /** Made-up names, which a skill can pass on or decorate but not compute with. */
  tracers: string[];
  /** The text of each value; for a folder, its paths. */
  texts: string[];
  /** Whether one of the values has a data format of its own, such as CSV. */
  structured: boolean;
}

export interface Printed {
  content: string[];
  given: Given;
}

export interface Atom extends Token {
  /**
   * value: part of the result. category: a result in the skill's own words, such as "healthy".
   * wording: its own words around a result. constant: always printed. echo: the input, repeated.
   */
  role: "value" | "category" | "wording" | "constant" | "echo";
  /** Its label and shape: the same for the same part of the result in every run. */
  field: string;
  label: string;
}

/** The tokens of one line or JSON leaf; `keys` are those of the path to it that are new. */
interface Row {
  path?: string[];
  tokens: Token[];
  keys: Token[];
}

const NEARLY_ALL = 0.9;
const LIST_NUMBER = /^\s*\d{1,3}[.)]\s/;
const NOTHING = /^(null|None|undefined)$/;

/**
 * Tells values from the words around them, by looking at several runs of one entry.
 * `isOwnWord` says whether a word comes from the skill's source and so may be mere wording.
 */
export function readValues(runs: Printed[], isOwnWord: (word: string) => boolean): Atom[][] {
  const rows = runs.map((run) => run.content.flatMap(rowsOf));
  const streams = rows.map((list) => list.flatMap((row) => [...row.keys, ...row.tokens]));
  const constants = constantWords(streams);
  const echoes = echoedTokens(runs, streams);
  const atoms = runs.map(({ given }, n) => {
    const roleOf = (token: Token): Atom["role"] => {
      if (token.text.includes(NOISE) || NOTHING.test(token.text)) return "constant";
      if (echoes.has(token) || given.tracers.some((tracer) => token.text.toLowerCase().includes(tracer))) return "echo";
      if (token.number !== undefined) return "value";
      if (constants.has(token.text)) return "constant";
      if (given.words.has(token.text) || !isOwnWord(token.text)) return "value";
      return token.labelled ? "category" : "wording";
    };
    return (rows[n] ?? []).flatMap((row) => atomsOf(row, roleOf));
  });
  return settleNumbers(atoms);
}

export function isOwnWordOf(vocabulary: ReadonlySet<string>): (word: string) => boolean {
  return (word) => /^(true|false)$/.test(word) || termsOf(word).every((term) => vocabulary.has(term));
}

function rowsOf(text: string): Row[] {
  const json = parseJson(text);
  if (!json)
    return text.split("\n").map((line) => ({ keys: [], tokens: tokenize(unescaped(line.replace(LIST_NUMBER, ""))) }));
  let previous: unknown[] = [];
  // A result is often JSON inside a string inside JSON.
  const leaves = leavesOf(json).flatMap((leaf) => {
    const inner = typeof leaf.value === "string" && parseJson(leaf.value);
    return inner ? leavesOf(inner, leaf.path) : leaf;
  });
  return leaves.map(({ path, value }) => {
    const firstNew = path.findIndex((key, depth) => key !== previous[depth]);
    previous = path;
    const isKey = (key: unknown) => typeof key === "string";
    const tokens = typeof value === "object" ? [] : tokenize(String(value));
    return {
      path: path.filter(isKey),
      keys: path.slice(firstNew).filter(isKey).flatMap(tokenize),
      tokens: tokens.map((token) => ({ ...token, labelled: tokens.length === 1 })),
    };
  });
}

/** A value that is quoted as in JSON is the same value. */
function unescaped(line: string): string {
  if (!line.includes("\\")) return line;
  return line.replace(
    /"(?:[^"\\]|\\.)*"/g,
    (quoted) => ` ${(parseJson(`[${quoted}]`) as string[] | undefined)?.[0] ?? quoted} `,
  );
}

function atomsOf(row: Row, roleOf: (token: Token) => Atom["role"]): Atom[] {
  const isLabel = (token: Token) => ["constant", "wording"].includes(roleOf(token)) && !token.text.includes(NOISE);
  const label = row.path
    ? row.path.filter((key) => tokenize(key).every(isLabel)).join(".")
    : row.tokens
        .filter(isLabel)
        .slice(0, 2)
        .map((token) => token.text)
        .join(" ");
  let numbers = 0;
  return [...row.keys, ...row.tokens].map((token) => {
    const role = roleOf(token);
    const shape = token.number === undefined ? shapeOf(token.text) : Math.min(role === "echo" ? 0 : numbers++, 8);
    return { ...token, role, label, field: `${label}#${shape}` };
  });
}

function shapeOf(word: string): string {
  if (word.includes("@")) return "address";
  if (/^[\da-f]{16,}$/.test(word)) return `digest${word.length}`;
  return /^\d[\d:/T.-]+Z?$/.test(word) ? "date" : "word";
}

function constantWords(streams: Token[][]): Set<string> {
  const counts = new Map<string, number>();
  for (const stream of streams) {
    for (const word of new Set(stream.map((token) => token.text))) counts.set(word, (counts.get(word) ?? 0) + 1);
  }
  const needed = streams.filter((stream) => stream.length).length * NEARLY_ALL;
  return new Set([...counts].filter(([, count]) => count >= needed).map(([word]) => word));
}

/** A one-line input is an echo when nearly every run repeats it whole; else a match is a result that happens to equal it. */
function echoedTokens(runs: Printed[], streams: Token[][]): Set<Token> {
  const echoes = new Set<Token>();
  const widest = Math.max(0, ...runs.map((run) => run.given.scalars.length));
  for (let position = 0; position < widest; position++) {
    const found = runs.flatMap(({ given }, n) => {
      const scalar = given.scalars[position];
      return scalar === undefined ? [] : [findRun(streams[n] ?? [], tokenize(scalar), echoes)];
    });
    if (found.filter((tokens) => tokens.length).length < found.length * 0.8) continue;
    for (const token of found.flat()) echoes.add(token);
  }
  return echoes;
}

function findRun(stream: Token[], wanted: Token[], taken: Set<Token>): Token[] {
  const start = stream.findIndex(
    (first, at) => !taken.has(first) && wanted.every((token, n) => stream[at + n]?.text === token.text),
  );
  return start < 0 ? [] : stream.slice(start, start + wanted.length);
}

/** A field that always holds one number is a constant, and a field's precision is the finest that it ever shows. */
function settleNumbers(runs: Atom[][]): Atom[][] {
  const fields = new Map<string, { values: Set<string>; runs: Set<number>; decimals: number }>();
  runs.forEach((atoms, n) => {
    for (const atom of atoms) {
      if (atom.number === undefined || atom.role !== "value") continue;
      const field = fields.get(atom.field) ?? { values: new Set(), runs: new Set(), decimals: 0 };
      field.values.add(atom.text);
      field.runs.add(n);
      field.decimals = Math.max(field.decimals, atom.decimals);
      fields.set(atom.field, field);
    }
  });
  for (const atom of runs.flat()) {
    const field = fields.get(atom.field);
    if (!field || atom.role !== "value") continue;
    atom.decimals = field.decimals;
    if (field.values.size === 1 && field.runs.size >= runs.length * NEARLY_ALL) atom.role = "constant";
  }
  return runs;
}

/** Whether the results hold the input's own values and little else, so that order and format are all they add. */
export function isReencoding(runs: Printed[], atoms: Atom[][]): boolean {
  const verdicts = runs.map(({ given }, n) => {
    const printed = new Set(atoms[n]?.map((atom) => atom.text));
    const values = atoms[n]?.filter((atom) => atom.role === "value") ?? [];
    const input = [...new Set(given.texts.flatMap(tokenize).map((token) => token.text))];
    return (
      values.length > 2 &&
      values.filter((atom) => given.words.has(atom.text)).length >= values.length * NEARLY_ALL &&
      input.filter((word) => printed.has(word)).length >= input.length * 0.85
    );
  });
  return verdicts.filter(Boolean).length >= runs.length * 0.7;
}
