import { range } from "es-toolkit/math/range";
import { nearestByWords } from "../../candidates/choose.js";
import type { Laboratory } from "./laboratory.js";
import type { Profiled } from "./profiled.js";
import { isProfiled, profileAll } from "./profiles.js";

const MOST_LENDERS = 2;
const LACKS_INPUT = ["no-evidence", "refused", "crashed"];

/**
 * A skill that no input gave work may only lack a sample of its format, which its sibling has. It is screened again on
 * the samples of its nearest, one lender at a time, so that what it does depends on those two alone.
 */
export async function withLoans(lab: Laboratory, all: Profiled[], focus?: ReadonlySet<string>): Promise<Profiled[]> {
  const isInNeed = ({ profile: { behavior } }: Profiled) =>
    behavior.status === "unobserved" && LACKS_INPUT.includes(behavior.cause);
  const skills = all.filter((one) => isInNeed(one) || one.profile.hasSamples);
  if (!skills.some(isInNeed) || skills.every(isInNeed)) return all;
  const around = nearestByWords(skills);
  const requests = skills.flatMap((borrower, position) => {
    const lenders = (isInNeed(borrower) ? around(position) : [])
      .map((other) => skills[other] as Profiled)
      .filter((lender) => !isInNeed(lender))
      .slice(0, MOST_LENDERS);
    const isOfInterest = !focus || [borrower, ...lenders].some(({ skill }) => focus.has(skill.id));
    return isOfInterest ? { borrower, lenders } : [];
  });
  const helped = new Map<string, Profiled>();
  for (const turn of range(MOST_LENDERS)) {
    const open = requests.filter(({ borrower, lenders }) => lenders[turn] && !helped.has(borrower.skill.id));
    const lenderOf = new Map(open.map(({ borrower, lenders }) => [borrower.skill.id, lenders[turn] as Profiled]));
    const borrowers = open.map(({ borrower }) => borrower.skill);
    for (const result of await profileAll(lab, borrowers, { lenders: lenderOf }))
      if (isProfiled(result) && result.profile.fingerprints.length) helped.set(result.skill.id, result);
  }
  return all.map((one) => helped.get(one.skill.id) ?? one);
}
