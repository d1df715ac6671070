import { listSome } from "../base/wording.js";
import { otherSide, type Pair, SIDES } from "../compare/pair.js";
import type { Difference, Witness } from "../compare/relation.js";
import type { Entry } from "../entries/entry.js";
import { subcommandOf } from "../entries/read-arguments.js";
import type { PlacedLink, SkillInSandbox } from "./link-skills.js";
import { sampleAlone } from "./wiring.js";
import { loneWitness } from "./witness.js";

/** The entries of one side that nothing on the other side answers for. */
export function loneEntries(skills: Pair<SkillInSandbox>, links: PlacedLink[], side: 0 | 1): Entry[] {
  const { recipes, unobserved } = skills[side].workingCalls;
  const other = skills[otherSide(side)].workingCalls;
  const hasCopy = (entry: Entry) =>
    [...other.unobserved, ...other.recipes].some(
      (item) => item.entry.codeHash === entry.codeHash && commandOf(item.entry) === commandOf(entry),
    );
  return [
    ...recipes
      .filter((_, position) => !links.some((link) => link.positions[side] === position))
      .map(({ entry }) => entry),
    ...unobserved
      .filter(({ entry, failure }) => entry.script || failure.cause !== "no-evidence")
      .map(({ entry }) => entry)
      .filter((entry) => !hasCopy(entry) && !/^(help|version|usage)$/.test(commandOf(entry))),
  ];
}

/** In two versions of one script, a command that works in one and crashes in the other. */
export function brokenCommands(skills: Pair<SkillInSandbox>, links: PlacedLink[]): Difference[] {
  return SIDES.flatMap((side) =>
    skills[side].workingCalls.unobserved.flatMap(({ entry, failure }) => {
      const command = commandOf(entry);
      const works = skills[otherSide(side)].workingCalls.recipes.some(
        (recipe) =>
          commandOf(recipe.entry) === command &&
          links.some(
            ({ callables }) =>
              callables[side].recipe.entry.script === entry.script &&
              callables[otherSide(side)].recipe.entry.script === recipe.entry.script,
          ),
      );
      return command && works && failure.cause === "crashed"
        ? [{ side, text: `fails on ${command}: ${failure.detail}` }]
        : [];
    }),
  );
}

function commandOf(entry: Entry): string {
  return subcommandOf(entry).join(" ");
}

export function describeLone(skill: SkillInSandbox, lone: Entry[], side: 0 | 1): Difference[] {
  return lone.length ? [{ side, text: `has ${listSome(lone.map((entry) => nameOf(entry, skill)))}` }] : [];
}

function nameOf(entry: Entry, { workingCalls }: SkillInSandbox): string {
  const name = entry.runbook ? `\`${entry.runbook.trim().split("\n")[0]?.slice(0, 60)}\`` : entry.id;
  return workingCalls.unobserved.some((item) => item.entry === entry) ? `${name} (not observed)` : name;
}

export async function loneCommand(skills: Pair<SkillInSandbox>, lone: Pair<Entry[]>): Promise<Witness | undefined> {
  for (const side of SIDES) {
    const recipe = skills[side].workingCalls.recipes.find(({ entry }) => lone[side].includes(entry));
    if (recipe) return loneWitness(await sampleAlone({ session: skills[side].session, recipe }), side);
  }
  return undefined;
}
