import path from "node:path";
import { groupBy } from "../base/group-by.js";
import { areMirrors, isForClaudeCode } from "./compete.js";
import { projectOf, tierFinder, tierOf } from "./host-roots.js";
import type { Host } from "./hosts.js";
import { hostFolderOf } from "./sites.js";
import type { Skill } from "./skill.js";

/** The name by which the host calls a skill. */
export function claimedName(skill: Skill, host?: Host): string {
  const isByFolder = host?.identity === "folder" || (host?.identity === "folder-outside-plugins" && !skill.namespace);
  if (isByFolder && skill.folder) return path.basename(skill.folder);
  return host?.hyphenates ? skill.name.replace(host.hyphenates, "-") : skill.name;
}

/** The groups of valid skills that claim one name in one namespace. */
export function findClashes(skills: readonly Skill[], host?: Host): [Skill, ...Skill[]][] {
  const claims = groupBy(
    skills.filter((skill) => !skill.invalid && skill.kind !== "subagent"),
    (skill) => {
      const name = claimedName(skill, host).normalize("NFKC");
      return `${skill.publisher ?? ""}\0${skill.namespace ?? ""}\0${host?.isCaseSensitive ? name : name.toLowerCase()}`;
    },
  );
  return [...claims.values()]
    .filter((group) => group.length > 1)
    .map((group) =>
      group.some((skill) => !skill.kind && isForClaudeCode(skill)) ? group : group.filter(({ kind }) => !kind),
    )
    .filter((group): group is [Skill, ...Skill[]] => group.length > 1)
    .filter((group) => !areOneSkill(group, host) && !(host && areKeptApart(group, host)));
}

/** Copies of one skill claim its name by design, unless two are installed for the same host. */
function areOneSkill(clash: [Skill, ...Skill[]], host?: Host): boolean {
  if (!clash.every((skill) => areMirrors(clash[0], skill))) return false;
  if (host) return clash.filter(({ folder = "" }) => tierOf(folder, host) !== undefined).length < 2;
  const hostFolders = clash.map(({ id }) => hostFolderOf(id)).filter(Boolean);
  return new Set(hostFolders).size === hostFolders.length;
}

/** Whether each is in a project folder of its own, by which the host tells them apart. */
export function areKeptApart(clash: readonly Skill[], host: Host): boolean {
  if (!host.projectsAreNamespaces) return false;
  const projects = clash.flatMap(({ folder = "" }) => projectOf(folder, host) ?? []);
  return new Set(projects).size === clash.length;
}

/** Undefined when the host keeps them all, or its choice is left to the order of a directory. */
export function loadedCopy(clash: readonly Skill[], host: Host): Skill | undefined {
  if (host.winner === "all" || host.winner === "any") return undefined;
  const tierIn = tierFinder(host);
  const tiers = groupBy(clash, (skill) => tierIn(skill.folder ?? "") ?? host.roots.length + (skill.kind ? 1 : 0));
  const strongest = tiers.get(Math.min(...tiers.keys())) ?? [];
  if (strongest.length > 1 && host.winner !== "last-path") return undefined;
  return strongest.toSorted((a, b) => a.id.localeCompare(b.id, "en")).at(-1);
}
