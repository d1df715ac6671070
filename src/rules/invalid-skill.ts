import type { Skill } from "../catalog/skill.js";
import type { Finding } from "./finding.js";
import { textFinding } from "./text-finding.js";

export function invalidSkills(skills: Skill[]): Finding[] {
  return skills.flatMap((skill) => {
    if (!skill.invalid) return [];
    const { cause, line, remedy = "Replace the file, or --exclude the folder." } = skill.invalid;
    const message = `${skill.name} is invalid: ${cause}${skill.folder ? ` (SKILL.md, line ${line})` : ""}.`;
    return textFinding("INVALID_SKILL", [skill], { message, suggestion: remedy, evidence: { line } });
  });
}
