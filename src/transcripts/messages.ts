import { parseJson, textField } from "../base/loose-json.js";

/** A message's content is a string, a part or a list of parts. */
export function textParts(content: unknown): string[] {
  return [content].flat().flatMap((part) => (typeof part === "string" ? part : textField(part, "text")) || []);
}

/** Tool arguments come as an object, or as JSON inside a string. */
export function toolArguments(value: unknown): unknown {
  return typeof value === "string" ? parseJson(value) : value;
}

/** What stands between the first `<tag>` and its first or last closing tag. */
export function tagged(text: string, tag: string, end: "first" | "last" = "first"): string | undefined {
  const start = text.indexOf(`<${tag}>`);
  const stop = end === "first" ? text.indexOf(`</${tag}>`, start) : text.lastIndexOf(`</${tag}>`);
  return start < 0 || stop < start ? undefined : text.slice(start + tag.length + 2, stop).trim();
}

/** Hosts put their own notes into the user's turn, each wrapped in a tag such as `<system-reminder>`. */
export function withoutHostNotes(text: string): string {
  let rest = text.trim();
  for (;;) {
    const tag = /^<([a-z]+[_-][a-z_-]+)[ >]/.exec(rest)?.[1];
    const end = tag ? rest.indexOf(`</${tag}>`) : -1;
    if (!tag || end < 0) break;
    rest = rest.slice(end + tag.length + 3).trimStart();
  }
  const reminder = rest.endsWith("</system-reminder>") ? rest.indexOf("<system-reminder>") : -1;
  return reminder < 0 ? rest : rest.slice(0, reminder).trimEnd();
}
