import stringify from "fast-json-stable-stringify";
import { parseJsonStructure } from "./json.js";

/** A text with only the differences between languages and platforms folded: escapes, line ends, "1.0". */
export function surfaceOf(text: string): string {
  const json = parseJsonStructure(text);
  if (json) return stringify(json);
  return text
    .replaceAll("\r\n", "\n")
    .replace(/(?<=\d)\.0(?![\d.])/g, "")
    .trimEnd();
}

/** The data inside an envelope such as {"ok": true, "rows": [...]}, or the text itself. */
export function withoutEnvelope(text: string, inputWords: ReadonlySet<string>): string {
  const json = parseJsonStructure(text);
  if (!json || Array.isArray(json) || Object.keys(json).some((key) => inputWords.has(key))) return text;
  const [largest = ""] = Object.values(json)
    .map((child) => (typeof child === "string" ? child : JSON.stringify(child, null, text.includes("\n ") ? 2 : 0)))
    .sort((a, b) => b.length - a.length);
  return withoutEnvelope(largest, inputWords);
}

export function formatOf(text: string): string {
  if (parseJsonStructure(text)) return /^\s*\{.*\}\r?\n\{/.test(text) ? "JSON Lines" : "JSON";
  const lines = text.split("\n").filter((line) => line.trim());
  const isMostly = (pattern: RegExp) => lines.filter((line) => pattern.test(line)).length >= lines.length * 0.6;
  if (/<\/(table|p|h\d|ul|div|body)>/i.test(text)) return "HTML";
  if (/<\/[\w:-]+>/.test(text)) return "XML";
  if (isMostly(/\|/)) return "a table";
  if (isMostly(/^\s*(insert|create|values|\()/i)) return "SQL";
  if (isMostly(/^\s*(- )?["']?[\w .-]+["']?:(\s|$)|^\s*- /)) return "YAML";
  if (isMostly(/^\s*[\w."-]+\s?=|^\[/)) return "properties";
  if (isMostly(/\t/)) return "TSV";
  if (isMostly(/,\S/)) return "CSV";
  return isMostly(/;\S/) ? "semicolon CSV" : "text";
}
