import { crc32 } from "node:zlib";
import { isPlainObject } from "es-toolkit/predicate/isPlainObject";
import type { ProbeKind, ProbeSet } from "../probes/probe.js";
import { parseJsonStructure } from "../trace/json.js";

const DATE = /\d{4}-\d\d-\d\d/g;
/** A colour, a digest or a number in base 16. */
const HEX = /^(?:(?:#|0x)[\da-f]{2,}|(?=\d*[a-f])(?=.*\d|(.)\1)[\da-f]{6,})$/i;
const NAME = /(?<![\w<@\\/.&-])[a-z]\w{3,}(?!\w|["']?\s*[:=])/g;
const SHORT_LINE = 4;
const LONGEST_NAMED = 4000;
const ADDRESS = /(?<![\w.])\d{1,3}(\.\d{1,3}){3}(?![\w.])/g;
const WORD = /\S+/g;
const DIGITS = /\d+/g;
/** The last word that is not a file extension. */
const LAST_WORD = /(?<![.\p{L}])\p{L}{2,}(?=(?:\.\p{L}+)*[^\p{L}]*$)/u;
/** In a word of so few different letters, as a sequence of bases, no other letter may be allowed. */
const SMALL_ALPHABET = 4;
/** Small enough for a month, an hour or a prefix length; few enough to repeat; on both sides of ten. */
const SMALL_NUMBERS = [1, 2, 3, 7, 9, 10, 11, 12];
/** The bases that a longer number may be written in. */
const ALPHABETS = ["01", "01234567", "0123456789"];

/**
 * A new value in the shape of a documented one,
 * "/docs/start.html" keeps its slashes and its ending, and a ticker keeps its length.
 * It depends on the shape alone, so two skills whose examples look alike get the same values.
 */
export function variationOf(probes: ProbeSet, example: string, round: number): string {
  let turn = 0;
  const pick = <T>(items: readonly T[]) => items[(crc32(`${round} ${turn++} variation`) % 9973) % items.length] as T;
  const plain = (kind: ProbeKind) => {
    const { content } = pick(probes.of(kind).filter(({ edge }) => !edge));
    return content.type === "text" ? content.text : "";
  };
  const otherDigits = (digits: string, isPadded = digits.startsWith("0")) => {
    if (digits.length < pick([3, 4])) return String(pick(SMALL_NUMBERS)).padStart(isPadded ? digits.length : 0, "0");
    const alphabet = [...pick(ALPHABETS.filter((known) => [...digits].every((digit) => known.includes(digit))))];
    return [...digits].map((_, n) => pick(n ? alphabet : alphabet.slice(1))).join("");
  };
  const varyText = (text: string) => {
    if (text.match(DATE)) return text.replace(DATE, () => plain("date"));
    if (text.match(ADDRESS)) return text.replace(ADDRESS, () => plain("ip"));
    if (HEX.test(text))
      return text.replace(/[\da-f]+$/i, (digits) => {
        const other = digits.replace(/./g, () => pick([..."0123456789abcdef"]));
        return /[A-F]/.test(digits) ? other.toUpperCase() : other;
      });
    if (text.match(DIGITS))
      return text.replace(DIGITS, (digits, at) => otherDigits(digits, digits.startsWith("0") || text[at - 1] === ":"));
    const alphabet = [...new Set(text)].sort();
    if (/^\p{L}+$/u.test(text) && alphabet.length <= SMALL_ALPHABET && text.length > SMALL_ALPHABET + 1)
      return text.replace(/./gu, () => pick(alphabet));
    if (!LAST_WORD.test(text)) return text.replace(WORD, () => pick(text.match(WORD) ?? []));
    // A checker must get some to say no to, and what it checks is most often how a text starts.
    const isOpeningDue = round % 3 === 2 && text === example.trimEnd() && /\s/.test(text);
    return text.replace(isOpeningDue ? /\p{L}+/u : LAST_WORD, (word) =>
      word === word.toUpperCase() ? plain("identifier").slice(0, word.length).toUpperCase() : plain("identifier"),
    );
  };
  const varyNumber = (number: number) => Number(String(number).replace(/\d+/, (digits) => otherDigits(digits)));
  const varyJson = (value: unknown): unknown => {
    if (typeof value === "number") return varyNumber(value);
    // A single word in a request is most often one of a fixed few.
    if (typeof value === "string") return /[\s\d]/.test(value) ? varyText(value) : value;
    if (isAscending(value)) return value.map(varyNumber).sort((a, b) => a - b);
    if (Array.isArray(value)) return value.map(varyJson);
    const isRecord = typeof value === "object" && value !== null;
    return isRecord ? Object.fromEntries(Object.entries(value).map(([key, child]) => [key, varyJson(child)])) : value;
  };
  const json = parseJsonStructure(example);
  if (json && !/^\{.*\}\n\{/.test(example)) return JSON.stringify(varyJson(withoutOneRecord(json, round)));
  // In a document, the words are mostly the format's own. Its numbers change, or else last words, a few lines at a time.
  let lines = 0;
  const isVaried = (line: string) => (/\d/.test(line) || !/\n.*\d/.test(example)) && (round + lines++) % 3 !== 0;
  if (example.trim().includes("\n"))
    return withOtherRecords(example, round).replace(/(?<=\n).+/g, (line) => (isVaried(line) ? varyText(line) : line));
  // A long line may be a list, whose items count for more than their spelling.
  const words = example.split(" ");
  const isShortened = words.length > SHORT_LINE && round % 3 === 1 && !/^[\d\s,.;-]+$/.test(example);
  if (isShortened) return words.toSpliced(1 + (round % (words.length - 2)), 1).join(" ");
  return example.replace(/.+/, varyText);
}

/** The words of a document that are no tag, key or heading of a column. */
export function namesIn(document: string): string[] {
  const [heading = ""] = /^.*([,;\t|]).*(?=\n.*\1)/.exec(document.slice(0, LONGEST_NAMED)) ?? [];
  return [...new Set(document.slice(0, LONGEST_NAMED).match(NAME))].filter((name) => !heading.includes(name));
}

/** Changes about half of the names, each alike wherever it stands, so that the documents of one call still fit. */
export function withOtherNames(document: string, names: string[] = [], round: number): string {
  const start = String.fromCharCode(97 + (round % 26));
  const isDue = (name: string) => names.includes(name) && (name.length + round) % 2 === 0;
  return names.length ? document.replace(NAME, (name) => (isDue(name) ? start + name : name)) : document;
}

/** Leaves out one line that looks like the line before it, as the records of a list do. */
function withOtherRecords(document: string, round: number): string {
  const lines = document.split("\n");
  const outlines = lines.map((line) => line.replace(/"[^"]*"|[\p{L}\p{N} ._-]+/gu, ""));
  const startOf = (n: number) => /^\W*\w*/.exec(lines[n] ?? "")?.[0];
  const isRecord = (n: number) =>
    n > 1 && outlines[n] === outlines[n - 1] && (/[,\t|]/.test(outlines[n] ?? "") || startOf(n) === startOf(n - 1));
  const records = [...lines.keys()].filter((n) => isRecord(n) && !/[{[(,]\s*$|^\s*$/.test(lines[n] ?? ""));
  const gone = records[round % (records.length + 1)];
  return lines.filter((_, n) => n !== gone).join("\n");
}

/** On two rounds of three, leaves out one of several records of a list or a map, so that no name is in every result. */
function withoutOneRecord(json: object, round: number): object {
  const copy = structuredClone(json);
  const places = recordsIn(copy);
  const [holder, key] = (round % 3 && places[Math.floor((2 * round) / 3) % places.length]) || [];
  if (Array.isArray(holder)) holder.splice(Number(key), 1);
  else if (holder) Reflect.deleteProperty(holder, key ?? "");
  return copy;
}

/** Records are objects that stand side by side and have a key in common. Parts of a document with a role each have none. */
function recordsIn(holder: unknown): [holder: object, key: string][] {
  if (typeof holder !== "object" || holder === null) return [];
  const children = Object.entries(holder);
  const keys = children.map(([, child]) => (isPlainObject(child) ? Object.keys(child) : []));
  const areRecords = children.length > 1 && keys[0]?.some((key) => keys.every((others) => others.includes(key)));
  return areRecords ? children.map(([key]) => [holder, key]) : children.flatMap(([, child]) => recordsIn(child));
}

/** Such as a range, whose ends must stay in order. */
function isAscending(value: unknown): value is number[] {
  return Array.isArray(value) && value.every((item, n) => typeof item === "number" && (!n || item >= value[n - 1]));
}
