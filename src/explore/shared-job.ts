import { share } from "../base/share.js";
import { mapPair, type Pair, perSide, SIDES } from "../compare/pair.js";
import { diffSteps, leadOf } from "../compare/steps/diff.js";
import { matchSteps } from "../compare/steps/match.js";
import type { Entry } from "../entries/entry.js";
import { subcommandOf } from "../entries/read-arguments.js";
import type { Fingerprint } from "../fingerprint/fingerprint.js";
import type { Profile, WorkingCalls } from "../fingerprint/profile.js";
import { takesData } from "../observe/feeds.js";
import type { Step } from "../trace/steps.js";
import { jaccard } from "../trace/tokens.js";

export interface ScreenedSkill {
  profile: Profile;
  workingCalls: WorkingCalls;
}

/** Whether the entries that two skills share, given by position, make a shared job and not just shared tooling. */
export function isSharedJob(skills: Pair<ScreenedSkill>, pairs: Pair<number>[]): boolean {
  const leads = mapPair(skills, ({ workingCalls }) => leadingEntries(workingCalls));
  const entryAt = (side: 0 | 1, position: number) => skills[side].workingCalls.recipes[position]?.entry as Entry;
  const shared = pairs
    .map((pair) => perSide((side) => entryAt(side, pair[side])))
    .filter((entries) => SIDES.every((side) => leads[side].includes(entries[side])));
  if (!shared.length) return false;
  const [least = 0, most = 0] = SIDES.map((side) =>
    share(leads[side], (entry) => shared.some((pair) => pair[side] === entry)),
  ).sort((a, b) => a - b);
  const withInput = shared.filter((entries) => entries.some((entry) => entry.slots.some(takesData)));
  // Two people wrote the same tool: that counts, however much else each skill holds.
  if (withInput.some(([a, b]) => a.script && b.script && a.codeHash !== b.codeHash)) return true;
  if (shared.some(([a, b]) => a.codeHash !== b.codeHash && haveSameCommands([a, b], leads))) return true;
  if (shared.every(([a, b]) => a.runbook && b.runbook) && aimsElsewhere(skills, pairs)) return false;
  return least >= 0.5 || (most === 1 && withInput.length > 0);
}

/** Two versions of one script, by the names of their subcommands. */
function haveSameCommands(entries: Pair<Entry>, leads: Pair<Entry[]>): boolean {
  const [mine, theirs] = perSide(
    (side) =>
      new Set(
        leads[side]
          .filter(({ script }) => script === entries[side].script)
          .map((entry) => subcommandOf(entry).join(" ")),
      ),
  );
  return mine.size > 2 && jaccard(mine, theirs) > 0.5;
}

/** What its instructions name, where they name anything that works. */
function leadingEntries({ recipes, unobserved }: WorkingCalls): Entry[] {
  const observed = recipes.map(({ entry }) => entry);
  const all = [...observed, ...unobserved.map(({ entry }) => entry).filter((entry) => entry.script)];
  const scripts = all.filter((entry) => entry.script && entry.documented);
  if (scripts.length) return all.filter((entry) => entry.documented);
  return all;
}

/** One generic CLI, told to work on another thing: the commands that name it are the job. */
function aimsElsewhere(skills: Pair<ScreenedSkill>, pairs: Pair<number>[]): boolean {
  const [mine, theirs] = perSide((side) =>
    skills[side].profile.fingerprints
      .filter((_, position) => !pairs.some((pair) => pair[side] === position))
      .flatMap(({ steps }: Fingerprint) => steps.flat()),
  );
  const isRetargeted = (a: Step, b: Step) =>
    a.program === b.program &&
    leadOf(a.words)?.text === leadOf(b.words)?.text &&
    ["changed", "other"].includes(matchSteps(a, b)) &&
    diffSteps(a, b).words.every(({ length }) => length === 1);
  return mine.some((a) => theirs.some((b) => isRetargeted(a, b)));
}
