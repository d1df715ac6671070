import { field, listField, textField } from "../../base/loose-json.js";
import { type Event, type TranscriptReader, typedPrompt } from "../act.js";
import { firstText, tagged, textParts, withoutHostNotes } from "../messages.js";
import { settleCalls } from "../tool-calls.js";

const PASTED_FILES = "--- Content from referenced files ---";

export const gemini: TranscriptReader = {
  format: "Gemini CLI",
  host: "gemini-cli",
  recognises: (record) => field(record, "type") === "gemini" || field(record, "projectHash") !== undefined,
  read(records) {
    const events = finalMessages(records).flatMap(recordEvents);
    if (settleCalls(events).some((act) => act.type === "skill")) return events;
    // Rewinding is what a user does after the wrong skill fired, and it does not undo what the skill did.
    return finalMessages(records.filter((record) => !field(record, "$rewindTo"))).flatMap(recordEvents);
  },
};

/** The file is a log of amendments: a message is written again whenever it changes. */
function finalMessages(records: unknown[]): unknown[] {
  const messages: unknown[] = [];
  const positions = new Map<string, number>();
  const put = (message: unknown) => {
    const id = textField(message, "id");
    const position = positions.get(id) ?? messages.length;
    messages[position] = message;
    if (id) positions.set(id, position);
  };
  const cut = (length: number) => {
    for (const message of messages.splice(length)) positions.delete(textField(message, "id"));
  };
  for (const record of records) {
    const all = field(record, "$set", "messages") ?? field(record, "messages");
    const rewindTo = textField(record, "$rewindTo");
    // The host replaces the list when it compresses the chat, but what it drops then did happen.
    if (Array.isArray(all)) all.forEach(put);
    else if (rewindTo) cut(positions.get(rewindTo) ?? 0);
    else if (field(record, "type")) put(record);
  }
  return messages;
}

function recordEvents(message: unknown): Event[] {
  if (field(message, "type") !== "user") {
    const text = field(message, "type") === "gemini" ? textParts(field(message, "content")).join("\n") : "";
    return [{ type: "said", text }, ...listField(message, "toolCalls").flatMap(toolEvents)];
  }
  // `displayContent` is what was typed, before @files were pasted in.
  const parts = textParts(field(message, "displayContent") ?? field(message, "content"));
  const [typed = ""] = parts.map(withoutHostNotes).join("\n").split(PASTED_FILES, 1);
  return typedPrompt(typed);
}

function toolEvents(call: unknown): Event[] {
  const id = textField(call, "id");
  const status = field(call, "status");
  // The results of all calls of one turn may be written under each of them.
  const responses = [field(call, "result")].flat().map((part) => field(part, "functionResponse"));
  const own = responses.find((response) => field(response, "id") === id) ?? responses[0];
  const text = firstText(field(own, "response"), "output", "error");
  const instructions = field(call, "name") === "activate_skill" ? tagged(text, "instructions", "last") : undefined;
  return [
    { type: "call", id, name: textField(call, "name"), input: field(call, "args") },
    { type: "result", id, text, isError: status === "error", isRefused: status === "cancelled", instructions },
  ];
}
