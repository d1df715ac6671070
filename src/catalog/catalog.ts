import { realpathSync, statSync } from "node:fs";
import path from "node:path";
import { SkilltwinError } from "../base/errors.js";
import { compareText } from "../base/order.js";
import { relativePath } from "../base/paths.js";
import type { OnProgress } from "../base/progress.js";
import { count, listSome } from "../base/wording.js";
import { findHostCopies } from "./host-copies.js";
import { HOSTS, type HostName } from "./hosts.js";
import { applyListing } from "./listing.js";
import { folderOf, loadSkill } from "./read-skill.js";
import { selectFolders } from "./select.js";
import type { Skill } from "./skill.js";
import { readSkillList } from "./skill-list.js";
import { SKILL_FILE, type SkillFolder, walkCatalogs } from "./walk.js";

/** A folder that was met and not judged. */
export interface LeftOut {
  id: string;
  cause: "excluded" | "copy" | "old-version" | "nested" | "other-host" | "unreadable";
  /** The glob that matched, the skill or version that stands for it, or what went wrong. */
  detail: string;
}

export interface Catalog {
  /** In order of id, invalid ones included. */
  skills: Skill[];
  leftOut: LeftOut[];
  host?: HostName;
  /** What bears on the catalog as a whole, such as a full listing or a broken manifest. */
  notes?: string[];
}

export interface CatalogSource {
  cwd: string;
  paths: string[];
  host?: HostName;
  exclude?: string[];
  layout?: string[];
  /** Whether a layout that fits no skill is a mistake. */
  isLayoutRequired?: boolean;
  configFolder?: string;
  /** A catalog with no skills is otherwise an error. */
  allowEmpty?: boolean;
  onProgress?: OnProgress;
}

export async function readCatalog(source: CatalogSource): Promise<Catalog> {
  const { cwd, paths } = source;
  const host = source.host && HOSTS[source.host];
  const lists = [...new Set(paths.filter((given) => isSkillList(given, cwd)))];
  const roots = paths.filter((given) => !lists.includes(given)).map((given) => folderOf(given, cwd));
  // Sorted so that the order of the paths changes nothing, and a catalog is entered before a folder inside it.
  const { found, passedOver, brokenMarketplaces } = walkCatalogs(roots.sort());
  const { kept, leftOut } = await selectFolders(found, source);
  for (const { folder, why } of passedOver)
    leftOut.push({ id: relativePath(cwd, folder), cause: "unreadable", detail: why });

  const loaded = kept
    .sort((a, b) => compareText(a.id, b.id))
    .map((place, done) => {
      source.onProgress?.({ stage: "Reading skills", done, total: kept.length });
      return Object.assign(loadSkill(place, place.id, host), {
        publisher: place.position?.publisher,
        realFile: realFileOf(place, place.id, cwd),
      });
    });
  const originals = findHostCopies(loaded);
  for (const [copy, original] of originals) leftOut.push({ id: copy.id, cause: "copy", detail: original.id });

  let skills: Skill[] = loaded.filter((skill) => !originals.has(skill));
  for (const list of lists) {
    const listed = readSkillList(path.resolve(cwd, list), list);
    skills = skills.concat(
      paths.length > 1 ? listed.map((skill) => ({ ...skill, id: `${list}#${skill.id}` })) : listed,
    );
  }
  skills.sort((a, b) => compareText(a.id, b.id));
  leftOut.sort((a, b) => compareText(a.id, b.id));
  if (skills.length === 0 && !source.allowEmpty) throw noSkills(paths, leftOut);
  const notes = [
    ...brokenMarketplaces.map(({ folder, fault }) => {
      const which = folder === cwd ? "The marketplace" : `The marketplace in ${relativePath(cwd, folder)}`;
      return `${which} was not read, so its plugins are not known: ${fault}.`;
    }),
    ...(host ? applyListing(skills, host) : []),
  ];
  return { skills, leftOut, host: source.host, notes };
}

function realFileOf({ folder, realFolder, linkedFile }: SkillFolder, id: string, cwd: string): string | undefined {
  if (!linkedFile && realFolder === folder) return undefined;
  const file = relativePath(realpathSync(cwd), linkedFile ?? path.join(realFolder, SKILL_FILE));
  return file === path.posix.join(id, SKILL_FILE) ? undefined : file;
}

function isSkillList(given: string, cwd: string): boolean {
  return /\.json$/i.test(given) && statSync(path.resolve(cwd, given), { throwIfNoEntry: false })?.isFile() === true;
}

function noSkills(paths: string[], leftOut: LeftOut[]): SkilltwinError {
  const some = leftOut.map(({ id, cause, detail }) => `${id} (${cause}: ${detail})`);
  const why =
    leftOut.length > 0
      ? `${count(leftOut.length, "folder")} left out: ${listSome(some)}`
      : "A skill is a folder with a SKILL.md";
  return new SkilltwinError(`No skills found in ${listSome(paths)}. ${why}.`);
}
