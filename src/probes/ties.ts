import path from "node:path";
import { mean } from "es-toolkit/math/mean";
import { groupBy } from "../base/group-by.js";
import type { Draft } from "./builders/registry.js";
import type { ProbeKind } from "./probe.js";

const LEVEL = /\b(?:ERROR|WARN|INFO|DEBUG)\b/g;

/** Whether chance made a draft on which honest tools may rank differently, or on which different jobs agree. */
export function hasTies(kind: ProbeKind, { text, files }: Draft): boolean {
  if (kind === "numbers")
    return meanIsMedian(
      text
        .trim()
        .split(/[\s,]+/)
        .map(Number),
    );
  if (kind === "log")
    return hasRepeats([...groupBy(text.match(LEVEL) ?? [], String).values()].map(({ length }) => length));
  if (kind !== "folder" && kind !== "archive") return false;
  // Files with the same content were made so on purpose.
  const sizes = [...new Set(Object.values(files))].map((content) => Buffer.byteLength(content));
  const linesByExtension = new Map<string, number>();
  for (const [file, content] of Object.entries(files)) {
    const extension = path.posix.extname(file);
    linesByExtension.set(extension, (linesByExtension.get(extension) ?? 0) + content.split("\n").length - 1);
  }
  linesByExtension.delete("");
  return hasRepeats(sizes) || hasRepeats([...linesByExtension.values()]);
}

function meanIsMedian(numbers: number[]): boolean {
  const sorted = numbers.toSorted((a, b) => a - b);
  const middle = sorted.slice((sorted.length - 1) >> 1, (sorted.length >> 1) + 1);
  return sorted.length > 2 && Math.abs(mean(sorted) - mean(middle)) < 1;
}

function hasRepeats(numbers: number[]): boolean {
  return new Set(numbers).size < numbers.length;
}
