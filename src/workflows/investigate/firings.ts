import { shellLine } from "../../base/shell-line.js";
import type { Skill } from "../../catalog/skill.js";
import { inFolder, shellCommands } from "../../transcripts/shell-commands.js";
import { fileRead, type Step } from "../../transcripts/step.js";
import { skillFinder } from "./skill-finder.js";

/** One use of a skill, in answer to one prompt. */
export interface Firing {
  prompt: string;
  /** Absent when the catalog has no skill called `name`, or when none fired. */
  skill?: Skill;
  name?: string;
  /** What the host passed to the skill. */
  args?: string;
  /** The first of its scripts that the agent ran, with its arguments. */
  call?: string;
  /** The skill's text, as the agent saw it. */
  instructions?: string;
}

const READERS = /^(cat|sed|head|tail|less|more|nl|bat|awk|type|get-content|gc)$/i;
const LAUNCHERS =
  /^(python[\d.]*|py|(ba|z)?sh|node|deno|bun|tsx|ts-node|ruby|perl|pwsh|uv|npx|env|sudo|timeout|time|exec)(\.exe)?$/i;
/** "yes", "go ahead": what was asked for stands in the prompt before. */
const ASSENT_WORDS = 3;

export function findFirings(steps: Step[], skills: readonly Skill[]): Firing[] {
  const finder = skillFinder(skills);
  const firings: Firing[] = [];
  let prompts: string[] = [];
  let turn: Firing[] = [];

  function fire(skill: Skill | undefined, name?: string): Firing {
    const known = turn.find((firing) => (skill ? firing.skill === skill : firing.name === name));
    if (known) return known;
    const firing = { prompt: prompts.join(" "), skill, name };
    turn.push(firing);
    firings.push(firing);
    return firing;
  }

  function takeUp(step: Extract<Step, { type: "skill" }>): void {
    const name = step.name || step.folder?.split("/").at(-1);
    const skill = finder.find(step);
    // The host's own commands, such as /clear, look just like a skill that was typed.
    if (!name || (!skill && !step.folder && prompts.at(-1)?.startsWith("/"))) return;
    // The folder follows the name in a step of its own, and tells apart two skills of that name.
    const last = turn.at(-1);
    const refines = !step.name && last?.name?.split(":").at(-1) === name;
    const firing = refines ? Object.assign(last, { skill }) : fire(skill, name);
    firing.args ||= step.args;
    firing.instructions ||= step.instructions;
  }

  function run(words: string[], cwd: string): void {
    const program = words[0]?.split("/").at(-1) ?? "";
    if (READERS.test(program)) {
      for (const read of words.flatMap((word) => fileRead(inFolder(cwd, word))))
        if (read.type === "skill") takeUp(read);
      return;
    }
    const latest = firings.at(-1);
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

  for (const step of steps) {
    if (step.type === "skill") takeUp(step);
    else if (step.type === "shell") for (const { words, cwd } of shellCommands(step.command, step.cwd)) run(words, cwd);
    // Some hosts record a prompt twice.
    else if (step.text !== prompts.at(-1) || turn.length > 0) {
      const isAssent = turn.length === 0 && isAssentTo(prompts[0], step.text);
      prompts = isAssent ? [prompts[0] ?? "", step.text] : [step.text];
      turn = [];
    }
  }
  const last = prompts.join(" ");
  return firings.length > 0 || !last ? firings : [{ prompt: last }];
}

function isAssentTo(earlier: string | undefined, text: string): boolean {
  if (earlier === undefined || earlier.startsWith("/") || text.length > 30) return false;
  return (
    text.split(/\s+/).length <= ASSENT_WORDS &&
    /^(y(es|ep|eah)?|ok(ay)?|sure|go|do it|please do|proceed|continue)\b/i.test(text)
  );
}
