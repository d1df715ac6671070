import { shellLine } from "../../base/shell-line.js";
import type { Skill } from "../../catalog/skill.js";
import type { Entry } from "../../entries/entry.js";
import { planSkill } from "../../entries/plan.js";
import type { Call } from "../../procedures/followed.js";
import { type Act, fileRead, type SkillAct } from "../../transcripts/act.js";
import type { Transcript } from "../../transcripts/read.js";
import { inFolder, shellCommands } from "../../transcripts/shell-commands.js";
import { afterMessage, NO_REQUEST, narrowed, type Request, requestText } from "./requests.js";
import { runbookCall } from "./runbook-call.js";
import { skillFinder } from "./skill-finder.js";

/** One use of a skill, in answer to one prompt. */
export interface Firing {
  prompt: string;
  /** Absent when the catalog has no skill called `name`, or when none fired. */
  skill?: Skill;
  name?: string;
  /** What the host passed to the skill. */
  args?: string;
  /** The first of its scripts that the agent ran, or the runbook that it followed, with the arguments. */
  call?: string;
  /** The commands and tools that the agent called between taking this skill up and the next. */
  calls?: Call[];
  /** The skill's text, as the agent saw it. */
  instructions?: string;
  isSubagent?: boolean;
}

export interface Firings {
  used: Firing[];
  /** The agent opened their SKILL.md, to look at it or to change it, and did nothing that it says. */
  opened: Firing[];
  /** The names of those that the host would not load. */
  refused: string[];
  lastPrompt: string;
}

interface Draft extends Firing {
  /** What the agent ran between taking this skill up and the next. */
  commands: string[][];
  isOnlyRead: boolean;
  isEdited?: boolean;
}

const READERS = /^(cat|sed|head|tail|less|more|nl|bat|awk|type|get-content|gc)$/i;
const LAUNCHERS =
  /^(python[\d.]*|py|(ba|z)?sh|node|deno|bun|tsx|ts-node|ruby|perl|pwsh|uv|npx|env|sudo|timeout|time|exec)(\.exe)?$/i;
const MAX_COMMANDS = 100;

export function findFirings(transcript: Pick<Transcript, "acts" | "loadsSkills">, skills: readonly Skill[]): Firings {
  const finder = skillFinder(skills);
  const drafts: Draft[] = [];
  const refused = new Set<string>();

  /** One agent's conversation. Gives its last prompt. */
  function follow(acts: Act[], start: Request, isSubagent?: boolean): string {
    let request = start;
    let [message, said] = ["", ""];
    let turn = new Map<Skill | string | undefined, Draft>();
    let latest: Draft | undefined;

    function fire(skill: Skill | undefined, name: string, isRead = false): Draft {
      latest = turn.get(skill ?? name);
      if (!latest) {
        latest = { prompt: requestText(request), skill, name, isSubagent, commands: [], isOnlyRead: isRead };
        turn.set(skill ?? name, latest);
        drafts.push(latest);
      }
      latest.isOnlyRead &&= isRead;
      return latest;
    }

    function takeUp(act: SkillAct): void {
      const name = act.name || act.folder?.split("/").at(-1);
      const skill = finder.find(act);
      // The host's own commands, such as /clear, look just like a skill that was typed.
      if (!name || (!skill && !act.folder && /^\/(?:skill[ :])?([\w:-]+)/.exec(message)?.[1] === name)) return;
      // The folder follows the name in an act of its own, and tells apart two skills of that name.
      const last = turn.size > 0 && !act.name ? latest : undefined;
      const refines = last && [last.name?.split(":").at(-1), last.name?.replaceAll(":", "-")].includes(name);
      const firing = refines ? Object.assign(last, { skill }) : fire(skill, name, act.isRead);
      turn.set(skill ?? name, firing);
      firing.args ||= act.args;
      firing.instructions ||= act.instructions;
    }

    function run(words: string[], cwd: string, missedSkillFile?: boolean): void {
      const program = words[0]?.split("/").at(-1) ?? "";
      if (latest && latest.commands.length < MAX_COMMANDS) latest.commands.push(words);
      if (READERS.test(program)) {
        if (!missedSkillFile) for (const read of words.flatMap((word) => fileRead(inFolder(cwd, word)))) takeUp(read);
        return;
      }
      const candidates = words.slice(0, LAUNCHERS.test(program) ? 8 : Number(words[0]?.includes("/")));
      for (const [index, word] of candidates.entries()) {
        const found = finder.findScript(inFolder(cwd, word), latest?.skill);
        if (!found) continue;
        // The agent may have asked a question between taking the skill up and running it.
        const firing = latest?.skill === found.skill && !latest.call ? latest : fire(found.skill, found.skill.name);
        const args = words.slice(index + 1);
        if (!args.includes("--help") && !args.includes("-h")) firing.call ??= shellLine([found.script, ...args]);
        return;
      }
    }

    function note(call: Call): void {
      if (latest && (latest.calls?.length ?? 0) < MAX_COMMANDS) latest.calls = [...(latest.calls ?? []), call];
    }

    function hear(text: string): void {
      // Some hosts record a prompt twice.
      if (text === message && turn.size === 0) return;
      [request, message, said, turn] = [afterMessage(request, text, said), text, "", new Map()];
    }

    for (const act of acts) {
      if (act.type === "prompt") hear(act.text);
      else if (act.type === "said") said = act.text;
      else if (act.type === "skill") takeUp(act);
      else if (act.type === "refusal") refused.add(act.name);
      else if (act.type === "subagent") follow(act.acts ?? [], narrowed(request, act.task), true);
      else if (act.type === "shell") {
        for (const { words, cwd } of shellCommands(act.command, act.cwd)) run(words, cwd, act.missedSkillFile);
        note({ command: act.command });
      } else if (act.type === "tool") {
        const names = act.isHosts ? [] : [act.name, act.name.replaceAll("_", "-")];
        const [skill] = names.flatMap((name) => finder.find({ name }) ?? []);
        if (skill) fire(skill, skill.name).args ||= act.args;
        else note({ tool: act.name, args: act.args });
      } else {
        for (const read of fileRead(act.file)) {
          const draft = turn.get(finder.find(read) ?? read.folder?.split("/").at(-1));
          if (draft) draft.isEdited = true;
        }
      }
    }
    return requestText(request);
  }

  const lastPrompt = follow(transcript.acts, NO_REQUEST);
  const firings: Firings = { used: [], opened: [], refused: [...refused], lastPrompt };
  const entries = new Map<Skill, Entry[]>();
  for (const { commands, isOnlyRead, isEdited, ...firing } of drafts) {
    if (firing.skill && !firing.call && commands.length > 0) {
      entries.set(firing.skill, entries.get(firing.skill) ?? planSkill(firing.skill).entries);
      firing.call = runbookCall(entries.get(firing.skill) ?? [], commands);
    }
    const isLook = isOnlyRead && !firing.call && (isEdited || transcript.loadsSkills);
    firings[isLook ? "opened" : "used"].push(firing);
  }
  return firings;
}
