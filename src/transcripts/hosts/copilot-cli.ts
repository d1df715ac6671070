import { field, textField } from "../../base/loose-json.js";
import { type Event, skillAt, type TranscriptReader, typedPrompt } from "../act.js";
import { unpacked } from "../messages.js";

export const copilotCli: TranscriptReader = {
  format: "Copilot CLI",
  host: "copilot-cli",
  recognises: (record) => ["session.start", "user.message", "skill.invoked"].includes(textField(record, "type")),
  read: (records) => records.flatMap(recordEvents),
};

function recordEvents(record: unknown): Event[] {
  const data = (...keys: string[]) => textField(record, "data", ...keys);
  const id = data("toolCallId");
  switch (field(record, "type")) {
    case "user.message":
      // The host sends a skill's text to the model as a message of its own.
      return data("content").startsWith("<skill-context") ? [] : typedPrompt(data("content"));
    case "assistant.message":
      return [{ type: "said", text: data("content") }];
    case "skill.invoked":
      return [{ type: "skill", name: data("name") }, ...skillAt(data("path"), data("content"))];
    case "tool.execution_start":
      return [{ type: "call", id, name: data("toolName"), input: unpacked(field(record, "data", "arguments")) }];
    case "tool.execution_complete": {
      const text = data("error", "message") || data("result", "content");
      return [{ type: "result", id, text, isError: field(record, "data", "success") === false }];
    }
    default:
      return [];
  }
}
