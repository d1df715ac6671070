import { field, listField, textField } from "../base/loose-json.js";
import { shellLine } from "../base/shell-line.js";
import { type Act, type Event, fileRead, type ToolCall, type ToolResult } from "./act.js";
import { firstText, textParts } from "./messages.js";
import { SHELL } from "./shell-commands.js";

const SKILL_TOOL =
  /^((use|load|read|get|open|view|activate|invoke|call|run|execute)[_-]?)?skill(_view)?$|^SlashCommand$/i;
const SUBAGENT_TOOL = /^(task|agent|spawn_agent|sessions_spawn)$/i;
const READING = /read|view|open|^cat$|^get_file/i;
const WRITING = /edit|write|replace|create|insert/i;
/** How hosts say that a command was never started. */
const REFUSAL =
  /<tool_use_error>|user (doesn't want|rejected|denied|declined)|(rejected|denied|aborted|cancell?ed) by|permission (for|to) .*denied|requires? approval|requested permissions|hook error|^blocked/i;
/** For formats that do not mark an error. */
const FAILURE = /^\W{0,3}(\w*error\b|unknown (skill|tool)|no such|skill \S+ (is |was )?not )/i;

/** Turns each call into acts, by what became of it. A call with no result was under way, and counts. */
export function settleCalls(events: Event[]): Act[] {
  const results = new Map<Event, ToolResult>();
  // The latest call of each id, since some applications number their calls afresh in every turn.
  const open = new Map<string, ToolCall>();
  let latest: ToolCall | undefined;
  for (const event of events) {
    if (event.type === "call") {
      latest = event;
      open.set(event.id, event);
    } else if (event.type === "result") {
      const call = event.id ? open.get(event.id) : latest;
      if (call && !results.has(call)) results.set(call, event);
    }
  }
  return events.flatMap((event) => {
    if (event.type === "call") return callActs(event, results.get(event));
    return event.type === "result" || (event.type === "said" && !event.text) ? [] : event;
  });
}

/** Hosts name their tools differently, so a tool is known by its name and its fields together. */
function callActs({ name, input, cwd }: ToolCall, result: ToolResult | undefined): Act[] {
  const opening = result?.text.slice(0, 200).split("\n", 1)[0] ?? "";
  // A command that ran and failed is an error too.
  const isRefused = result?.isRefused || (result?.isError !== false && REFUSAL.test(opening));
  const hasFailed = isRefused || (result?.isError ?? FAILURE.test(opening));
  if (SKILL_TOOL.test(name)) {
    const typed = firstText(input, "skill", "name", "skill_name", "skillName", "skill_id", "command");
    const [, skill = "", words = ""] = /^\/?(\S*)\s*(.*)/s.exec(typed) ?? [];
    if (hasFailed) return skill ? [{ type: "refusal", name: skill }] : [];
    const args = argumentsOf(field(input, "args") ?? field(input, "arguments") ?? words);
    return [{ type: "skill", name: skill, args, instructions: result?.instructions }];
  }
  if (isRefused) return [];
  if (SUBAGENT_TOOL.test(name)) return [{ type: "subagent", task: firstText(input, "prompt", "task", "message") }];
  const file = firstText(input, "file_path", "filePath", "path", "absolute_path", "target_file");
  // Anthropic's editor is one tool, which its `command` tells to view or to change.
  const verb = textField(input, "command") || name;
  if (file && READING.test(verb)) {
    const isWhole = field(input, "offset") === undefined && field(input, "limit") === undefined;
    return hasFailed ? [] : fileRead(file, isWhole ? result?.instructions : undefined);
  }
  if (file && WRITING.test(verb)) return [{ type: "edit", file: file.replaceAll("\\", "/") }];
  const command = commandOf(input);
  if (!command) return [{ type: "tool", name, args: argumentsOf(input) }];
  const folder = firstText(input, "workdir", "working_directory", "cwd", "dir_path", "directory") || cwd;
  return [
    { type: "shell", command, cwd: folder, missedSkillFile: /SKILL\.md'?: No such file/.test(result?.text ?? "") },
  ];
}

/** A line, a list of lines, or a list of words. */
function commandOf(input: unknown): string {
  const words = textParts(listField(input, "command"));
  const isScript = /^-(l?c|command)$/i.test(words.at(-2) ?? "") && SHELL.test(words[0] ?? "");
  const lines = textParts(listField(input, "commands")).join("\n");
  return firstText(input, "cmd", "command") || lines || (isScript ? (words.at(-1) ?? "") : shellLine(words));
}

/** Fields become flags. */
function argumentsOf(input: unknown): string {
  if (typeof input === "string") return input;
  if (Array.isArray(input)) return shellLine(textParts(input));
  const flags = Object.entries(input ?? {}).flatMap(([key, value]) => {
    if (typeof value === "string" || typeof value === "number") return `--${key}=${value}`;
    return value === true ? `--${key}` : [];
  });
  return shellLine(flags);
}
