import path from "node:path";
import { hashData } from "../../base/hash.js";
import type { Skill } from "../../catalog/skill.js";
import { neededPluginRoot } from "../../drivers/script/plugin-root.js";
import { overrideFor } from "../../entries/override.js";
import type { Profile } from "../../fingerprint/profile.js";
import type { Behavior } from "../../observe/behavior.js";
import { digestFolder } from "../../store/folder-digest.js";
import { type Laboratory, setbackOf } from "./laboratory.js";
import type { FreshProfile, Profiled } from "./profiled.js";

interface Terms {
  /** By the id of the borrower. */
  lenders?: Map<string, Profiled>;
  /** The others are only looked up in the store. */
  mayRun?: (skill: Skill) => boolean;
}

export const NOT_STORED: Behavior = { status: "not-run", reason: "is left to another shard" };

/** Observes each skill, or recalls what it did. A skill that cannot be run gets only a Behavior that says why. */
export async function profileAll(
  lab: Laboratory,
  skills: Skill[],
  { lenders, mayRun = () => true }: Terms = {},
): Promise<(Profiled | Behavior)[]> {
  const underWay = new Map<string, Promise<FreshProfile>>();
  const plugins = new Map<string, string>();
  return lab.each(lenders ? "Trying samples of siblings" : "Observing skills", skills, async (given) => {
    // Some hosts load a skill whose front matter is broken, so it is run too.
    const { folder } = given;
    if (!folder) return { status: "not-run", reason: "has no folder" };
    const skill = { ...given, folder };
    const override = overrideFor(skill, lab.settings.overrides);
    const lender = lenders?.get(skill.id);
    let fresh: Profiled & FreshProfile;
    try {
      const plugin = neededPluginRoot(skill);
      if (plugin && !plugins.has(plugin)) plugins.set(plugin, digestFolder(plugin));
      const key = hashData([
        lab.version,
        digestFolder(folder),
        plugin && [plugins.get(plugin), path.relative(plugin, folder)],
        override,
        lender?.key,
      ]);
      const profile = lab.store.get<Profile>("profile", key);
      if (profile) return { skill, override, lender, key, profile };
      if (!mayRun(given)) return NOT_STORED;
      const work =
        underWay.get(key) ??
        import("./running.js").then(({ screenAlone }) => screenAlone(lab, { skill, override, lender, key }));
      underWay.set(key, work);
      fresh = { skill, override, lender, key, ...(await work) };
    } catch (error) {
      return { status: "unobserved", cause: "unreadable", reason: setbackOf(lab, error) };
    }
    const { workingCalls, hasLostCall, ...stored } = fresh;
    if (hasLostCall) return { ...stored, unstored: fresh };
    if (workingCalls.recipes.length) lab.store.put("calls", stored.key, workingCalls);
    lab.store.put("profile", stored.key, stored.profile);
    underWay.delete(stored.key);
    return stored;
  });
}

export function isProfiled(result: Profiled | Behavior): result is Profiled {
  return "profile" in result;
}

export function behaviorIn(result: Profiled | Behavior): Behavior {
  return isProfiled(result) ? result.profile.behavior : result;
}
