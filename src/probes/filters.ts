import { NOTATIONS } from "./notations.js";

const XML_ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

/** What may follow "|" in a template, and what a spec's `filter` may name. */
const FILTERS: Record<string, (text: string) => string> = {
  ...NOTATIONS,
  upper: (text) => text.toUpperCase(),
  lower: (text) => text.toLowerCase(),
  capital: (text) => text.charAt(0).toUpperCase() + text.slice(1),
  title: (text) => text.replace(/(?<=^| )[a-z]/g, (letter) => letter.toUpperCase()),
  json: (text) => JSON.stringify(text),
  yaml: (text) => (/^\p{L}[\p{L}\d ]*$/u.test(text) ? text : JSON.stringify(text)),
  csv: (text) => (/[",\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text),
  xml: (text) => text.replace(/[&<>"]/g, (character) => XML_ENTITIES[character] ?? character),
  sql: (text) => `'${text.replaceAll("'", "''")}'`,
  pdf: (text) => `(${text.replace(/[()\\]/g, "\\$&")})`,
  "spaced-json": (text) =>
    `${JSON.stringify(JSON.parse(text), null, 1).replace(/(,?)\n */g, (_, comma) => comma && ", ")}\n`,
  "pretty-json": (text) => `${JSON.stringify(JSON.parse(text), null, 2)}\n`,
  "compact-json": (text) => `${JSON.stringify(JSON.parse(text))}\n`,
  "ascii-json": (text) =>
    text.replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`),
  crlf: (text) => text.replaceAll("\n", "\r\n"),
  "no-final-newline": (text) => text.replace(/\n$/, ""),
  "blank-lines": (text) => mapEveryThirdLine(text, (line) => `${line}\n`),
  "blank-runs": (text) => mapEveryThirdLine(text, (line) => `${line}\n\n\n`),
  "trailing-spaces": (text) => mapEveryThirdLine(text, (line) => `${line}  `),
  "leading-spaces": (text) => mapEveryThirdLine(text, (line) => `  ${line}`),
  "case-variants": (text) => mapEveryThirdLine(text, (line) => line.toUpperCase()),
};

export function applyFilter(text: string, name: string): string {
  const filter = FILTERS[name];
  if (!filter) throw new Error(`No such filter: ${name}`);
  return filter(text);
}

function mapEveryThirdLine(text: string, change: (line: string) => string): string {
  return text
    .split("\n")
    .map((line, index) => (line && index % 3 === 1 ? change(line) : line))
    .join("\n");
}
