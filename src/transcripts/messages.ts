import { field, listField, textField, tryParseJson } from "../base/loose-json.js";
import type { Act, Event, ToolCall, ToolResult } from "./act.js";

/** A message's content is a string, a part or a list of parts. */
export function textParts(content: unknown): string[] {
  return [content].flat().flatMap((part) => {
    if (typeof part === "string") return part || [];
    return (field(part, "type") === "text" ? firstText(part, "text", "content") : textField(part, "text")) || [];
  });
}

/** Tool arguments and attributes come as they are, or as JSON inside a string. */
export function unpacked(value: unknown): unknown {
  return typeof value === "string" ? tryParseJson(value) : value;
}

/** The first of the fields that holds text, for what formats name in several ways. */
export function firstText(value: unknown, ...keys: string[]): string {
  return keys.map((key) => textField(value, key)).find(Boolean) ?? "";
}

const CALL = /(tool_use|^tool_call|^toolCall|^function|^function_call|^custom_tool_call|shell_call)$/;
const RESULT = /(tool_result|^tool_call_response|_call_output)$/;

/**
 * One message in the terms of Anthropic's API, of either of OpenAI's, or of OpenTelemetry, on which most hosts build.
 * `typed` reads the text of a user's message.
 */
export function messageEvents(message: unknown, typed: (parts: string[]) => Act[], cwd?: string): Event[] {
  const role = textField(message, "role");
  if (["tool", "toolResult", "function"].includes(role) && !field(message, "parts")) return [resultOf(message)];
  // In OpenAI's Responses a call or its output stands among the messages.
  const blocks = role ? [field(message, "content") ?? field(message, "parts")].flat() : [message];
  const calls = [...listField(message, "tool_calls"), field(message, "function_call") ?? []].flat();
  const texts = role ? textParts(blocks) : [];
  const said: Act[] = role === "assistant" && texts.length ? [{ type: "said", text: texts.join("\n") }] : [];
  return [
    ...blocks.filter((block) => RESULT.test(textField(block, "type"))).map(resultOf),
    ...(role === "user" && texts.length ? typed(texts) : said),
    ...[...blocks.filter((block) => CALL.test(textField(block, "type"))), ...calls].map((call) => callOf(call, cwd)),
  ];
}

function callOf(block: unknown, cwd?: string): ToolCall {
  const call = field(block, "function") ?? block;
  const input = unpacked(field(call, "input") ?? field(call, "arguments") ?? field(call, "action"));
  return { type: "call", id: firstText(block, "call_id", "id"), name: firstText(call, "name", "type"), input, cwd };
}

function resultOf(block: unknown): ToolResult {
  const content = field(block, "content") ?? field(block, "output") ?? field(block, "response");
  const mark = field(block, "is_error") ?? field(block, "isError");
  // Anthropic's API leaves the mark out of a result that is no error.
  const isError = typeof mark === "boolean" ? mark : field(block, "type") === "tool_result" ? false : undefined;
  return {
    type: "result",
    id: firstText(block, "tool_use_id", "tool_call_id", "toolCallId", "call_id", "id"),
    text: textParts(content).join("\n"),
    isError: field(content, "error") ? true : isError,
  };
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
