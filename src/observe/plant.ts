import path from "node:path";
import { groupBy } from "../base/group-by.js";
import { listSome } from "../base/wording.js";
import type { ProbeSet } from "../probes/probe.js";
import { type Datum, probeOf, type Source } from "./recipe.js";

/** The kinds that stay well-formed whatever is written into them. */
const FREE_TEXT: Source[] = ["text", "lines", "markdown", "code", "log", "folder"];
const FILLERS = ["fig", "oak", "gem", "hut", "owl"];
const FILE_NAME = /^\*?([\w-]*\.[\w.]+~?|~)$/;

export function takesPhrases(source: Source): boolean {
  return FREE_TEXT.includes(source);
}

/** A probe with phrases written into it. Any other datum is left as it is. */
export function plant(probes: ProbeSet, datum: Datum, templates: string[]): Datum {
  const content = probeOf(probes, datum)?.content;
  if (!("kind" in datum) || !takesPhrases(datum.kind) || !content || !templates.length) return datum;
  // Other words each time, or what an extractor finds would look like a fixed label.
  const word = FILLERS[datum.index % FILLERS.length] ?? "";
  const phrases = templates.map((template) => template.replaceAll("xxx", word));
  const name = `with ${listSome(phrases.map((phrase) => JSON.stringify(phrase)))}`;
  const into = (text: string) => (datum.kind === "text" ? intoLine : intoLines)(text, phrases, datum.index);
  if (content.type === "text") return { ...datum, change: { name, text: into(content.text) } };
  if (content.type !== "tree") return datum;
  const texts = Object.entries(content.files).filter(([file]) => /\.(?!json)\w+$/.test(file));
  const onePerType = [...groupBy(texts, ([file]) => path.extname(file)).values()].map(
    (files) => files.at(-1) ?? files[0],
  );
  const files = [
    ...onePerType.map(([file, bytes]) => [file, into(Buffer.from(bytes).toString())]),
    ...phrases
      .flatMap((phrase) => phrase.split("\n"))
      .flatMap((phrase) => asFiles(phrase, word))
      .map((file, n) => [file, `${file}${" kept".repeat(n)}\n`]),
  ];
  return { ...datum, change: { name, files: Object.fromEntries(files) } };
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
