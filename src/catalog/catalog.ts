import { realpathSync, statSync } from "node:fs";
import path from "node:path";
import { SkilltwinError } from "../base/errors.js";
import { groupBy } from "../base/group-by.js";
import { compareText } from "../base/order.js";
import { relativePath } from "../base/paths.js";
import { count, listSome } from "../base/wording.js";
import { type CompanionFile, findCompanions, loadCompanion } from "./companions.js";
import { isForClaudeCode } from "./compete.js";
import { applySettings } from "./host-settings.js";
import { HOSTS, type HostName } from "./hosts.js";
import { applyListing } from "./listing.js";
import { markMirrorGaps } from "./mirror-gaps.js";
import { foldMirrors } from "./mirrors.js";
import { folderOf, loadSkill } from "./read-skill.js";
import { selectFolders } from "./select.js";
import type { Skill } from "./skill.js";
import { readSkillList } from "./skill-list.js";
import type { CatalogSource, LeftOut } from "./source.js";
import { SKILL_FILE, type SkillFolder, walkCatalogs } from "./walk.js";

export interface Catalog {
  /** In order of id, invalid ones included. */
  skills: Skill[];
  leftOut: LeftOut[];
  host?: HostName;
  /** What bears on the catalog as a whole, such as a full listing or a broken manifest. */
  notes?: string[];
}

export async function readCatalog(source: CatalogSource): Promise<Catalog> {
  const { cwd, paths } = source;
  const host = source.host && HOSTS[source.host];
  const lists = [...new Set(paths.filter((given) => isSkillList(given, cwd)))];
  const roots = paths.filter((given) => !lists.includes(given)).map((given) => folderOf(given, cwd));
  // Sorted so that the order of the paths changes nothing, and a catalog is entered before a folder inside it.
  const { found, companionHomes, passedOver, brokenMarketplaces } = walkCatalogs(roots.sort());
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
        copies: place.aliases?.map((alias) => relativePath(cwd, alias)),
      });
    });
  const originals = foldMirrors(loaded, roots);
  for (const [copy, original] of originals) {
    leftOut.push({ id: copy.id, cause: "copy", detail: original.id });
    original.copies = [...(original.copies ?? []), copy.id, ...(copy.copies ?? [])];
  }

  let skills: Skill[] = loaded.filter((skill) => !originals.has(skill));
  markMirrorGaps(skills, cwd);
  if (skills.length > 0 && (!host || host.companionRoots))
    skills = skills.concat(await readCompanions(findCompanions(companionHomes), source));
  const unreadSettings = applySettings(skills, source);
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
    ...unreadSettings,
    ...(host ? applyListing(skills, host) : []),
  ];
  return { skills, leftOut, host: source.host, notes };
}

async function readCompanions(files: CompanionFile[], source: CatalogSource): Promise<Skill[]> {
  const { kept } = await selectFolders(files, { ...source, isLayoutRequired: false });
  const listed = kept.flatMap((file) => loadCompanion(file, file.id) ?? []).filter(isForClaudeCode);
  // A package of the project repeats them, and one finding is enough.
  const editions = groupBy(listed, ({ kind, name, description }) => [kind, name, description].join("\0"));
  return [...editions.values()].map(([first]) => first);
}

function realFileOf(
  { folder, realFolder, linkedFile, misspeltFile }: SkillFolder,
  id: string,
  cwd: string,
): string | undefined {
  if (misspeltFile) return path.posix.join(id, misspeltFile);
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
