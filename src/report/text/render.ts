import picocolors from "picocolors";
import type { RenderOptions } from "../render-options.js";
import type { Report } from "../report.js";
import { escapeText } from "./escape.js";
import type { Line, Span, Tone } from "./line.js";
import { SECTIONS } from "./sections.js";

const COLOR_OF = {
  critical: "red",
  high: "yellow",
  medium: "cyan",
  strong: "bold",
  faint: "dim",
  added: "green",
  removed: "red",
} as const satisfies Record<Tone, string>;

export function renderText(report: Report, { color }: RenderOptions): string {
  const blocks = SECTIONS.map((section) => section(report)).filter((lines) => lines.length > 0);
  return blocks.map((lines) => renderLines(lines, color)).join("\n");
}

export function renderLines(lines: Line[], color = false): string {
  const colors = picocolors.createColors(color);
  const paint = (span: Span) =>
    typeof span === "string" ? escapeText(span) : colors[COLOR_OF[span.tone]](escapeText(span.text));
  return lines.map((line) => `${[line].flat().map(paint).join("").trimEnd()}\n`).join("");
}
