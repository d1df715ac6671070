import { field, listField, textField } from "../../base/loose-json.js";
import { type Event, type TranscriptReader, typedPrompt } from "../act.js";
import { messageEvents, withoutHostNotes } from "../messages.js";

/** What an application sent to Anthropic's or OpenAI's API: the messages themselves, or requests and responses. */
export const messageLists: TranscriptReader = {
  format: "Anthropic or OpenAI messages",
  hasOwnTools: true,
  recognises: (record) => [...(requestIn(record) ?? []), ...responseIn(record)].some(isMessage),
  read: (records) =>
    exchangeEvents(records.map((record) => ({ sent: requestIn(record), received: responseIn(record) }))),
};

export interface Exchange {
  /** The messages of a request. */
  sent?: unknown[];
  received: unknown[];
}

/** Each request repeats the conversation so far, which is read once. */
export function exchangeEvents(exchanges: Exchange[]): Event[] {
  const eventsOf = (message: unknown) =>
    messageEvents(message, (parts) => typedPrompt(parts.map(withoutHostNotes).join("\n")));
  let history: string[] = [];
  return exchanges.flatMap(({ sent, received }) => {
    const repeated = (sent ?? []).flatMap(eventsOf);
    const answer = received.flatMap(eventsOf);
    let known = 0;
    if (sent) {
      const keys = repeated.map(keyOf);
      while (known < keys.length && keys[known] === history[known]) known++;
      history = keys;
    }
    for (const event of answer) history.push(keyOf(event));
    return [...repeated.slice(known), ...answer];
  });
}

/** Applications shorten old results. */
const keyOf = (event: Event) => (event.type === "result" ? event.id : JSON.stringify(event));

function isMessage(value: unknown): boolean {
  const hasContent = field(value, "content") !== undefined || field(value, "tool_calls") !== undefined;
  return (
    (hasContent && ["user", "assistant"].includes(textField(value, "role"))) || field(value, "type") === "function_call"
  );
}

function requestIn(record: unknown): unknown[] | undefined {
  const request = field(record, "request") ?? record;
  const messages = field(request, "messages") ?? field(request, "input");
  if (typeof messages === "string" && field(request, "model")) return [{ role: "user", content: messages }];
  return Array.isArray(messages) ? messages : undefined;
}

function responseIn(record: unknown): unknown[] {
  const response = field(record, "response") ?? record;
  if (field(response, "choices")) return [field(response, "choices", "0", "message")];
  return field(response, "output") && !field(response, "call_id") ? listField(response, "output") : [response];
}
