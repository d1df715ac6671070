import { field, textField } from "../../base/loose-json.js";
import { type Act, type Event, skillAt, type TranscriptReader } from "../act.js";
import { messageEvents, tagged, withoutHostNotes } from "../messages.js";
import { shellCallsIn } from "./codex-script.js";

const REQUEST_MARKER = /## My request(?: for Codex)?:/;

export const codex: TranscriptReader = {
  format: "Codex",
  host: "codex",
  recognises: (record) => ["session_meta", "response_item", "event_msg"].includes(textField(record, "type")),
  read(records) {
    let cwd = "";
    return records.flatMap((record) => {
      // The session and each turn state the folder in which a call runs unless it names another.
      cwd = textField(record, "payload", "cwd") || cwd;
      return itemEvents(field(record, "payload"), cwd);
    });
  },
};

/** What `codex exec --json` prints. It never holds the prompt. */
export const codexExec: TranscriptReader = {
  format: "codex exec --json",
  host: "codex",
  recognises: (record) => ["thread.started", "item.started", "item.completed"].includes(textField(record, "type")),
  read(records) {
    // An item is printed again whenever it changes.
    const items = new Map(records.map((record, at) => [field(record, "item", "id") ?? at, field(record, "item")]));
    return [...items.values()].flatMap((item): Event[] => {
      if (field(item, "type") !== "command_execution" || field(item, "status") === "declined") return [];
      return [
        { type: "call", id: "", name: "shell", input: item },
        { type: "result", id: "", text: textField(item, "aggregated_output"), isError: false },
      ];
    });
  },
};

function itemEvents(item: unknown, cwd: string): Event[] {
  const type = field(item, "type");
  if (type === "user_message") return userActs(textField(item, "message"));
  if (type === "custom_tool_call" && field(item, "name") === "exec") {
    const id = textField(item, "call_id");
    return shellCallsIn(textField(item, "input")).map((input) => ({ type: "call", id, name: "shell", input, cwd }));
  }
  return messageEvents(item, (parts) => parts.flatMap(userActs), cwd);
}

function userActs(text: string): Act[] {
  if (text.trimStart().startsWith("<skill>")) {
    const whole = tagged(text, "skill", "last") ?? "";
    const file = whole.slice(whole.indexOf("</path>") + "</path>".length);
    return [{ type: "skill", name: tagged(whole, "name") }, ...skillAt(tagged(whole, "path") ?? "", file)];
  }
  if (text.startsWith("# AGENTS.md instructions")) return [];
  // The editor extension and the app put the open files ahead of what was typed.
  const prompt = withoutHostNotes(text.split(REQUEST_MARKER).at(-1) ?? "");
  return prompt ? [{ type: "prompt", text: prompt }] : [];
}
