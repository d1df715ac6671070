import path from "node:path";
import { globSync } from "tinyglobby";
import { SkilltwinError } from "../base/errors.js";
import type { HostName } from "./hosts.js";
import { readSkill } from "./read-skill.js";
import type { Skill } from "./skill.js";

/** A folder that was met and not judged. */
export interface LeftOut {
  id: string;
  cause: "excluded" | "copy" | "old-version" | "unreadable";
  /** The id of the skill that stands for it, the glob that matched, or what went wrong. */
  detail: string;
}

export interface Catalog {
  /** In order of id, invalid ones included. */
  skills: Skill[];
  leftOut: LeftOut[];
  host?: HostName;
}

export interface CatalogSource {
  cwd: string;
  paths: string[];
}

export function readCatalog({ cwd, paths }: CatalogSource): Catalog {
  const files = paths.flatMap((root) =>
    globSync("**/SKILL.md", { cwd: path.resolve(cwd, root), dot: true, absolute: true, ignore: "**/node_modules" }),
  );
  if (files.length === 0) throw new SkilltwinError(`No SKILL.md under ${paths.join(", ")}.`);
  return { skills: files.sort().map((file) => readSkill(path.dirname(file), cwd)), leftOut: [] };
}

/** By id, else by name. `option` says where the user named it. */
export function findSkill(skills: readonly Skill[], reference: string, option: string): Skill {
  const skill = skills.find(({ id }) => id === reference) ?? skills.find(({ name }) => name === reference);
  if (!skill) throw new SkilltwinError(`${option}: no skill is called "${reference}".`);
  return skill;
}
