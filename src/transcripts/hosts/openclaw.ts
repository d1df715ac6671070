import { field, listField } from "../../base/loose-json.js";
import { type TranscriptReader, typedPrompt } from "../act.js";
import { messageEvents } from "../messages.js";

// The gateway puts blocks about the chat and the sender around a message, and a stamp such as "[Mon 2026-01-05 09:30 UTC]".
const CLOSING_CONTEXT = /^Context: ⟦openclaw:ctx⟧$/m;
const BLOCK_HEADER = /⟦openclaw:ctx⟧$|^.{0,80}\(untrusted.{0,80}:$/;
const ENVELOPE = /^\[[^\]\n]{0,200}\d{4}-\d\d-\d\d[^\]\n]{0,40}\]|^\[message_id: [^\]\n]{0,200}\]/gm;

export const openClaw: TranscriptReader = {
  format: "OpenClaw",
  host: "openclaw",
  // Other hosts too wrap a message in a record of type "message", but name its tool calls otherwise.
  recognises: (record) =>
    (field(record, "type") === "session" && field(record, "version") !== undefined) ||
    listField(record, "message", "content").some((block) => field(block, "type") === "toolCall"),
  read: (records) =>
    records
      .flatMap((record) =>
        messageEvents(field(record, "message"), (parts) =>
          typedPrompt(withoutContext(parts.join("\n")).replace(ENVELOPE, "")),
        ),
      )
      .map((event) => (event.type === "result" ? { ...event, instructions: event.text } : event)),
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
