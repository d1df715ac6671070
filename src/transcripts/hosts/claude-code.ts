import { field, listField, textField } from "../../base/loose-json.js";
import { tagged, textParts, withoutHostNotes } from "../messages.js";
import { fileRead, type Step, type TranscriptReader, typedPrompt } from "../step.js";

const SKILL_HEADER = /^Base directory for this skill: ([^\r\n]+)/;

export const claudeCode: TranscriptReader = {
  host: "claude-code",
  recognises: (record) =>
    ["user", "assistant"].includes(textField(record, "type")) && field(record, "message", "content") !== undefined,
  read: (records) =>
    records.flatMap((record) => {
      const type = field(record, "type");
      if (type === "user") return userSteps(record, field(record, "message", "content"));
      // What the user types while the agent works is kept as an attachment.
      const attachment = field(record, "attachment");
      if (field(attachment, "type") === "queued_command") return userSteps(attachment, field(attachment, "prompt"));
      return type === "assistant" ? listField(record, "message", "content").flatMap((b) => toolSteps(b, record)) : [];
    }),
};

function userSteps(record: unknown, content: unknown): Step[] {
  const parts = textParts(content);
  const text = parts.join("\n");
  const [header, folder] = SKILL_HEADER.exec(text) ?? [];
  if (header) {
    const end = text.lastIndexOf("\n\nARGUMENTS: ");
    return [
      {
        type: "skill",
        folder: folder?.replaceAll("\\", "/"),
        instructions: text.slice(header.length, end < 0 ? undefined : end),
      },
    ];
  }
  if (field(record, "isMeta") || field(record, "isCompactSummary")) return [];
  const command = text.trimStart().startsWith("<command-") && tagged(text, "command-name");
  if (command) return typedPrompt(`/${command.replace(/^\//, "")} ${tagged(text, "command-args", "last") ?? ""}`);
  const prompt = parts.map(withoutHostNotes).join("\n").trim();
  return prompt && !prompt.startsWith("[Request interrupted") ? [{ type: "prompt", text: prompt }] : [];
}

function toolSteps(block: unknown, record: unknown): Step[] {
  const input = (key: string) => textField(block, "input", key);
  switch (field(block, "type") === "tool_use" && field(block, "name")) {
    case "Skill":
      // Early releases called the field "command".
      return [{ type: "skill", name: (input("skill") || input("command")).replace(/^\//, ""), args: input("args") }];
    case "Bash":
    case "PowerShell":
      return [{ type: "shell", command: input("command"), cwd: textField(record, "cwd") }];
    case "Read":
      return fileRead(input("file_path"));
    default:
      return [];
  }
}
