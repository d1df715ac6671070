import { isBehaviorRule } from "../../rules/finding.js";
import { indent, type Line, type Section, toned } from "./line.js";

/** For `compare`: one call of each skill, and the scores even where they raise no finding. */
export const comparisonSection: Section = ({ comparison, skills, findings }) => {
  if (!comparison) return [];
  const { jaccard, cosine, behavior } = comparison;
  const isRelated = findings.some(({ rule }) => isBehaviorRule(rule));
  return [
    ...skills.flatMap(({ id, behavior: seen }): Line[] =>
      seen.status === "observed"
        ? [toned("strong", id), ...indent([`$ ${seen.example.command}`, ...indent(seen.example.did)]), ""]
        : [],
    ),
    `Words: Jaccard ${jaccard.toFixed(2)}, cosine ${cosine.toFixed(2)}. Behaviour: ${behavior.toFixed(2)}.`,
    ...(isRelated ? [] : ["Of the commands that were observed, none does the same job in both."]),
  ];
};
