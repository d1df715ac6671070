import { stemmer } from "stemmer";
import { NOISE } from "./noise.js";
import { PLAIN_REPLY } from "./observation.js";
import { type Row, rowsOf } from "./rows.js";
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
   * value: part of the result. category: the skill's own words, which vary, such as "healthy".
   * constant: always printed. echo: the input, repeated.
   */
  role: "value" | "category" | "constant" | "echo";
  /** Its label and shape: the same for the same part of the result in every run. */
  field: string;
  label: string;
  /** The most decimals that its field ever shows. */
  precision: number;
  isOrdered: boolean;
}

/** Splits one result into atoms. */
export type Reader = (run: Printed, part: "head" | "whole") => Atom[];

const NEARLY_ALL = 0.9;
const NOTHING = /^(null|None|undefined)$/;
/** These follow the grammar of a sentence, and say nothing of the result. */
const GRAMMAR = /^(is|are|was|were|has|have|an?|and)$/;

/**
 * Learns from several runs of one entry which tokens are values and which are the words around them.
 * `isOwnWord` says whether a word comes from the skill's source. With `keepsData`, a token that does not is a value
 * even if it never changes, as what a made-up reply held.
 */
export function learnReader(runs: Printed[], isOwnWord: (word: string) => boolean, keepsData = false): Reader {
  const heads = runs.map((run) => rowsIn(run, "head"));
  const streams = heads.map(streamOf);
  const constants = constantWords(streams);
  const echoed = echoedPositions(runs, streams);
  const classify = ({ given }: Printed, rows: Row[]) => {
    const echoes = echoesIn(streamOf(rows), given, echoed);
    const roleOf = (token: Token): Atom["role"] => {
      const { text } = token;
      if (text.includes(NOISE) || NOTHING.test(text) || (keepsData && text === PLAIN_REPLY)) return "constant";
      if (echoes.has(token) || given.tracers.some((tracer) => text.toLowerCase().includes(tracer))) return "echo";
      if (token.number !== undefined || (keepsData && !isOwnWord(text))) return "value";
      if (constants.has(text)) return "constant";
      if (given.words.has(text) || !isOwnWord(text)) return "value";
      return GRAMMAR.test(text) || constants.has(stemmer(text)) ? "constant" : "category";
    };
    return rows.flatMap((row) => atomsOf(row, roleOf));
  };
  const numbers = numberFields(runs.map((run, n) => classify(run, heads[n] ?? [])));
  return (run, part) => {
    const atoms = classify(run, rowsIn(run, part));
    for (const atom of atoms) {
      const field = atom.role === "value" && numbers.get(atom.field);
      if (!field) continue;
      atom.precision = Math.max(atom.decimals, field.decimals);
      const isFixed =
        field.values.size === 1 && field.values.has(atom.text) && field.runs.size >= runs.length * NEARLY_ALL;
      if (isFixed && (!keepsData || isOwnWord(atom.text))) atom.role = "constant";
    }
    return atoms;
  };
}

/** The judge learns from the same runs again after each batch of trials. */
const knownHeads = new WeakMap<Printed["content"], Row[]>();

function rowsIn({ content }: Printed, part: "head" | "whole"): Row[] {
  const rows = (part === "head" && knownHeads.get(content)) || content.flatMap((text) => rowsOf(text, part));
  if (part === "head") knownHeads.set(content, rows);
  return rows;
}

/** The atoms at the head of each run. */
export function readValues(runs: Printed[], isOwnWord: (word: string) => boolean): Atom[][] {
  const read = learnReader(runs, isOwnWord);
  return runs.map((run) => read(run, "head"));
}

export function isOwnWordOf(vocabulary: ReadonlySet<string>): (word: string) => boolean {
  return (word) => {
    const terms = termsOf(word);
    const isKnown = (term: string) => vocabulary.has(term) || vocabulary.has(term.replace(/s$/, ""));
    return /^(true|false)$/.test(word) || (terms.length > 0 && terms.every(isKnown));
  };
}

function streamOf(rows: Row[]): Token[] {
  return rows.flatMap((row) => [...row.keys, ...row.tokens]);
}

function atomsOf({ path, keys, tokens, isOrdered }: Row, roleOf: (token: Token) => Atom["role"]): Atom[] {
  const isLabel = (token: Token) =>
    (roleOf(token) === "constant" || (roleOf(token) === "category" && !token.name)) && !token.text.includes(NOISE);
  const label = path
    ? path.filter((key) => tokenize(key).every(isLabel)).join(".")
    : tokens
        .filter(isLabel)
        .slice(0, 2)
        .map((token) => token.text)
        .join(" ");
  const stem = termsOf(label).map(stemmer).join(" ");
  let numbers = 0;
  return [...keys, ...tokens].map((token) => {
    const { text, number, decimals, name } = token;
    const role = roleOf(token);
    const shape = number === undefined ? shapeOf(text) : Math.min(role === "echo" ? 0 : numbers++, 8);
    return { text, number, decimals, name, role, label, field: `${stem}#${shape}`, precision: decimals, isOrdered };
  });
}

function shapeOf(word: string): string {
  if (word.includes("@")) return "address";
  if (/^[\da-f]{16,}$/.test(word)) return `digest${word.length}`;
  return /^\d[\d:/T.-]+Z?$/.test(word) ? "date" : "word";
}

/** The words, and the stems, that nearly every run has: "1 file" and "2 files" have one label. */
function constantWords(streams: Token[][]): Set<string> {
  const counts = new Map<string, number>();
  for (const stream of streams) {
    const words = new Set(stream.flatMap(({ text, number }) => (number === undefined ? text : [])));
    for (const word of new Set([...words, ...[...words].map(stemmer)])) counts.set(word, (counts.get(word) ?? 0) + 1);
  }
  const needed = streams.filter((stream) => stream.length).length * NEARLY_ALL;
  return new Set([...counts].filter(([, count]) => count >= needed).map(([word]) => word));
}

/** A one-line input is an echo when nearly every run repeats it whole; else a match is a result that happens to equal it. */
function echoedPositions(runs: Printed[], streams: Token[][]): number[] {
  const echoed: number[] = [];
  const widest = Math.max(0, ...runs.map((run) => run.given.scalars.length));
  for (let position = 0; position < widest; position++) {
    const repeats = runs.flatMap(({ given }, n) => {
      const sizeWith = (positions: number[]) => echoesIn(streams[n] ?? [], given, positions).size;
      return position < given.scalars.length ? sizeWith([...echoed, position]) > sizeWith(echoed) : [];
    });
    if (repeats.filter(Boolean).length >= repeats.length * 0.8) echoed.push(position);
  }
  return echoed;
}

function echoesIn(stream: Token[], { scalars }: Given, positions: number[]): Set<Token> {
  const echoes = new Set<Token>();
  for (const position of positions)
    for (const token of findRun(stream, tokenize(scalars[position] ?? ""), echoes)) echoes.add(token);
  return echoes;
}

function findRun(stream: Token[], wanted: Token[], taken: Set<Token>): Token[] {
  const start = stream.findIndex(
    (first, at) => !taken.has(first) && wanted.every((token, n) => stream[at + n]?.text === token.text),
  );
  return start < 0 ? [] : stream.slice(start, start + wanted.length);
}

function numberFields(runs: Atom[][]) {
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
  return fields;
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
