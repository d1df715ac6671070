import { field, listField, textField } from "../../base/loose-json.js";
import { shellLine } from "../../base/shell-line.js";
import { tagged, textParts, toolArguments, withoutHostNotes } from "../messages.js";
import { SHELL } from "../shell-commands.js";
import { fileRead, type Step, type TranscriptReader } from "../step.js";
import { shellCallsIn } from "./codex-script.js";

export const codex: TranscriptReader = {
  host: "codex",
  recognises: (record) => ["session_meta", "response_item", "event_msg"].includes(textField(record, "type")),
  read(records) {
    let cwd = "";
    return records.flatMap((record) => {
      // The session and each turn state the folder in which a call runs unless it names another.
      cwd = textField(record, "payload", "cwd") || cwd;
      return itemSteps(field(record, "payload"), cwd);
    });
  },
};

function itemSteps(item: unknown, cwd: string): Step[] {
  switch (field(item, "type")) {
    case "user_message":
      return userSteps(textField(item, "message"));
    case "message":
      return field(item, "role") === "user" ? textParts(field(item, "content")).flatMap(userSteps) : [];
    case "function_call":
      return shellSteps(toolArguments(field(item, "arguments")), cwd);
    case "custom_tool_call":
      return field(item, "name") === "exec"
        ? shellCallsIn(textField(item, "input")).flatMap((call) => shellSteps(call, cwd))
        : [];
    case "local_shell_call":
      return shellSteps(field(item, "action"), cwd);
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
function shellSteps(call: unknown, turnFolder: string): Step[] {
  const words = textParts(listField(call, "command"));
  const fromWords =
    /^-(l?c|command)$/i.test(words.at(-2) ?? "") && SHELL.test(words[0] ?? "") ? words.at(-1) : shellLine(words);
  const command = textField(call, "cmd") || textField(call, "command") || fromWords;
  const cwd = textField(call, "workdir") || textField(call, "working_directory") || turnFolder;
  return command ? [{ type: "shell", command, cwd }] : [];
}
