import { isDeeperThan } from "../base/depth.js";
import { NOISE } from "./noise.js";

export interface Leaf {
  path: (string | number)[];
  value: unknown;
}

const MASKED_NUMBER = /(?<=[:[,]\s{0,40})-?[\d.]*◌[\d.◌]*(?=\s*[,}\]])/g;
const STRING_OR_LONG_INTEGER = /"[^"\\]*(?:\\.[^"\\]*)*"|(?<![\d.eE+-])-?\d{16,}(?![\d.eE])/g;
/** Deeper data is read as plain text. */
const DEEPEST = 64;

/** An object or array, or one on each line. Undefined for any other text. */
export function parseJsonStructure(text: string): object | undefined {
  const trimmed = text.trim();
  if (!/^[[{]/.test(trimmed) || !/[\]}]$/.test(trimmed)) return undefined;
  const unmasked = trimmed.includes(NOISE) ? trimmed.replace(MASKED_NUMBER, `"${NOISE}"`) : trimmed;
  for (const candidate of new Set([trimmed, unmasked, `[${unmasked.split(/\r?\n/).join(",")}]`])) {
    try {
      const value = JSON.parse(withExactIntegers(candidate));
      return isDeeperThan(value, DEEPEST) ? undefined : value;
    } catch {
      // Not JSON in this reading.
    }
  }
  return undefined;
}

/** An integer that a double cannot hold is read as text, or it would equal its neighbours. */
function withExactIntegers(json: string): string {
  if (!/\d{16}/.test(json)) return json;
  return json.replace(STRING_OR_LONG_INTEGER, (token) =>
    token.startsWith('"') || String(Number(token)) === token ? token : `"${token}"`,
  );
}

export function leavesOf(value: unknown, path: Leaf["path"] = []): Leaf[] {
  const children = value && typeof value === "object" ? Object.entries(value) : [];
  if (!children.length) return [{ path, value }];
  return children.flatMap(([key, child]) => leavesOf(child, [...path, Array.isArray(value) ? Number(key) : key]));
}
