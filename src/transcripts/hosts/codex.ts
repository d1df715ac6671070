import { field, listField, textField } from "../../base/loose-json.js";
import { shellLine } from "../../base/shell-line.js";
import { tagged, textParts, toolArguments, withoutHostNotes } from "../messages.js";
import { fileRead, type Step, type TranscriptReader } from "../step.js";

export const codex: TranscriptReader = {
  host: "codex",
  recognises: (record) => ["session_meta", "response_item", "event_msg"].includes(textField(record, "type")),
  read: (records) => records.flatMap((record) => itemSteps(field(record, "payload"))),
};

function itemSteps(item: unknown): Step[] {
  switch (field(item, "type")) {
    case "user_message":
      return userSteps(textField(item, "message"));
    case "message":
      return field(item, "role") === "user" ? textParts(field(item, "content")).flatMap(userSteps) : [];
    case "function_call":
      return shellSteps(toolArguments(field(item, "arguments")));
    case "local_shell_call":
      return shellSteps(field(item, "action"));
    default:
      return [];
  }
}

function userSteps(text: string): Step[] {
  if (text.trimStart().startsWith("<skill>")) {
    const whole = tagged(text, "skill", "last") ?? "";
    const file = whole.slice(whole.indexOf("</path>") + "</path>".length);
    return [{ type: "skill", name: tagged(whole, "name") }, ...fileRead(tagged(whole, "path") ?? "", file)];
  }
  if (text.startsWith("# AGENTS.md instructions")) return [];
  // The editor extension puts the open files ahead of what was typed.
  const prompt = withoutHostNotes(text.split("## My request for Codex:").at(-1) ?? "");
  return prompt ? [{ type: "prompt", text: prompt }] : [];
}

/** `exec_command` has `cmd`, `shell_command` has `command`, and `shell` has a list of words. */
function shellSteps(call: unknown): Step[] {
  const words = textParts(listField(call, "command"));
  const fromWords = /^-l?c$/.test(words[1] ?? "") ? words[2] : shellLine(words);
  const command = textField(call, "cmd") || textField(call, "command") || fromWords;
  const cwd = textField(call, "workdir") || textField(call, "working_directory");
  return command ? [{ type: "shell", command, cwd }] : [];
}
