import { count, listSome } from "../../base/wording.js";
import type { Exception } from "../../baseline/outcome.js";
import { isBehaviorRule } from "../../rules/finding.js";
import type { Report } from "../report.js";
import { type Block, heading, paragraph, titledList } from "./block.js";

export function baselineBlocks({ baseline, findings, command }: Report): Block[] {
  if (!baseline) return [];
  const { accepted, resolved, unverified, noLongerObserved, updated } = baseline;
  const returned = findings.filter((finding) => finding.returned).length;
  const tally = updated
    ? `Written with ${count(accepted.length, "accepted finding")}.`
    : `${findings.length - returned} new, ${returned} back, ${accepted.length} accepted, ${resolved.length} resolved.`;
  const describe = ({ rule, skills }: Exception) => `${rule} ${listSome(skills)}`;
  // `check` runs nothing, so listing each behavioural finding that it cannot see would be noise.
  const unseen = unverified.filter(({ rule }) => command !== "check" || !isBehaviorRule(rule));
  return [
    heading("Baseline"),
    paragraph(tally),
    ...titledList("Resolved:", resolved.map(describe)),
    ...titledList(
      "No longer observable:",
      noLongerObserved.map(({ skill, reason }) => `${skill}: ${reason}`),
    ),
    ...titledList(
      "Could not be checked, so not resolved:",
      unseen.map((exception) => `${describe(exception)}: ${exception.why}`),
    ),
  ];
}
