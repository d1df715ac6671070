import { groupBy } from "../../base/group-by.js";
import { field, textField } from "../../base/loose-json.js";
import { type Act, type Event, type TranscriptReader, typedPrompt } from "../act.js";
import { messageEvents, tagged, textParts, withoutHostNotes } from "../messages.js";

const SKILL_HEADER = /^Base directory for this skill: ([^\r\n]+)/;
/** A user who rejects a call may say what to do in its place. */
const CORRECTION = /^The user doesn't want to proceed[^\n]{0,300}the user said:\n(.+)/s;

export const claudeCode: TranscriptReader = {
  format: "Claude Code",
  host: "claude-code",
  loadsSkills: true,
  recognises: (record) =>
    ["user", "assistant"].includes(textField(record, "type")) && field(record, "message", "content") !== undefined,
  read: (records) => threadsOf(records)[0] ?? [],
  subagents: (records) => threadsOf(records).slice(1),
};

/** The main conversation first. A subagent's own file has none, and so starts with the subagent's. */
function threadsOf(records: unknown[]): Event[][] {
  const threads = groupBy(records, subagentOf);
  const main = threads.get("") ?? [];
  threads.delete("");
  return [...(main.some(claudeCode.recognises) ? [main] : []), ...threads.values()].map((thread) =>
    thread.flatMap((record) => recordEvents(isProgress(record) ? field(record, "data", "message") : record)),
  );
}

const isProgress = (record: unknown) => field(record, "data", "type") === "agent_progress";

function subagentOf(record: unknown): string {
  if (isProgress(record)) return textField(record, "parentToolUseID") || "progress";
  if (field(record, "isSidechain")) return textField(record, "agentId") || "sidechain";
  // The Agent SDK, and --output-format stream-json.
  return textField(record, "parent_tool_use_id");
}

function recordEvents(record: unknown): Event[] {
  // What the user types while the agent works is kept as an attachment.
  const attachment = field(record, "attachment");
  if (field(attachment, "type") === "queued_command")
    return userActs(attachment, textParts(field(attachment, "prompt")));
  if (!claudeCode.recognises(record)) return [];
  const message = { role: field(record, "type"), content: field(record, "message", "content") };
  return messageEvents(message, (parts) => userActs(record, parts), textField(record, "cwd")).flatMap((event) => {
    const correction = event.type === "result" && event.isError && CORRECTION.exec(event.text)?.[1];
    return correction ? [event, ...userActs(undefined, [correction])] : event;
  });
}

function userActs(record: unknown, parts: string[]): Act[] {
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
