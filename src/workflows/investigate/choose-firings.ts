import { SkilltwinError } from "../../base/errors.js";
import { count, listSome } from "../../base/wording.js";
import type { Skill } from "../../catalog/skill.js";
import { conversationRedactor } from "../../secrets/transcript.js";
import type { Act } from "../../transcripts/act.js";
import type { Transcript } from "../../transcripts/read.js";
import { type Firing, type Firings, findFirings } from "./firings.js";

const MAX_INCIDENTS = 10;

interface Choice {
  /** The transcript's name, for messages. */
  transcript?: string;
  prompt?: string;
  args?: string;
}

/** The uses of a skill that are to be explained, without secrets, and notes on what was passed over. */
export function chooseFirings(
  transcript: Transcript | undefined,
  skills: Skill[],
  ran: Skill | undefined,
  { transcript: file, prompt = "", args }: Choice,
): { firings: Firing[]; notes: string[] } {
  if (!transcript) return withoutSecrets([{ prompt, skill: ran, args }], [], []);
  const found = findFirings(transcript, skills);
  const isNamed = ({ skill }: Firing) => skill === ran;
  const uses = ran ? (found.used.some(isNamed) ? found.used : found.opened).filter(isNamed) : found.used;
  if (ran && uses.length === 0)
    throw new SkilltwinError(`${file} shows no use of ${ran.id}. Give --prompt TEXT and --ran NAME in its place.`);
  const firings = (uses.length ? uses : [{ prompt: found.lastPrompt }])
    .map((firing) => ({ ...firing, ...(prompt.trim() && { prompt }), ...(args && { args, call: undefined }) }))
    .filter((firing) => firing.prompt);
  if (firings.length === 0)
    throw new SkilltwinError(`${file} (${transcript.format}) does not hold what the user asked. Add --prompt TEXT.`);
  const notes = [
    ...passedOver(transcript, found),
    ...(uses.length > firings.length
      ? [
          `Passed over ${count(uses.length - firings.length, "use")} of a skill with no prompt; --prompt TEXT gives one.`,
        ]
      : []),
    ...(firings.length > MAX_INCIDENTS
      ? [`These are the last ${MAX_INCIDENTS} of ${firings.length} uses of a skill; --ran NAME picks one skill's.`]
      : []),
  ];
  return withoutSecrets(firings.slice(-MAX_INCIDENTS), notes, transcript.acts);
}

function passedOver({ damagedLines, acts }: Transcript, { used, opened, refused }: Firings): string[] {
  const looked = [...new Set(opened.flatMap(({ name }) => name ?? []))];
  const unseen = used.length ? 0 : acts.filter((act) => act.type === "subagent" && !act.acts).length;
  return [
    damagedLines.length > 0 &&
      `Passed over ${count(damagedLines.length, "damaged line")} of the transcript, from line ${damagedLines[0]}.`,
    refused.length > 0 && `The host refused a call of ${listSome(refused)}, which is not counted as a use.`,
    looked.length > 0 && `The agent only opened the SKILL.md of ${listSome(looked)}; --ran NAME counts that as a use.`,
    unseen > 0 &&
      `The session started ${count(unseen, "subagent")} whose own transcript is missing, and may show a skill.`,
  ].filter((note) => note !== false);
}

/** Done before anything is ranked or replayed, so that no later stage can leak a secret, even encoded. */
function withoutSecrets(firings: Firing[], notes: string[], acts: Act[]) {
  const hide = conversationRedactor(
    [...acts.flatMap(wordsOf), ...firings.flatMap(({ prompt, args = "", call = "" }) => [prompt, args, call])],
    firings.flatMap(({ skill }) => skill?.folder ?? []),
  );
  return {
    notes: notes.map(hide),
    firings: firings.map((firing) => ({
      ...firing,
      prompt: hide(firing.prompt),
      name: firing.name && hide(firing.name),
      args: firing.args && hide(firing.args),
      call: firing.call && hide(firing.call),
      calls: firing.calls?.map((call) =>
        "command" in call ? { command: hide(call.command) } : { tool: hide(call.tool), args: hide(call.args) },
      ),
    })),
  };
}

function wordsOf(act: Act): string[] {
  if (act.type === "subagent") return [act.task, ...(act.acts ?? []).flatMap(wordsOf)];
  if ("text" in act) return [act.text];
  if ("command" in act) return [act.command];
  return "args" in act ? [act.args ?? ""] : [];
}
