import { field, listField, textField } from "../../base/loose-json.js";
import { textParts, toolArguments } from "../messages.js";
import { fileRead, type Step, type TranscriptReader, typedPrompt } from "../step.js";

// The gateway puts blocks about the chat and the sender around a message, and a stamp such as "[Mon 2026-01-05 09:30 UTC]".
const CLOSING_CONTEXT = /^Context: ⟦openclaw:ctx⟧$/m;
const BLOCK_HEADER = /⟦openclaw:ctx⟧$|^.{0,80}\(untrusted.{0,80}:$/;
const ENVELOPE = /^\[[^\]\n]{0,200}\d{4}-\d\d-\d\d[^\]\n]{0,40}\]|^\[message_id: [^\]\n]{0,200}\]/gm;

export const openClaw: TranscriptReader = {
  host: "openclaw",
  recognises: (record) => field(record, "type") === "message" && field(record, "message", "role") !== undefined,
  read(records) {
    const messages = records.map((record) => field(record, "message"));
    const results = new Map(messages.map((message) => [field(message, "toolCallId"), field(message, "content")]));
    results.delete(undefined);
    return messages.flatMap((message) => {
      if (field(message, "role") !== "user") return listField(message, "content").flatMap((b) => toolSteps(b, results));
      const text = textParts(field(message, "content")).join("\n");
      return typedPrompt(withoutContext(text).replace(ENVELOPE, ""));
    });
  },
};

/** A block is a header line, then JSON in a fence or prose up to a blank line. */
function withoutContext(text: string): string {
  const [opening = ""] = text.split(CLOSING_CONTEXT, 1);
  const lines = opening.split("\n");
  let blockEnd: string | undefined;
  const typed = lines.filter((line, at) => {
    if (blockEnd !== undefined) {
      if (line.trim() === blockEnd) blockEnd = undefined;
      return false;
    }
    const next = lines[at + 1]?.trim();
    if (line.trim() === "Context:" && next === "<active_memory_plugin>") blockEnd = "</active_memory_plugin>";
    else if (BLOCK_HEADER.test(line.trim())) blockEnd = next === "```json" ? "```" : "";
    return blockEnd === undefined;
  });
  return typed.join("\n");
}

function toolSteps(block: unknown, results: Map<unknown, unknown>): Step[] {
  if (field(block, "type") !== "toolCall") return [];
  const call = toolArguments(field(block, "arguments"));
  if (field(block, "name") === "read") {
    const isWhole = field(call, "offset") === undefined && field(call, "limit") === undefined;
    const content = isWhole ? textParts(results.get(field(block, "id"))).join("\n") : undefined;
    return fileRead(textField(call, "path") || textField(call, "file_path"), content);
  }
  const command = textField(call, "command");
  return command ? [{ type: "shell", command, cwd: textField(call, "workdir") }] : [];
}
