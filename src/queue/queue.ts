import { mean } from "es-toolkit/math/mean";
import { groupBy } from "../base/group-by.js";
import { compareText } from "../base/order.js";
import { isMirror } from "../catalog/compete.js";
import type { Skill } from "../catalog/skill.js";
import { tellStories } from "../report/stories.js";
import type { Finding } from "../rules/finding.js";
import { roundScore, type TextIndex } from "../text/text-index.js";
import { keepByFindings } from "./keep.js";
import { NEAREST, type Nearness } from "./nearness.js";
import type { QueueItem } from "./queue-item.js";
import { URGENCY_OF } from "./urgency.js";
import { whyNear } from "./why-near.js";

interface QueueInput {
  findings: Finding[];
  /** Findings that need no decision, such as accepted ones. Their pairs do not come back as near ones. */
  settled: Finding[];
  index: TextIndex;
  nearness: Nearness;
  /** A near pair must hold one of these ids. */
  focus?: ReadonlySet<string>;
}

/** How much of the nearness of their other neighbours is held against a pair. */
const CROWD_WEIGHT = 0.75;
/** Below this, two skills have no more in common than a word or two. */
const LEAST_NEARNESS = 0.12;
const NEAR_PAIRS = { perSkill: 0.5, atLeast: 20 };

/** Every pair and group with a finding, and the nearest pairs with none, best first. */
export function buildQueue(input: QueueInput): QueueItem[] {
  return [...withFindings(input), ...nearPairs(input)].sort(
    (a, b) => b.score - a.score || compareText(a.skills.join("\0"), b.skills.join("\0")),
  );
}

function withFindings({ findings, index, nearness }: QueueInput): QueueItem[] {
  const skillOf = new Map(index.skills.map((skill) => [skill.id, skill]));
  return tellStories(findings.filter(({ skills }) => skills.length > 1)).map(({ skills, findings: all }) => {
    const own = all
      .filter((finding) => finding.skills.length === skills.length)
      .sort((a, b) => URGENCY_OF[b.rule] - URGENCY_OF[a.rule]);
    const rules = [...new Set(own.map(({ rule }) => rule))];
    const near = standOut(
      skills.flatMap((id) => skillOf.get(id) ?? []),
      nearness,
    );
    // Each sign takes its share of the doubt that the others leave.
    const doubt = rules.reduce((left, rule) => left * (1 - URGENCY_OF[rule]), 1 - near);
    return { skills, score: roundScore(1 - doubt), why: own[0]?.message ?? "", rules, keep: keepByFindings(own) };
  });
}

function nearPairs({ findings, settled, index, nearness, focus }: QueueInput): QueueItem[] {
  const areTold = toldTogether([...findings, ...settled]);
  const pairs = new Map<string, { first: Skill; second: Skill; score: number }>();
  for (const one of index.skills.filter(({ id }) => focus?.has(id) ?? true)) {
    for (const { skill: other, score } of nearness.nearest(one).slice(0, NEAREST)) {
      if (score < LEAST_NEARNESS) break;
      const [first, second] = compareText(one.id, other.id) < 0 ? [one, other] : [other, one];
      const key = `${first.id}\0${second.id}`;
      if (pairs.has(key) || isMirror(first) || isMirror(second) || areTold(first.id, second.id)) continue;
      pairs.set(key, { first, second, score: roundScore(standOut([first, second], nearness)) });
    }
  }
  return [...pairs.values()]
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .slice(0, Math.max(NEAR_PAIRS.atLeast, index.skills.length * NEAR_PAIRS.perSkill))
    .map(({ first, second, score }) => ({
      skills: [first.id, second.id],
      score,
      why: whyNear(first, second, nearness.between(first, second), index),
      rules: [],
    }));
}

function toldTogether(findings: Finding[]): (first: string, second: string) => boolean {
  const memberships = findings.flatMap(({ skills }) => {
    const group = new Set(skills);
    return skills.map((id) => ({ id, group }));
  });
  const groupsOf = groupBy(memberships, ({ id }) => id);
  return (first, second) => groupsOf.get(first)?.some(({ group }) => group.has(second)) ?? false;
}

/**
 * How near these are to each other, less a part of how near they are to others. Thirty skills cut from one template
 * are all close, and on purpose; two that are close only to each other are likelier to be an accident.
 */
function standOut(members: Skill[], nearness: Nearness): number {
  const group = new Set(members);
  const margins = members.map((skill, at) => {
    const partner = members[(at + 1) % members.length] as Skill;
    return nearness.scoreOf(skill, partner) - CROWD_WEIGHT * nearness.crowdAround(skill, group);
  });
  return members.length < 2 ? 0 : Math.max(0, mean(margins));
}
