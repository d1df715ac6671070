import type { Place } from "../../analysis/arguments/signature.js";
import { groupBy } from "../../base/group-by.js";
import { clip, count, listSome } from "../../base/wording.js";
import type { Entry, Slot } from "../../entries/entry.js";
import type { PlannedSkill, PlanReport } from "../plan-report.js";
import { indent, type Line, toned } from "./line.js";
import { renderLines } from "./render.js";

export function renderPlan({ skills, leftOut, notes = [] }: PlanReport): string {
  const idle = groupBy(
    skills.filter((skill) => skill.reason),
    (skill) => skill.reason,
  );
  const callable = skills.filter((skill) => skill.entries.length > 0);
  const entries = callable.reduce((sum, skill) => sum + skill.entries.length, 0);
  const summary = [
    `${callable.length} of ${count(skills.length, "skill")} can be called, through ${count(entries, "entry", "entries")}. Nothing was executed.`,
    ...indent(
      [...idle]
        .sort(([, a], [, b]) => b.length - a.length)
        .map(([reason, group]) => `${group.length} with no entry: ${reason}`),
    ),
    ...(leftOut.length > 0 ? [`${count(leftOut.length, "folder")} left out.`] : []),
    ...notes,
  ];
  return [...skills.map(skillLines), summary].map((lines) => renderLines(lines)).join("\n");
}

/** A skill to a line: indented, the plan of a large catalog would pass the longest string that Node can hold. */
export function renderPlanJson({ skills, ...rest }: PlanReport): string {
  return `${JSON.stringify(rest).slice(0, -1)},"skills":[\n${skills.map((skill) => JSON.stringify(skill)).join(",\n")}\n]}\n`;
}

function skillLines({ id, entries, reason, env, unread = [], cuts = [] }: PlannedSkill): Line[] {
  const variables = Object.keys(env);
  return [
    toned("strong", id),
    ...indent([
      ...(reason ? [`no entry: ${reason}`] : entries.flatMap(entryLines)),
      ...unread.map((file) => `not read: ${file.path} (${file.reason})`),
      ...cuts.map((cut) => `left out: ${cut}`),
      ...(variables.length > 0 ? [`sets ${listSome(variables, 6)}`] : []),
    ]),
  ];
}

function entryLines({ id, runbook, slots, documented, workFolder, answers = [] }: Entry): Line[] {
  const remarks = [...(documented ? [] : ["not in SKILL.md"]), ...(workFolder ? ["reads the working directory"] : [])];
  const rows = slots.map((slot) => [slot.name, placeOf(slot.place), meaningOf(slot)]);
  const width = (column: number) => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  return [
    remarks.length > 0 ? `${id} (${remarks.join(", ")})` : id,
    ...indent(runbook?.split("\n").map((line) => `| ${clip(line, 160)}`) ?? []),
    ...indent(rows.map((row) => row.map((cell, column) => cell.padEnd(width(column))).join("  "))),
    ...indent(answers.map((answer) => `answers a prompt with: ${answer}`)),
  ];
}

function placeOf(place: Place): string {
  if (place.at === "flag") return place.flag.startsWith("-") ? place.flag : `${place.flag}=`;
  if (place.at === "env") return `$${place.variable}`;
  return place.at === "field" ? `"${place.key}" in ${placeOf(place.carrier)}` : place.at;
}

const ROLES: Record<Slot["role"], string> = {
  value: "value",
  path: "path",
  either: "value or path",
  selector: "selector",
  output: "output",
  switch: "switch",
};

function meaningOf({ role, kinds, choices, required, variadic, default: fallback, goesAhead, examples }: Slot): string {
  if (goesAhead) return `${role === "switch" ? "on" : examples[0]}, so that it goes ahead`;
  const typed = kinds.length > 0 ? `${ROLES[role]} (${kinds.join(", ")})` : ROLES[role];
  const what = choices ? `one of ${listSome(choices, 6)}` : typed;
  const optional = fallback === undefined ? "optional" : `default ${clip(fallback, 40)}`;
  return [what, ...(variadic ? ["several"] : []), ...(required || role === "switch" ? [] : [optional])].join("; ");
}
