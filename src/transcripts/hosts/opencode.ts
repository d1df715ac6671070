import { field, listField, textField } from "../../base/loose-json.js";
import { type Event, type TranscriptReader, typedPrompt } from "../act.js";
import { firstText } from "../messages.js";

const SKILL_TEXT = /^<skill_content [^\n]*\n# Skill: [^\n]*\n(.*)\nBase directory for this skill: /s;

/** What `opencode export` prints, and the list of messages that its server gives. */
export const openCode: TranscriptReader = {
  format: "OpenCode",
  host: "opencode",
  recognises: (record) =>
    messagesIn(record).some((message) => field(message, "info", "role") && field(message, "parts")),
  read: (records) => records.flatMap(messagesIn).flatMap(messageEvents),
};

const messagesIn = (record: unknown) => (field(record, "messages") ? listField(record, "messages") : [record]);

function messageEvents(message: unknown): Event[] {
  const parts = listField(message, "parts");
  // Synthetic parts are the host's own, such as a file that was attached.
  const written = parts.filter((part) => field(part, "type") === "text" && !field(part, "synthetic"));
  const text = written.map((part) => textField(part, "text")).join("\n");
  if (field(message, "info", "role") === "user") return typedPrompt(text);
  const calls = parts.filter((part) => field(part, "type") === "tool");
  const cwd = textField(message, "info", "path", "cwd");
  return [{ type: "said", text }, ...calls.flatMap((part) => toolEvents(part, cwd))];
}

function toolEvents(part: unknown, cwd: string): Event[] {
  const [id, state] = [textField(part, "callID"), field(part, "state")];
  const text = firstText(state, "output", "error");
  return [
    { type: "call", id, name: textField(part, "tool"), input: field(state, "input"), cwd },
    // A command that fails is "completed", with its exit status.
    {
      type: "result",
      id,
      text,
      isError: false,
      isRefused: field(state, "status") === "error",
      instructions: SKILL_TEXT.exec(text)?.[1],
    },
  ];
}
