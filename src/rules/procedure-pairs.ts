import { groupBy } from "../base/group-by.js";
import type { Skill } from "../catalog/skill.js";
import { mapPair, type Pair } from "../compare/pair.js";
import { lengthOf } from "../drivers/procedure/files.js";
import type { ProcedureComparison } from "../procedures/compare/judge.js";
import { QUICK_READING } from "../procedures/costs.js";
import { compareFindings, type Finding, type Rule } from "./finding.js";
import { inIdOrder } from "./text-finding.js";

type Skills = ReadonlyMap<string, Skill>;

/** These fire on lookalikes too. */
export const LOWERED: Rule[] = ["SEMANTIC_DUPLICATE", "SCOPE_OVERCLAIM", "HIGH_OVERLAP"];
/** Every pair of a finding's group is read, up to this size. */
const LARGEST_GROUP = 6;

export const keyOf = (skills: { id: string }[]) => JSON.stringify(skills.map(({ id }) => id).sort());

const isPlainCopy = ({ rule, evidence }: Finding) => rule === "COPIED_CONTENT" && evidence.scores?.content === 1;

export function pairsIn({ rule, skills: ids }: Finding, all: Skills): Pair<Skill>[] {
  const skills = ids.flatMap((id) => all.get(id) ?? []);
  if (ids.length > LARGEST_GROUP || skills.length < ids.length) return [];
  const pairs = skills.flatMap((a, n) => skills.slice(n + 1).map((b): Pair<Skill> => [a, b]));
  return rule === "SCOPE_OVERCLAIM" ? pairs.filter(([a]) => a === skills[0]) : pairs;
}

/** All of a small catalog. Of a large one, the short skills of the worst findings that reading could lower or add to. */
export function worthReading(skills: Skills, findings: Finding[]): Skill[] {
  if (skills.size <= QUICK_READING.whole) return [...skills.values()];
  const lowerable = findings.filter(({ rule }) => LOWERED.includes(rule));
  const nearCopies = findings.filter((finding) => finding.rule === "COPIED_CONTENT" && !isPlainCopy(finding));
  const worded = findings.filter(({ rule }) => rule === "MEDIUM_OVERLAP");
  const lengths = new Map<Skill, number>();
  const isShort = (skill: Skill) => {
    if (!lengths.has(skill)) lengths.set(skill, lengthOf(skill));
    return (lengths.get(skill) as number) <= QUICK_READING.characters;
  };
  const suspects = new Set<Skill>();
  for (const finding of [lowerable, nearCopies, worded].flatMap((some) => some.toSorted(compareFindings))) {
    if (suspects.size >= QUICK_READING.suspects) break;
    for (const pair of pairsIn(finding, skills)) if (pair.every(isShort)) for (const skill of pair) suspects.add(skill);
  }
  return inIdOrder([...suspects]);
}

/** The first of each group of plain copies stands for the rest, so that a difference is reported once. */
export function withoutCopies(skills: Skill[], findings: Finding[], focus?: ReadonlySet<string>): Skill[] {
  const copies = new Set(findings.filter(isPlainCopy).flatMap((copy) => copy.skills.slice(1)));
  return skills.filter(({ id }) => focus?.has(id) || !copies.has(id));
}

/** The pairs that are `near`, as positions in `skills`, and those that another rule has put together. */
export function pairsToCompare(
  skills: Skill[],
  near: Pair<number>[],
  findings: Finding[],
  focus?: ReadonlySet<string>,
): Pair<Skill>[] {
  const byId = new Map(skills.map((skill) => [skill.id, skill]));
  const copyOf = new Map(findings.filter(isPlainCopy).flatMap((copy) => copy.skills.map((id) => [id, copy])));
  const pairs = [
    ...near.map((pair) => mapPair(pair, (position) => skills[position] as Skill)),
    ...findings.filter(({ rule }) => !rule.startsWith("ROUTING_")).flatMap((finding) => pairsIn(finding, byId)),
  ]
    .filter((pair) => !focus || pair.some(({ id }) => focus.has(id)))
    .filter(([a, b]) => !copyOf.has(a.id) || copyOf.get(a.id) !== copyOf.get(b.id));
  return [...new Map(pairs.map((pair) => [keyOf(pair), inIdOrder(pair) as Pair<Skill>])).values()];
}

export interface Judged {
  pair: Pair<Skill>;
  comparison: ProcedureComparison;
}

/** Near copies are one skill to their owner: n of them take n - 1 findings, and their drift from another skill takes one. */
export function withoutRepeats(related: Judged[]): Judged[] {
  const leaders = new Map<Skill, Skill>();
  const leaderOf = (skill: Skill): Skill => (leaders.has(skill) ? leaderOf(leaders.get(skill) as Skill) : skill);
  const isCopy = ({ comparison: { verdict, larger, isNearCopy } }: Judged) =>
    verdict === "duplicate" && larger === undefined && isNearCopy;
  const sorted = related.toSorted((a, b) => (keyOf(a.pair) < keyOf(b.pair) ? -1 : 1));
  const joining = sorted.filter(isCopy).filter(({ pair }) => {
    const [first, second] = mapPair(pair, leaderOf);
    return first !== second && leaders.set(second, first);
  });
  const between = groupBy(
    sorted.filter((one) => !isCopy(one)),
    ({ pair, comparison }) => `${comparison.verdict} ${keyOf(pair.map(leaderOf))}`,
  );
  return [...joining, ...[...between.values()].flatMap((same) => same.slice(0, 1))];
}
