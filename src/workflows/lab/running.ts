import type { Party } from "../../confirm/link-skills.js";
import type { Pair } from "../../confirm/pair.js";
import { mapPair } from "../../confirm/pair.js";
import { type Playbook, profileOf } from "../../fingerprint/profile.js";
import { Session } from "../../observe/session.js";
import { readSubject, type Subject } from "../../observe/subject.js";
import { createResponder } from "../../replies/responder.js";
import { mergeShapes } from "../../replies/shape.js";
import type { Laboratory } from "./laboratory.js";
import type { FreshProfile, Profiled } from "./profiles.js";

// Loaded only when something must run: a sweep that is answered from the store needs no parser and no sandbox.
export { compareSkills } from "../../confirm/compare.js";
export { replayOnBoth } from "../../confirm/replay.js";

type Target = Pick<Profiled, "skill" | "override">;

export function openAlone({ bench, settings }: Laboratory, { skill, override }: Target): Session {
  const subject = readSubject(skill, override);
  return new Session(bench, subject, createResponder(subject.shape, settings.replies));
}

export async function screenAlone(lab: Laboratory, target: Target): Promise<FreshProfile> {
  const session = openAlone(lab, target);
  try {
    return { ...(await profileOf(session)), timedOut: session.timedOut };
  } finally {
    await session.close();
  }
}

/** Opens both skills' sandboxes, with one outside world that answers both alike. */
export async function sideBySide<Result>(
  lab: Laboratory,
  pair: Pair<Profiled>,
  work: (parties: Pair<Party>) => Promise<Result>,
): Promise<{ result: Result; timedOut: boolean }> {
  const subjects = mapPair(pair, ({ skill, override }) => readSubject(skill, override));
  const responder = createResponder(mergeShapes(subjects[0].shape, subjects[1].shape), lab.settings.replies);
  const parties: Party[] = [];
  let timedOut = false;
  for (const [side, item] of pair.entries()) {
    const { profile, playbook, ...screening } = await recall(lab, item);
    timedOut ||= screening.timedOut;
    const session = new Session(lab.bench, subjects[side] as Subject, responder);
    session.supplies = playbook.supplies;
    parties.push({ profile, playbook, session });
  }
  try {
    const result = await work(parties as Pair<Party>);
    return { result, timedOut: timedOut || parties.some(({ session }) => session.timedOut) };
  } finally {
    await Promise.all(parties.map(({ session }) => session.close()));
  }
}

/** The store may have dropped a playbook since its profile was read. */
async function recall(lab: Laboratory, item: Profiled): Promise<FreshProfile> {
  if (item.unstored) return item.unstored;
  const playbook = lab.store.get<Playbook>("playbook", item.key);
  return playbook ? { profile: item.profile, playbook, timedOut: false } : screenAlone(lab, item);
}
