import { type Pair, perSide, SIDES } from "../compare/pair.js";
import { type Comparison, NOT_COMPARED } from "../compare/relation.js";
import { remainder } from "../compare/trial.js";
import { agreementOf, verdictOf } from "../compare/verdict.js";
import { withinBudget } from "../drivers/script/budget.js";
import { toExample } from "../observe/example.js";
import { unseenParts } from "./doubts.js";
import type { Link } from "./link.js";
import { linkSkills, type SkillInSandbox } from "./link-skills.js";
import { brokenCommands, describeLone, loneCommand, loneEntries } from "./lone-entries.js";
import { isSharedJob } from "./shared-job.js";
import { witnessOf } from "./witness.js";

/** The verdict on two observed skills. It depends on them alone. */
export async function compareSkills(skills: Pair<SkillInSandbox>): Promise<Comparison> {
  const { links, tried } = await linkSkills(skills);
  const spent = skills.map(({ session }) => session.budget.exhausted).find(Boolean);
  const unfinished = spent && { unfinished: `${spent} ran out` };
  if (
    !isSharedJob(
      skills,
      links.map(({ positions }) => positions),
    )
  )
    return { ...NOT_COMPARED, tried, ...(unfinished || { similarity: 0 }) };

  // With the same code, whatever one seems to have alone is only missing from the other's instructions.
  const sameCode = haveSameCode(skills, links);
  const lone = perSide((side) =>
    spent ? [] : loneEntries(skills, links, side).filter(({ script }) => !(sameCode && script)),
  );
  const found = remainder(
    { abilities: SIDES.flatMap((side) => describeLone(skills[side], lone[side], side)) },
    ...links.map(({ left }) => (sameCode ? { differences: left.differences } : left)),
    {
      differences: brokenCommands(skills, links),
      doubts: unfinished ? [{ text: `the comparison stopped when ${unfinished.unfinished}` }] : [],
    },
  );
  const isOpen = !sameCode && ["twin", "superset"].includes(verdictOf(found).verdict ?? "");
  const verdict = verdictOf(remainder(found, { doubts: isOpen ? await unseenParts(skills, links) : [] }));

  const outcomes = links.flatMap((link) => link.outcomes);
  const covered = links.length / (links.length + lone.flat().length / 2);
  const telling =
    links.find(({ left }) => left.differences.length) ?? links.find(({ left }) => !sameCode && left.abilities.length);
  const witness = telling?.shown ? witnessOf(telling.shown) : await withinBudget(loneCommand(skills, lone));
  const examples = links.find((link) => link.shown)?.shown?.traces.map(toExample);
  return {
    ...verdict,
    ...agreementOf(outcomes, covered, verdict.verdict === "twin"),
    level: levelOf(skills, links),
    sameCode,
    ...(witness
      ? { witness }
      : {
          examples:
            examples ??
            skills.flatMap(({ profile: { behavior } }) => (behavior.status === "observed" ? behavior.example : [])),
        }),
    ...(verdict.verdict !== "drift" && unfinished),
  };
}

function haveSameCode([a, b]: Pair<SkillInSandbox>, links: Link[]): boolean {
  const isScripted = links.some(({ callables }) => callables[0].recipe.entry.script);
  return isScripted && a.session.subject.plan.codeHash === b.session.subject.plan.codeHash;
}

function levelOf(
  [{ profile }]: Pair<SkillInSandbox>,
  links: (Link & { positions: Pair<number> })[],
): Comparison["level"] {
  if (links.some(({ positions }) => profile.fingerprints[positions[0]]?.steps.length)) return "effects";
  const agreeing = links.flatMap(({ outcomes }) => outcomes).filter(({ result }) => result === "agree");
  return agreeing.every(({ trial: { traces } }) => traces[0].content.join() === traces[1].content.join())
    ? "bytes"
    : "content";
}
