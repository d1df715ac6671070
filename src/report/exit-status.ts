import { SEVERITIES } from "../rules/finding.js";
import type { Report } from "./report.js";

export const FAIL_ON = [...SEVERITIES, "never"] as const;

export type FailOn = (typeof FAIL_ON)[number];

/** 0: nothing at or above `failOn`. 1: findings. 2: the command could not do its job. */
export function exitStatus(report: Report, failOn: FailOn = "high"): 0 | 1 | 2 {
  if (report.incomplete?.length) return 2;
  const failing = failOn === "never" ? [] : SEVERITIES.slice(0, SEVERITIES.indexOf(failOn) + 1);
  return report.findings.some((finding) => failing.includes(finding.severity)) ? 1 : 0;
}
