import path from "node:path";
import { groupBy } from "../base/group-by.js";
import { listSome } from "../base/wording.js";
import { KIND_TRAITS, type ProbeSet } from "../probes/probe.js";
import { type Change, changed, type Datum, probeOf, textOf } from "./datum.js";

type Mutation = [name: string, change: (text: string) => string, guess?: "likely"];

/** No part of a date, an address or a word. */
const LONE_NUMBER = /(?<![\w./-]|\d:)\d+(?:\.\d+)?(?![\w/:-]|\.\d)/g;
const SIGNS = "!#$%&'*+,-./:=?@^_~";
const MOST_GAPS = 3;
const FILLERS = ["fig", "oak", "gem", "hut", "owl"];
const FILE_NAME = /^\*?([\w-]*\.[\w.]+~?|~)$/;

const inItems = (change: (items: string[]) => string[]) => (text: string) => {
  const separator = [/\n(?=.)/, /[,;] ?/, / /].map((pattern) => pattern.exec(text)?.[0]).find(Boolean);
  const [, open, body = "", close] = /^([[(]?)(.*?)([\])]?\n?)$/s.exec(text) ?? [];
  return separator ? `${open}${change(body.split(separator)).join(separator)}${close}` : text;
};
const inWords = (change: (word: string, n: number) => string) => (text: string) => {
  let n = 0;
  return text.replace(/(?<!\p{Cc}\[[\d;]*)\p{L}+/gu, (word) => change(word, n++));
};
const reversed = (text: string) => [...text].reverse().join("");

/** Each knows nothing of any format: what it breaks, both skills refuse. */
const MUTATIONS: Mutation[] = [
  ["with a zero", (text) => withNumber(text, "0"), "likely"],
  ["with a one", (text) => withNumber(text, "1"), "likely"],
  ["with a larger number", (text) => withNumber(text, "25"), "likely"],
  ["with a large number", (text) => withNumber(text, "1234")],
  ["with a negative number", (text) => withNumber(text, "-4")],
  ["with a padded even number", (text) => withNumber(text, "08")],
  ["with a padded odd number", (text) => withNumber(text, "019")],
  ["with a fraction", (text) => withNumber(text, "2.5")],
  ["with all numbers negative", (text) => text.replace(LONE_NUMBER, "-$&")],
  ["with its last item twice", inItems((items) => [...items, ...items.slice(-1)]), "likely"],
  ["with its last item left out", inItems((items) => items.slice(0, -1))],
  ["with only its first item", inItems((items) => items.slice(0, 1))],
  ["with its items reversed", inItems((items) => items.toReversed())],
  ["in upper case", inWords((word) => word.toUpperCase())],
  ["in lower case", inWords((word) => word.toLowerCase())],
  ["with capitals", inWords((word) => word.charAt(0).toUpperCase() + word.slice(1))],
  ["in mixed case", inWords((word, n) => (n % 2 ? word.toUpperCase() : word.toLowerCase()))],
  ["with an accent", (text) => text.replace(/[a-z](?=[^\n]*\n?$)/, "é")],
  ["with emoji", inWords((word) => `${word}🌱`)],
  ["with no-break spaces", (text) => text.replace(/(?<=\p{L}) (?=\p{L})/gu, "\u00a0")],
  ["with punctuation", (text) => text.replace(/(?<=\p{L})(?= |\n?$)/gu, (_, at) => ",.!'-"[at % 5] ?? "")],
  ["indented", (text) => text.replace(/^(?=.)/gm, "  ")],
  ["with wider gaps", (text) => text.replace(/ +/g, (_, at) => (at % 2 ? "  " : " \t"))],
  ["with a blank line", (text) => text.replace(/\n(?=.*\n?$)(?!$)/, "\n\n")],
  ["with each line twice over", (text) => (text.includes("\n") ? text.replace(/^.+$/gm, "$& $&") : text)],
  ["mirrored", (text) => (text.includes("\n") ? text : text + reversed(text))],
  ["empty", () => ""],
];

/** Other names for a file that was moved or removed. */
const OTHER_NAMES: Record<string, (file: path.ParsedPath) => string> = {
  "with a dot in a name": ({ dir, name, ext }) => path.posix.join(dir, `${name}.Final${ext}`),
  "with a longer name": ({ dir, name, ext }) => path.posix.join(dir, `My  Old ${name} (2)${ext}`),
  "with a hidden copy": ({ dir, base }) => path.posix.join(dir, `.${base}`),
  "with a copy further down": ({ dir, base }) => path.posix.join(dir, "inner", base),
};

/** Small steps away from an input that works. */
export function mutantsOf(probes: ProbeSet, datum: Datum): Datum[] {
  const text = textOf(probes, datum);
  if (text === undefined) return [];
  return MUTATIONS.flatMap(([name, change, guess]) =>
    change(text) === text ? [] : changed(datum, { name, text: change(text) }, guess ?? "unlikely"),
  );
}

/** A one-line value with each sign put in before its own, or at its end: two patterns for one format part on these. */
export function withEachSign(probes: ProbeSet, datum: Datum): Datum[] {
  const text = textOf(probes, datum)?.trimEnd() ?? "\n";
  if (text.includes("\n")) return [];
  const gaps = [...text.matchAll(/[^\w\s]|$/g)].slice(0, MOST_GAPS).map(({ index }) => index);
  return gaps.flatMap((at) =>
    [...SIGNS].map((sign) =>
      changed(datum, { name: `with ${sign} at ${at}`, text: text.slice(0, at) + sign + text.slice(at) }, "unlikely"),
    ),
  );
}

/** In place of the last number that stands alone. `>` and `>=` part on nothing but a limit itself. */
export function withNumber(text: string, number: string): string {
  const last = [...text.matchAll(LONE_NUMBER)].at(-1);
  return last ? text.slice(0, last.index) + number + text.slice(last.index + last[0].length) : text;
}

/** Whether a datum stays well-formed whatever is written into it. */
export function isFreeForm(probes: ProbeSet, datum: Datum): boolean {
  const kind = probeOf(probes, datum)?.kind;
  // A sample may be of any format, whatever its extension.
  if ("sample" in datum && kind !== "folder") return false;
  if (!kind) return /\p{L} \p{L}/u.test(textOf(probes, datum) ?? "");
  return ["text", "markdown", "folder", "git"].includes(kind) || KIND_TRAITS[kind].form === "text";
}

/** Writes phrases of a dictionary into a text, or into the files and names of a folder. */
export function withPhrases(probes: ProbeSet, datum: Datum, templates: string[], turn: number): Datum {
  if (!templates.length || !isFreeForm(probes, datum)) return datum;
  // Other words each time, or what an extractor finds would look like a fixed label.
  const word = FILLERS[turn % FILLERS.length] ?? "";
  const phrases = templates.map((template) => template.replaceAll("xxx", word));
  const name = `with ${listSome(phrases.map((phrase) => JSON.stringify(phrase)))}`;
  const content = probeOf(probes, datum)?.content;
  if (content?.type !== "tree") {
    const text = textOf(probes, datum) ?? "";
    return changed(datum, {
      name,
      text: text.includes("\n") ? intoLines(text, phrases, turn) : intoLine(text, phrases),
    });
  }
  const texts = Object.entries(content.files).filter(([file]) => /^(?!\.git\/).*\.(?!json)\w+$/.test(file));
  const onePerType = [...groupBy(texts, ([file]) => path.extname(file)).values()].map(
    (files) => files.at(-1) ?? files[0],
  );
  const files = [
    ...onePerType.map(([file, bytes]) => [file, intoLines(Buffer.from(bytes).toString(), phrases, turn)]),
    ...phrases
      .flatMap((phrase) => phrase.split("\n"))
      .flatMap((phrase) => asFiles(phrase, word))
      .map((file, n) => [file, `${file}${" kept".repeat(n)}\n`]),
  ];
  return changed(datum, { name, files: Object.fromEntries(files) });
}

/** For renamers and sweepers: files like one that they took away, and one that stands where they wrote. */
export function otherNames(removed: string, written?: string): Change[] {
  const adding = (name: string, file: string) => ({ name, files: { [file]: `Another file, ${name}.\n` } });
  return [
    ...Object.entries(OTHER_NAMES).map(([name, rename]) => adding(name, rename(path.posix.parse(removed)))),
    ...(written ? [adding("with a new name taken", written)] : []),
  ];
}

function intoLine(text: string, phrases: string[]): string {
  return text.replace(/(?<=\w) |$/, (space) => ` ${phrases.join(" and ")}${space}`);
}

/** Each phrase as a line of its own, and at the start, in the middle and at the end of one. */
function intoLines(text: string, phrases: string[], turn: number): string {
  const lines = text.split("\n");
  const planted = phrases.flatMap((phrase) =>
    phrase.includes("\n") ? phrase : [phrase, `${phrase} leads`, `words ${phrase} around`, `closing${phrase}`],
  );
  return lines.toSpliced((1 + turn) % lines.length, 0, ...planted).join("\n");
}

/** A phrase such as ".bak" may be looked for among the names of files. */
function asFiles(phrase: string, word: string): string[] {
  const name = FILE_NAME.exec(phrase)?.[1];
  if (!name) return [];
  return /^\w/.test(name) ? [name] : [name, word + name, `docs/memo${name}`];
}
