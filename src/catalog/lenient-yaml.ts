import { loadAll, YAMLException } from "js-yaml";
import { LIMITS } from "./limits.js";

/** A key at the left margin, and the lines that belong to it. */
interface YamlEntry {
  key: string;
  /** Counted from 0. */
  line: number;
  lines: string[];
}

export interface YamlError {
  reason: string;
  /** Counted from 0. */
  line: number;
}

/** An entry that had to be taken as text, or that repeats a key. */
export interface Repair extends YamlError {
  key: string;
  depth: number;
  /** Its value, as it was typed. */
  typed: string;
  kind: "one-line" | "several-lines" | "repeated";
}

/** With both, the value was read by repairing the error. */
interface YamlReading {
  value?: unknown;
  error?: YamlError;
  repairs?: Repair[];
}

// YAML wants a plain space after the colon. People paste a no-break one, or type none.
const KEY = /^["']?([\p{L}\p{N}_$][\p{L}\p{N}_ .-]*)["']?:(?:\s|$|(?<=^name:|^description:))/u;

/** Reads YAML as the forgiving hosts do: a value that only lacks its quotes is taken as text. */
export function readLenientYaml(text: string): YamlReading {
  const strict = parse(text);
  if (!strict.error) return strict;
  if (/max(Depth|Aliases)/.test(strict.error.reason)) {
    const reason = `more than ${LIMITS.yamlDepth} levels or ${LIMITS.yamlAliases} aliases`;
    return { error: { ...strict.error, reason } };
  }
  const repairs: Repair[] = [];
  const repaired = repair(text.split("\n"), { depth: 0, line: 0, repairs });
  return repaired.error ? repaired : { value: repaired.value, error: strict.error, repairs };
}

export function splitEntries(lines: string[]): YamlEntry[] {
  const entries: YamlEntry[] = [];
  lines.forEach((text, line) => {
    const key = KEY.exec(text)?.[1];
    if (key !== undefined || entries.length === 0) entries.push({ key: key?.trimEnd() ?? "", line, lines: [text] });
    else entries.at(-1)?.lines.push(text);
  });
  return entries;
}

/** An entry's value as it was typed, on one line. */
export function literalValue({ lines }: YamlEntry): string {
  const parts = lines.filter((line) => !line.startsWith("#")).map((line) => line.trim());
  return parts.filter(Boolean).join(" ").replace(KEY, "");
}

function parse(text: string, allowRepeatedKeys = false): YamlReading {
  try {
    const [value] = loadAll(text, {
      maxDepth: LIMITS.yamlDepth,
      maxAliases: LIMITS.yamlAliases,
      json: allowRepeatedKeys,
    });
    if (typeof value === "string" && KEY.test(text))
      return { error: { reason: "no plain space follows the colon", line: 0 } };
    // Throws on an alias that holds itself, which would trap whatever walks the value.
    if (text.includes("&")) JSON.stringify(value);
    return { value };
  } catch (error) {
    if (error instanceof YAMLException) return { error: { reason: error.reason, line: error.mark?.line ?? 0 } };
    return { error: { reason: "an alias refers to itself", line: 0 } };
  }
}

/** Where a block of entries lies, and the list to which its repairs are added. */
interface Block {
  depth: number;
  line: number;
  repairs: Repair[];
}

function repair(lines: string[], block: Block): YamlReading {
  const fields = new Map<string, unknown>();
  for (const entry of splitEntries(lines)) {
    const { key } = entry;
    const note = (kind: Repair["kind"], reason: string) =>
      block.repairs.push({
        key,
        kind,
        reason,
        typed: literalValue(entry),
        depth: block.depth,
        line: block.line + entry.line,
      });
    if (fields.has(key)) note("repeated", `"${key}" is given twice`);
    const { value, error } = parse(entry.lines.join("\n"), true);
    if (!error) {
      if (key) for (const [name, inner] of Object.entries(value ?? {})) fields.set(name, inner);
      continue;
    }
    const last = Math.max(
      0,
      entry.lines.findLastIndex((line) => line.trim() && !line.startsWith("#")),
    );
    const mended = key && block.depth < LIMITS.yamlDepth ? mend(entry, block) : undefined;
    if (mended === undefined) return { error: { ...error, line: entry.line + Math.min(error.line, last) } };
    if (typeof mended === "string") note(last > 0 ? "several-lines" : "one-line", error.reason);
    fields.set(key, mended);
  }
  return { value: Object.fromEntries(fields) };
}

function mend(entry: YamlEntry, { depth, line, repairs }: Block): unknown {
  const [first = "", ...rest] = entry.lines;
  const margin = /^ +/.exec(rest[0] ?? "")?.[0];
  if (margin && first.replace(KEY, "").trim() === "" && entry.key !== "description") {
    const inner = rest.map((each) => (each.startsWith(margin) ? each.slice(margin.length) : each));
    if (KEY.test(inner[0] ?? ""))
      return repair(inner, { depth: depth + 1, line: line + entry.line + 1, repairs }).value;
  }
  const text = literalValue(entry).replace(/^[|>][+-]? /, "");
  // A name is one line, so more lines are a misplaced key; an open quote or bracket has no known end.
  if ((entry.key === "name" && text !== literalValue({ ...entry, lines: [first] })) || isLeftOpen(text))
    return undefined;
  return /^(["']).*\1$/.test(text) ? text.slice(1, -1) : text;
}

function isLeftOpen(text: string): boolean {
  const closer = { '"': '"', "'": "'", "[": "]", "{": "}" }[text.charAt(0)];
  return closer !== undefined && !text.includes(closer, 1);
}
