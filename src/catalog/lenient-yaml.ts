import { loadAll, YAMLException } from "js-yaml";
import { LIMITS } from "./limits.js";

/** A key at the left margin, and the lines that belong to it. */
interface YamlEntry {
  key: string;
  /** Counted from 0. */
  line: number;
  lines: string[];
}

interface YamlError {
  reason: string;
  /** Counted from 0. */
  line: number;
}

/** With both, the value was read by repairing the error. */
interface YamlReading {
  value?: unknown;
  error?: YamlError;
}

const KEY = /^["']?([\p{L}\p{N}_$][\p{L}\p{N}_ .-]*)["']?:(?:\s|$)/u;

/** Reads YAML as the forgiving hosts do: a value that only lacks its quotes is taken as text. */
export function readLenientYaml(text: string): YamlReading {
  const strict = parse(text);
  if (!strict.error) return strict;
  if (/max(Depth|Aliases)/.test(strict.error.reason)) {
    const reason = `more than ${LIMITS.yamlDepth} levels or ${LIMITS.yamlAliases} aliases`;
    return { error: { ...strict.error, reason } };
  }
  const repaired = repair(text.split("\n"), 0);
  return repaired.error ? repaired : { value: repaired.value, error: strict.error };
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
    // Throws on an alias that holds itself, which would trap whatever walks the value.
    if (text.includes("&")) JSON.stringify(value);
    return { value };
  } catch (error) {
    if (error instanceof YAMLException) return { error: { reason: error.reason, line: error.mark?.line ?? 0 } };
    return { error: { reason: "an alias refers to itself", line: 0 } };
  }
}

function repair(lines: string[], depth: number): YamlReading {
  const fields: [string, unknown][] = [];
  for (const entry of splitEntries(lines)) {
    const { value, error } = parse(entry.lines.join("\n"), true);
    if (!error) {
      if (entry.key) fields.push(...Object.entries(value ?? {}));
      continue;
    }
    const mended = entry.key && depth < LIMITS.yamlDepth ? mend(entry, depth) : undefined;
    if (mended === undefined) {
      const last = Math.max(
        0,
        entry.lines.findLastIndex((line) => line.trim()),
      );
      return { error: { ...error, line: entry.line + Math.min(error.line, last) } };
    }
    fields.push([entry.key, mended]);
  }
  return { value: Object.fromEntries(fields) };
}

function mend(entry: YamlEntry, depth: number): unknown {
  const [first = "", ...rest] = entry.lines;
  const margin = /^ +/.exec(rest[0] ?? "")?.[0];
  if (margin && first.replace(KEY, "").trim() === "" && entry.key !== "description") {
    const inner = rest.map((line) => (line.startsWith(margin) ? line.slice(margin.length) : line));
    if (KEY.test(inner[0] ?? "")) return repair(inner, depth + 1).value;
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
