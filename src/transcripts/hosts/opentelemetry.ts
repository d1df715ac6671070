import { groupBy } from "../../base/group-by.js";
import { field, listField, textField } from "../../base/loose-json.js";
import type { TranscriptReader } from "../act.js";
import { firstText, unpacked } from "../messages.js";
import { type Exchange, exchangeEvents } from "./message-lists.js";

/** Spans or log records under the GenAI conventions, as OTLP JSON or as an SDK's console exporter writes them. */
export const openTelemetry: TranscriptReader = {
  format: "OpenTelemetry GenAI spans",
  hasOwnTools: true,
  recognises: (record) =>
    spansIn(record).some((span) => Object.keys(attributesOf(span)).some((key) => key.startsWith("gen_ai."))),
  read(records) {
    // A span is exported when it ends, and traces overlap.
    const spans = records.flatMap(spansIn).sort((a, b) => startOf(a) - startOf(b));
    const traces = groupBy(spans, (span) => textField(span, "traceId") || textField(span, "context", "trace_id"));
    const events = exchangeEvents([...traces.values()].flatMap((trace) => trace.flatMap(exchangesOf)));
    // A call is told by the model's span, and again by the tool's own.
    const told = new Set<string>();
    return events.filter((event) => {
      if (event.type === "prompt") told.clear();
      if (event.type !== "call" || !event.id) return true;
      const key = `${event.id} ${event.name}`;
      return !told.has(key) && told.add(key);
    });
  },
};

function spansIn(record: unknown): unknown[] {
  const below = (...keys: string[]) =>
    keys.reduce((level, key) => level.flatMap((item) => listField(item, key)), [record]);
  if (field(record, "attributes")) return [record];
  return [
    ...below("resourceSpans", "scopeSpans", "spans"),
    ...below("resourceLogs", "scopeLogs", "logRecords"),
    ...below("spans"),
  ];
}

/** In milliseconds. */
function startOf(span: unknown): number {
  const nanoseconds = field(span, "startTimeUnixNano") ?? field(span, "timeUnixNano");
  if (typeof nanoseconds === "string" || typeof nanoseconds === "number") return Number(nanoseconds) / 1e6 || 0;
  return Date.parse(firstText(span, "start_time", "startTime")) || 0;
}

function exchangesOf(span: unknown): Exchange[] {
  // The messages may be on an event of the span.
  const attributes = Object.assign(
    {},
    ...listField(span, "events").slice(0, 100).map(attributesOf),
    attributesOf(span),
  );
  const tool = (key: string): unknown => attributes[`gen_ai.tool.${key}`];
  if (tool("name")) {
    const hasFailed = Boolean(attributes["error.type"]) || /^(2|(STATUS_CODE_)?ERROR)$/.test(statusOf(span));
    const content = tool("call.result") ?? firstText(field(span, "status"), "message", "description");
    const call = { type: "tool_use", id: tool("call.id"), name: tool("name"), input: tool("call.arguments") };
    return [{ received: [call, { type: "tool_result", id: call.id, content, is_error: hasFailed }] }];
  }
  const [sent, received] = ["input", "output"].map((side) => unpacked(attributes[`gen_ai.${side}.messages`]));
  // An agent's span starts before its tools and answers after them, so the answer would be out of place.
  const isAgent = attributes["gen_ai.operation.name"] === "invoke_agent";
  const answer = listField(received).filter(
    (message) => !isAgent || listField(message, "parts").some((part) => field(part, "type") !== "text"),
  );
  return [{ sent: Array.isArray(sent) ? sent : undefined, received: answer }];
}

function statusOf(span: unknown): string {
  const code = field(span, "status", "code") ?? field(span, "status", "status_code");
  return typeof code === "number" || typeof code === "string" ? `${code}` : "";
}

function attributesOf(span: unknown): Record<string, unknown> {
  const attributes = field(span, "attributes");
  return Array.isArray(attributes) ? plainPairs(attributes) : { ...(typeof attributes === "object" && attributes) };
}

function plainPairs(pairs: unknown[]): Record<string, unknown> {
  return Object.fromEntries(pairs.map((pair) => [textField(pair, "key"), plain(field(pair, "value"))]));
}

/** OTLP wraps each value in the name of its type. */
function plain(value: unknown): unknown {
  if (field(value, "arrayValue")) return listField(value, "arrayValue", "values").map(plain);
  if (field(value, "kvlistValue")) return plainPairs(listField(value, "kvlistValue", "values"));
  return Object.values(value ?? {})[0];
}
