import { groupBy } from "../base/group-by.js";
import { compareFindings, type Evidence, type Finding, type Severity } from "../rules/finding.js";

/** All that is wrong with one skill, pair or group, to be told once. */
export interface Story {
  skills: string[];
  severity: Severity;
  /** Worst first. */
  findings: Finding[];
  scores: NonNullable<Evidence["scores"]>;
  advice: string[];
}

/** Worst first. */
export function tellStories(findings: readonly Finding[]): Story[] {
  const groups = groupBy(findings.toSorted(compareFindings), (finding) => finding.skills.toSorted().join("\0"));
  return [...groups.values()].map((group) => ({
    skills: group[0].skills,
    severity: group[0].severity,
    findings: group,
    scores: Object.assign({}, ...group.map((finding) => finding.evidence.scores)),
    advice: [group[0].suggestion],
  }));
}
