import { field, textField } from "../../base/loose-json.js";
import { type Act, skillAt, type TranscriptReader, typedPrompt } from "../act.js";
import { messageEvents, tagged, withoutHostNotes } from "../messages.js";

export const cursor: TranscriptReader = {
  format: "Cursor",
  host: "cursor",
  recognises: (record) =>
    ["user", "assistant"].includes(textField(record, "role")) && field(record, "message", "content") !== undefined,
  read: (records) =>
    records.flatMap((record) =>
      messageEvents({ role: field(record, "role"), content: field(record, "message", "content") }, userActs),
    ),
};

function userActs(parts: string[]): Act[] {
  const text = parts.join("\n");
  const attached = tagged(text, "manually_attached_skills") ?? "";
  return [
    ...typedPrompt(tagged(text, "user_query", "last") ?? withoutHostNotes(text)),
    ...[...attached.matchAll(/^Path: (.+)$/gm)].flatMap(([, file = ""]) => skillAt(file.trim())),
  ];
}
