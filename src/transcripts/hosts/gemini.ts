import { field, listField, textField } from "../../base/loose-json.js";
import { tagged, textParts, withoutHostNotes } from "../messages.js";
import { fileRead, type Step, type TranscriptReader, typedPrompt } from "../step.js";

const PASTED_FILES = "--- Content from referenced files ---";

export const gemini: TranscriptReader = {
  host: "gemini-cli",
  recognises: (record) => field(record, "type") === "gemini" || field(record, "projectHash") !== undefined,
  read(records) {
    const steps = finalMessages(records).flatMap(messageSteps);
    if (steps.some((step) => step.type === "skill")) return steps;
    // Rewinding is what a user does after the wrong skill fired, and it does not undo what the skill did.
    return finalMessages(records.filter((record) => !field(record, "$rewindTo"))).flatMap(messageSteps);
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

function messageSteps(message: unknown): Step[] {
  if (field(message, "type") !== "user") return listField(message, "toolCalls").flatMap(toolSteps);
  // `displayContent` is what was typed, before @files were pasted in.
  const parts = textParts(field(message, "displayContent") ?? field(message, "content"));
  const [typed = ""] = parts.map(withoutHostNotes).join("\n").split(PASTED_FILES, 1);
  return typedPrompt(typed);
}

function toolSteps(call: unknown): Step[] {
  const argument = (key: string) => textField(call, "args", key);
  switch (field(call, "name")) {
    case "activate_skill": {
      // The results of all calls of one turn may be written under each of them.
      const responses = [field(call, "result")].flat().map((part) => field(part, "functionResponse"));
      const own = responses.find((response) => field(response, "id") === field(call, "id")) ?? responses[0];
      const output = textField(own, "response", "output");
      return [{ type: "skill", name: argument("name"), instructions: tagged(output, "instructions", "last") }];
    }
    case "run_shell_command":
      return [{ type: "shell", command: argument("command"), cwd: argument("dir_path") || argument("directory") }];
    case "read_file":
      return fileRead(argument("file_path") || argument("absolute_path"));
    default:
      return [];
  }
}
