import fs from "node:fs";
import path from "node:path";
import { SkilltwinError } from "../base/errors.js";
import type { Report, ReportedSkill } from "../report/report.js";
import type { Finding, Rule } from "../rules/finding.js";
import { type Baseline, EMPTY_BASELINE, type KnownSkill, readBaseline, writeBaseline } from "./file.js";
import { followMoves, knownSkill } from "./moves.js";
import type { BaselineOutcome, Exception } from "./outcome.js";
import { exceptionFor, judgeAgainst } from "./standing.js";

export interface BaselineOptions {
  /** A file of accepted findings. */
  baseline?: string;
  /** Accept every finding of this run, and drop the resolved ones. */
  updateBaseline?: boolean;
}

/** Whether the run looked for that rule among those skills. What it did not look for is never resolved. */
export type LookedFor = (rule: Rule, skills: string[]) => boolean;

/** Moves accepted findings from `findings` to `baseline.accepted`, and rewrites the file if asked to. */
export async function applyBaseline(
  report: Report,
  { baseline: file, updateBaseline }: BaselineOptions,
  lookedFor: LookedFor = () => true,
): Promise<Report> {
  if (!file && updateBaseline) throw new SkilltwinError("--update-baseline needs --baseline FILE.");
  if (!file) return report;
  const exists = fs.existsSync(file);
  if (!exists && !updateBaseline) {
    throw new SkilltwinError(`There is no baseline at ${file}. Add --update-baseline to create it.`);
  }
  const baseline = exists ? await readBaseline(file) : EMPTY_BASELINE;
  const { findings, outcome, next } = holdAgainst(report, baseline, lookedFor);
  if (!updateBaseline) return { ...report, findings, baseline: outcome };
  await writeBaseline(file, next);
  return {
    ...report,
    findings: [],
    baseline: { ...outcome, updated: true, accepted: [...outcome.accepted, ...findings] },
  };
}

/** `next` is the baseline that would accept the whole report. */
export function holdAgainst(report: Report, baseline: Baseline, lookedFor: LookedFor) {
  const skills = new Map(report.skills.map((skill) => [skill.id, skill]));
  const { known, exceptions } = inTodaysIds(baseline, skills);
  const judge = judgeAgainst(exceptions, (id) =>
    [id, skills.get(id)?.name, known.get(id)?.name].flatMap((n) => n ?? []),
  );
  const outcome: BaselineOutcome = { updated: false, accepted: [], resolved: [], unverified: [], noLongerObserved: [] };
  const findings: Finding[] = [];
  const accepted: Exception[] = [];
  const unmet = new Set<Exception>(exceptions);

  for (const finding of report.findings) {
    const { exception, returned } = judge(finding) ?? {};
    if (exception) unmet.delete(exception);
    if (exception && !returned) outcome.accepted.push({ ...finding, reason: exception.reason });
    else findings.push(returned ? { ...finding, returned } : finding);
    accepted.push({ ...exceptionFor(finding), reason: exception?.reason });
  }

  const invalid = new Set(report.findings.flatMap((f) => (f.rule === "INVALID_SKILL" ? f.skills : [])));
  const blindSpot = (id: string, rule: Rule): string | undefined => {
    const behavior = skills.get(id)?.behavior;
    if (!behavior) return `${id} was left out of this run`;
    if (invalid.has(id)) return `${id} is invalid`;
    if (!rule.startsWith("BEHAVIOR_")) return undefined;
    if (behavior.status !== "observed") return `${id} was not ${behavior.status === "not-run" ? "run" : "observed"}`;
    const { observed, total } = behavior.entries;
    return observed < Math.min(total, known.get(id)?.observed ?? 0) ? `less of ${id} was observed` : undefined;
  };
  const stillThere = (id: string) => skills.has(id) || isOnDisk(id);

  for (const exception of exceptions) {
    const remaining = exception.skills.filter(stillThere);
    const blind = remaining.map((id) => blindSpot(id, exception.rule)).find(Boolean);
    const deleted = remaining.length < Math.min(2, exception.skills.length);
    const why = deleted ? undefined : (blind ?? (lookedFor(exception.rule, remaining) ? undefined : "not looked for"));
    // A group that was found without one of its members keeps that member, if we merely could not see it.
    if (why && (unmet.has(exception) || (blind && remaining.length > 2))) {
      outcome.unverified.push({ ...exception, why });
      accepted.push(exception);
    } else if (unmet.has(exception)) outcome.resolved.push(exception);
  }

  for (const [id, { observed }] of known) {
    const behavior = skills.get(id)?.behavior;
    if (observed && behavior?.status === "unobserved")
      outcome.noLongerObserved.push({ skill: id, reason: behavior.reason });
  }
  return { findings, outcome, next: nextBaseline(accepted, skills, known, stillThere) };
}

function isOnDisk(id: string): boolean {
  return fs.existsSync(path.join(id, "SKILL.md"));
}

function inTodaysIds(baseline: Baseline, skills: Map<string, ReportedSkill>) {
  // A skill that was only left out of this run has not moved.
  const movable = Object.entries(baseline.skills).filter(([id]) => skills.has(id) || !isOnDisk(id));
  const moves = followMoves(new Map(movable), new Map([...skills].map(([id, skill]) => [id, knownSkill(skill)])));
  const today = (id: string) => moves.get(id) ?? id;
  const inLine = (line: string) => line.replace(/(?<=^only )\S+\/\S+/, today);
  return {
    known: new Map(Object.entries(baseline.skills).map(([id, skill]) => [today(id), skill])),
    exceptions: baseline.accepted.map((e) => ({
      ...e,
      skills: e.skills.map(today),
      difference: e.difference?.map(inLine),
    })),
  };
}

function nextBaseline(
  accepted: Exception[],
  skills: Map<string, ReportedSkill>,
  known: Map<string, KnownSkill>,
  stillThere: (id: string) => boolean,
): Baseline {
  const involved = new Set(accepted.flatMap((exception) => exception.skills));
  const records = [...new Set([...skills.keys(), ...known.keys()])].sort().flatMap((id) => {
    const [skill, before] = [skills.get(id), known.get(id)];
    if (!skill) return before && stillThere(id) ? [[id, before] as const] : [];
    const { behavior } = skill;
    const unchanged = behavior.status === "not-run" ? before?.observed : undefined;
    const observed = behavior.status === "observed" ? behavior.entries.observed : unchanged;
    return observed || involved.has(id) ? [[id, { ...knownSkill(skill), observed }] as const] : [];
  });
  // Sorted, so that an update shows in a diff as only what changed.
  const byKey = new Map(accepted.map((e) => [[e.rule, ...e.skills, e.prompt].join("\n"), e]));
  const sorted = [...byKey].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, exception]) => exception);
  return { version: 1, accepted: sorted, skills: Object.fromEntries(records) };
}
