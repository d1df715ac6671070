import type { Skill } from "../catalog/skill.js";
import { NOT_COMPARED } from "../compare/relation.js";
import { comparePair, relate } from "./lab/comparisons.js";
import { equip } from "./lab/laboratory.js";
import { withLoans } from "./lab/lending.js";
import type { Profiled } from "./lab/profiled.js";
import { behaviorIn, isProfiled, profileAll } from "./lab/profiles.js";
import { runShare } from "./lab/share.js";
import type { Lab, LabOptions } from "./lab-contract.js";

/** Throws a SkilltwinError when there is no sandbox. */
export async function openLab(options: LabOptions): Promise<Lab> {
  const lab = await equip(options);
  const observeAll = async (skills: Skill[], focus?: ReadonlySet<string>) => {
    const results = await profileAll(lab, skills);
    const behaviors = new Map(results.map((result, n) => [skills[n]?.id ?? "", behaviorIn(result)]));
    const profiled = await withLoans(lab, results.filter(isProfiled), focus);
    for (const { skill, profile } of profiled) behaviors.set(skill.id, profile.behavior);
    return { behaviors, profiled };
  };
  const observeBoth = async (first: Skill, second: Skill): Promise<[Profiled, Profiled] | undefined> => {
    const [a, b] = (await observeAll([first, second])).profiled.filter(({ profile }) => profile.fingerprints.length);
    return a && b && [a, b];
  };
  return {
    prepare: (skills, share) => runShare(lab, skills, share),
    async survey(skills, focus) {
      const { behaviors, profiled } = await observeAll(skills, focus);
      const related = await relate(lab, profiled, focus);
      if (lab.context.runs) lab.store.trim();
      return { skills, behaviors, ...related };
    },
    async compare(first, second) {
      const pair = await observeBoth(first, second);
      return pair ? comparePair(lab, ...pair) : NOT_COMPARED;
    },
    async replay(first, second, args) {
      const pair = await observeBoth(first, second);
      const { replayOnBoth, sideBySide } = await import("./lab/running.js");
      return pair && (await sideBySide(lab, pair, (skills) => replayOnBoth(skills, args))).result;
    },
    async shortfall(first, second) {
      const pair = await observeBoth(first, second);
      const [{ sideBySide }, { findShortfall }] = await Promise.all([
        import("./lab/running.js"),
        import("../explore/find-shortfall.js"),
      ]);
      return pair && (await sideBySide(lab, pair, findShortfall)).result;
    },
    get runs() {
      return lab.context.runs;
    },
  };
}
