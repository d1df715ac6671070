import type { Pair } from "../../compare/pair.js";
import { mapPair } from "../../compare/pair.js";
import { BUDGETS } from "../../drivers/script/budget.js";
import { Session } from "../../drivers/script/session.js";
import { readSubject, type Subject } from "../../drivers/script/subject.js";
import type { SkillInSandbox } from "../../explore/link-skills.js";
import { profileOf, type WorkingCalls } from "../../fingerprint/profile.js";
import { redactData } from "../../secrets/redact.js";
import { createResponder } from "../../world/replies/responder.js";
import { mergeShapes } from "../../world/replies/shape.js";
import type { ReplyVariation } from "../../world/replies/variation.js";
import type { Laboratory } from "./laboratory.js";
import type { FreshProfile, Profiled } from "./profiled.js";
import { fromRecord, toRecord } from "./stored-calls.js";

// Loaded only when something must run: a sweep that is answered from the store needs no parser and no sandbox.
export { compareSkills } from "../../explore/compare-skills.js";
export { replayOnBoth } from "../../explore/replay.js";

/** What working calls are found and run by. */
const VERBATIM = ["id", "script", "codeHash", "identity"];
const HALF_A_PAIR = { runs: BUDGETS.pair.runs / 2, bytes: BUDGETS.pair.bytes / 2 };

type Target = Pick<Profiled, "skill" | "override" | "lender"> & { key?: string };

/** A skill is read for its screening and again for each of its pairs, which mostly come one after another. */
function subjectOf(lab: Laboratory, { skill, override, lender, key }: Target): Subject {
  const name = `${skill.folder}\0${key}`;
  const subject = lab.subjects.get(name) ?? readSubject(skill, override, lender && subjectOf(lab, lender));
  lab.subjects.set(name, subject);
  return subject;
}

export function openAlone(lab: Laboratory, target: Target): Session {
  const { context, settings } = lab;
  const subject = subjectOf(lab, target);
  return new Session(
    context,
    subject,
    (variation) => createResponder(subject.shape, settings.replies, variation),
    BUDGETS.skill,
  );
}

export async function screenAlone(lab: Laboratory, target: Target): Promise<FreshProfile> {
  const session = openAlone(lab, target);
  try {
    const { profile, workingCalls } = await profileOf(session);
    const { plan, secrets } = session.subject;
    const kept = redactData({ profile, workingCalls: toRecord(workingCalls, plan) }, secrets, VERBATIM);
    return { ...kept, hasLostCall: session.hasLostCall };
  } finally {
    await session.close();
  }
}

/** Opens both skills' sandboxes, with one outside world that answers both alike. */
export async function sideBySide<Result>(
  lab: Laboratory,
  pair: Pair<Profiled>,
  work: (skills: Pair<SkillInSandbox>) => Promise<Result>,
): Promise<{ result: Result; hasLostCall: boolean }> {
  const subjects = mapPair(pair, (item) => subjectOf(lab, item));
  const shape = mergeShapes(subjects[0].shape, subjects[1].shape);
  const respond = (variation?: ReplyVariation) => createResponder(shape, lab.settings.replies, variation);
  const skills: SkillInSandbox[] = [];
  let hasLostCall = false;
  for (const [side, item] of pair.entries()) {
    const screening = await recall(lab, item);
    const subject = subjects[side] as Subject;
    const workingCalls = fromRecord(screening.workingCalls, subject.plan);
    hasLostCall ||= screening.hasLostCall;
    const session = new Session(lab.context, subject, respond, HALF_A_PAIR, "comparing");
    session.supplies = workingCalls.supplies;
    skills.push({ profile: screening.profile, workingCalls, session });
  }
  try {
    const result = redactData(
      await work(skills as Pair<SkillInSandbox>),
      subjects.flatMap(({ secrets }) => secrets),
    );
    return { result, hasLostCall: hasLostCall || skills.some(({ session }) => session.hasLostCall) };
  } finally {
    await Promise.all(skills.map(({ session }) => session.close()));
  }
}

/** The store may have dropped them since the profile was read. */
async function recall(lab: Laboratory, item: Profiled): Promise<FreshProfile> {
  if (item.unstored) return item.unstored;
  const workingCalls = lab.store.get<WorkingCalls>("calls", item.key);
  return workingCalls ? { profile: item.profile, workingCalls, hasLostCall: false } : screenAlone(lab, item);
}
