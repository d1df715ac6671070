import type { HostName } from "../catalog/hosts.js";

/** What happened in a conversation, in no host's own terms. */
export type Act =
  | { type: "prompt"; text: string }
  /** What the agent wrote to the user. */
  | { type: "said"; text: string }
  | SkillAct
  /** The host would not load the skill. */
  | { type: "refusal"; name: string }
  | { type: "shell"; command: string; cwd?: string; missedSkillFile?: boolean }
  | { type: "edit"; file: string }
  /** Any other tool, which may be a skill unless it `isHosts`: only applications name tools after skills. */
  | { type: "tool"; name: string; args: string; isHosts?: boolean }
  /** `acts` is absent when the subagent's own transcript is not at hand. */
  | { type: "subagent"; task: string; acts?: Act[] };

/** A skill was taken up. Hosts may tell this in several acts, each with some of the fields. */
export interface SkillAct {
  type: "skill";
  name?: string;
  folder?: string;
  args?: string;
  instructions?: string;
  /** All that happened is that the agent opened its SKILL.md. */
  isRead?: boolean;
}

export interface ToolCall {
  type: "call";
  id: string;
  name: string;
  input: unknown;
  cwd?: string;
}

export interface ToolResult {
  type: "result";
  id: string;
  text: string;
  /** Absent where the format has no such mark. */
  isError?: boolean;
  /** The host marks the call as one that it did not make. */
  isRefused?: boolean;
  /** What the call loaded, from a host that passes a skill's text on unchanged. */
  instructions?: string;
}

/** What a reader gives: a call becomes acts only once its result is known. */
export type Event = Act | ToolCall | ToolResult;

export interface TranscriptReader {
  format: string;
  /** Whose rules of loading applied, if they are known. */
  host?: HostName;
  /** The host loads skills itself, so its agent opens a SKILL.md mostly to look at it. */
  loadsSkills?: boolean;
  /** The tools are an application's own, and may be named after its skills. */
  hasOwnTools?: boolean;
  recognises(record: unknown): boolean;
  read(records: unknown[]): Event[];
  /** The subagents whose conversations lie among the same records. */
  subagents?(records: unknown[]): Event[][];
}

/** The skill of a SKILL.md; nothing for any other file. */
export function skillAt(file: string, content?: string): SkillAct[] {
  const normal = file.replaceAll("\\", "/");
  if (!normal.endsWith("/SKILL.md")) return [];
  return [{ type: "skill", folder: normal.slice(0, -"/SKILL.md".length), instructions: content || undefined }];
}

/** Reading a SKILL.md is how most hosts take a skill up. */
export function fileRead(file: string, content?: string): SkillAct[] {
  return skillAt(file, content).map((act) => ({ ...act, isRead: true }));
}

/** A prompt, and the skill that it calls if it is a command such as "/pdf report.pdf". */
export function typedPrompt(text: string): Act[] {
  const prompt = text.trim();
  const [command, name] = /^\/(?:skill[ :])?([\w:-]+)(?:\s+|$)/.exec(prompt) ?? [];
  const acts: Act[] = prompt ? [{ type: "prompt", text: prompt }] : [];
  return command ? [...acts, { type: "skill", name, args: prompt.slice(command.length) }] : acts;
}
