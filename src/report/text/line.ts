import type { Report } from "../report.js";

export type Tone = "critical" | "high" | "medium" | "strong" | "faint" | "added" | "removed";

export type Span = string | { tone: Tone; text: string };

/** Sections give raw text: escaping and colouring are done once, by the renderer, so none can forget. */
export type Line = Span | Span[];

/** A part of the text report. It gives no lines when it has nothing to say. */
export type Section = (report: Report) => Line[];

export const toned = (tone: Tone, text: string): Span => ({ tone, text });

export function indent(lines: Line[], depth = 1): Line[] {
  return lines.map((line) => ["  ".repeat(depth), line].flat());
}
