import type { HostName } from "../catalog/hosts.js";

/** What happened in a conversation, in no host's own terms. */
export type Step =
  | { type: "prompt"; text: string }
  /** A skill was taken up. Hosts may tell this in several steps, each with some of the fields. */
  | { type: "skill"; name?: string; folder?: string; args?: string; instructions?: string }
  | { type: "shell"; command: string; cwd?: string };

export interface TranscriptReader {
  host: HostName;
  recognises(record: unknown): boolean;
  read(records: unknown[]): Step[];
}

/** Reading a SKILL.md is how most hosts take a skill up. */
export function fileRead(file: string, content?: string): Step[] {
  const normal = file.replaceAll("\\", "/");
  if (!normal.endsWith("/SKILL.md")) return [];
  return [{ type: "skill", folder: normal.slice(0, -"/SKILL.md".length), instructions: content || undefined }];
}

/** A prompt, and the skill that it calls if it is a command such as "/pdf report.pdf". */
export function typedPrompt(text: string): Step[] {
  const prompt = text.trim();
  const [command, name] = /^\/(?:skill[ :])?([\w:-]+)(?:\s+|$)/.exec(prompt) ?? [];
  const steps: Step[] = prompt ? [{ type: "prompt", text: prompt }] : [];
  return command ? [...steps, { type: "skill", name, args: prompt.slice(command.length) }] : steps;
}
