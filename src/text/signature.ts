import type { Skill } from "../catalog/skill.js";
import { planSkill } from "../entries/plan.js";

/** The subcommands and parameters of a skill's entries, as words. Empty when it has none. */
export function signatureOf(skill: Skill): string {
  const words = planSkill(skill).entries.flatMap(({ id, script, slots }) => [
    script ? id.slice(script.length) : "",
    ...slots.map(({ name }) => name.replaceAll("-", " ")),
  ]);
  return [...new Set(words.map((word) => word.trim()).filter(Boolean))].join(", ");
}
