import type { Report } from "../report.js";
import { tellStories } from "../stories.js";
import { indent, type Line, toned } from "./line.js";

export function findingsSection(report: Report): Line[] {
  return tellStories(report.findings).flatMap((story) => [
    [toned(story.severity, story.severity), " ", story.skills.join(" ~ ")],
    ...indent(story.findings.flatMap((f) => [`${f.rule} ${f.message}`, ...(f.evidence.difference ?? [])])),
    ...indent(story.advice),
  ]);
}
