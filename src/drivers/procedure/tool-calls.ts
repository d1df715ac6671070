import { stepsOfEffect } from "../../trace/steps.js";
import type { Quote, ReadStep } from "./procedure.js";
import { snakeCase } from "./settings.js";

export interface ToolName {
  /** In lower case, letters and digits only. Absent where the text does not say. */
  server?: string;
  tool: string;
}

const NAME = "[a-z][a-z\\d]*(?:(?:[_-][a-z\\d]+)+|(?:[A-Z][a-z\\d]+)+)";
const VERB =
  "get|list|search|find|query|read|fetch|lookup|create|add|update|set|edit|delete|remove|post|send|reply|invite|merge|close|resolve|archive|assign|transition|upload|move|copy|share|schedule|cancel|approve|revoke|suspend|deactivate|activate|trigger|run|append|submit|issue";
/** Each gives the server, where it is said, and the tool. */
const SPELLINGS = [
  /\bmcp__([\w-]+?)__([\w-]*\w)/g,
  new RegExp(`(?<![\\w/:.-])([A-Z][\\w-]{1,30}):(${NAME}|${VERB})\\b`, "g"),
  new RegExp(`(?<![\\w/:.-])([A-Za-z][\\w-]{1,30})(?:[:./]|::)((?:${VERB})(?:_[a-z\\d]+)+)\\b(?!\\.\\w)`, "g"),
  new RegExp(
    `\\b([A-Z]\\w{1,30})(?:'s)? (?:MCP |server's |connector's )?(?:tool|connector|server|action|MCP)(?:'s)?,? [\`*]*(${NAME}|(?<=\`)[a-z]+|(?<=tool )(?:${VERB}))\\b`,
    "g",
  ),
  new RegExp(`\\b([A-Z]\\w{1,30})(?:'s)? \`?((?:${VERB})(?:_[a-z\\d]+)+)\\b`, "g"),
  new RegExp(`()(?<![\\w/:.$<{-])((?:${VERB})(?:_[a-z\\d]+)+)\\b(?![./]\\w|"?\`?[:=])`, "g"),
  /()"(?:tool|tool_name)": ?"([\w-]+)"/g,
];
/** A capital at the start of a sentence names no server. */
const NO_SERVER =
  /^(the|a|an|call|use|run|then|with|mcp|this|that|and|if|first|next|finally|now|only|never|always|via|using|one|each|its|their|your|try|invoke)$/;
const MAY_NAME_TOOL = /_|[a-z]:[a-z]|\btool\b/;

/** The tools that a text names, in order, however they are spelt. */
export function toolsIn(text: string): (ToolName & { at: number })[] {
  if (!MAY_NAME_TOOL.test(text)) return [];
  const found: (ToolName & { at: number; end: number })[] = [];
  for (const spelling of SPELLINGS) {
    for (const { 0: whole, 1: server = "", 2: tool = "", index } of text.matchAll(spelling)) {
      const end = index + whole.length;
      if (!found.some((other) => other.at < end && index < other.end))
        found.push({ ...toolName(server, tool), at: index, end });
    }
  }
  return found.sort((a, b) => a.at - b.at);
}

function toolName(written: string, tool: string): ToolName {
  // Hosts put where a server came from before its name.
  const server = written.toLowerCase().replace(/^(claude_ai|plugin_[^_]+)_|[-_]?(mcp|server)\b|[^a-z\d]/g, "");
  if (!server || NO_SERVER.test(server)) return { tool: snakeCase(tool) };
  return { server, tool: snakeCase(tool).replace(new RegExp(`^${server}_`), "") };
}

/** Its arguments are facts of the statements around it, since prose gives them in too many ways to be listed here. */
export function stepOfTool({ server, tool }: ToolName, quote: Quote, standing: ReadStep["standing"]): ReadStep[] {
  return stepsOfEffect({ type: "command", argv: ["tool", tool], stdin: "" }).map((step) => ({
    step: server
      ? { ...step, flags: ["server"], words: [...step.words, { flag: "server", text: server, optional: true }] }
      : step,
    quote,
    act: tool,
    source: "tool",
    standing,
  }));
}
