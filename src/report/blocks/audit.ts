import { listSome } from "../../base/wording.js";
import type { Report } from "../report.js";
import { alert, type Block, heading, paragraph, titledList } from "./block.js";

export function auditBlocks({ audit, closest = [], skills }: Report): Block[] {
  if (!audit) return [];
  const byId = new Map(skills.map((skill) => [skill.id, skill]));
  const matches = new Map(closest.map(({ skill, match, score }) => [skill, `${match} (${score.toFixed(2)})`]));
  const rows = audit.submitted.map(({ skill, replaces }) => [
    skill,
    noveltyOf(skill, replaces),
    matches.get(skill) ?? "none",
  ]);
  const unobserved = audit.submitted.flatMap(({ skill }) => {
    const behavior = byId.get(skill)?.behavior;
    if (behavior?.status === "observed") return [];
    return alert(`${skill} was NOT OBSERVED, so only its words were judged: ${behavior?.reason ?? "it was not run"}`);
  });
  return [
    heading("Submitted"),
    rows.length ? { type: "table", head: ["Skill", "Is", "Closest match"], rows } : paragraph("Nothing submitted."),
    ...unobserved,
    ...titledList(
      "Not this change's doing, so not blocking:",
      audit.inherited.map(({ rule, skills: ids }) => `${rule} ${listSome(ids)}`),
    ),
    ...titledList(
      audit.honoured
        ? "Exceptions that this change proposes, honoured:"
        : "Exceptions that this change proposes, ignored until --honour-exceptions is given:",
      audit.proposed,
    ),
  ];
}

function noveltyOf(skill: string, replaces: string | undefined): string {
  if (replaces === undefined) return "new";
  return replaces === skill ? "changed" : `replaces ${replaces}`;
}
