import { type Dirent, existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import path from "node:path";
import { SkilltwinError } from "../base/errors.js";
import { compareText } from "../base/order.js";
import { isInside } from "../base/paths.js";
import { LIMITS } from "./limits.js";
import { enclosingPlugin, isPlugin, MANIFEST_FOLDERS, marketplacePlugins } from "./plugins.js";

export const SKILL_FILE = "SKILL.md";

/** A folder with a SKILL.md. Paths are absolute, and go through the links by which it was reached. */
export interface SkillFolder {
  folder: string;
  /** The catalog in which it was found. */
  root: string;
  realFolder: string;
  pluginRoot?: string;
  /** The skill that it is nested in. */
  parent?: SkillFolder;
  scripts: string[];
}

interface Walk {
  found: SkillFolder[];
  /** Places that may have been meant as a skill, and why they are not one. */
  passedOver: { folder: string; why: string }[];
}

type Place = Omit<SkillFolder, "scripts"> & { depth: number };

const SKIPPED = new Set(["node_modules", ".git", "__pycache__", "site-packages"]);
const SCRIPT = /\.(py|sh|bash|zsh|[cm]?[jt]s|rb|pl|php|go|rs|ps1)$/;

/** Links are followed last and each real folder is entered once, so a skill goes by its own path where it has one. */
export function walkCatalogs(roots: string[]): Walk {
  const walk: Walk = { found: [], passedOver: [] };
  const realRoots = roots.map((root) => realpathSync(root));
  const entered = new Set<string>();
  const listedPlugins = new Set<string>();
  const links: Place[] = [];
  const linkedFiles = new Map<SkillFolder, string>();

  function enter(place: Place): void {
    if (entered.has(place.realFolder)) return;
    entered.add(place.realFolder);
    refuseExcess(place, entered.size, walk.found.length);
    const entries = list(place, walk);
    const { root, folder, realFolder, depth } = place;
    let { parent, pluginRoot } = place;
    const hasManifests = entries.some(({ name }) => MANIFEST_FOLDERS.includes(name));
    if (listedPlugins.has(folder) || (hasManifests && isPlugin(folder))) pluginRoot = folder;
    else if (hasManifests) for (const plugin of marketplacePlugins(folder)) listedPlugins.add(plugin);

    const file = entries.find((entry) => entry.name === SKILL_FILE && !entry.isDirectory());
    if (file) {
      parent = { folder, root, realFolder, pluginRoot, parent, scripts: [] };
      walk.found.push(parent);
      if (file.isSymbolicLink()) linkedFiles.set(parent, resolveLink(path.join(folder, SKILL_FILE)) ?? "");
    }
    for (const entry of entries) {
      const { name } = entry;
      if (entry.isFile()) {
        if (parent && SCRIPT.test(name))
          parent.scripts.push((folder + path.sep + name).slice(parent.folder.length + 1));
        else if (!parent && /^skill\.md$/i.test(name))
          walk.passedOver.push({ folder, why: `hosts look for ${SKILL_FILE}, not ${name}` });
      } else if (!SKIPPED.has(name) && entry !== file) {
        const child = {
          root,
          pluginRoot,
          parent,
          depth: depth + 1,
          folder: folder + path.sep + name,
          realFolder: realFolder + path.sep + name,
        };
        if (entry.isDirectory()) enter(child);
        else if (entry.isSymbolicLink()) links.push(child);
      }
    }
  }

  function follow(link: Place): void {
    const realFolder = resolveLink(link.folder);
    if (realFolder === undefined) {
      if (!link.parent) walk.passedOver.push({ folder: link.folder, why: "it is a link to nothing" });
    } else if (!entered.has(realFolder) && statSync(realFolder).isDirectory()) {
      const leadsUp = realRoots.some((root) => isInside(realFolder, root));
      const leavesSkill = link.parent && !realRoots.some((root) => isInside(root, realFolder));
      if (leadsUp || leavesSkill) walk.passedOver.push({ folder: link.folder, why: "it is a link out of the catalog" });
      else enter({ ...link, realFolder });
    }
  }

  roots.forEach((root, at) => {
    enter({ root, folder: root, realFolder: realRoots[at] ?? root, pluginRoot: enclosingPlugin(root), depth: 0 });
  });
  for (const link of links) follow(link);
  return { ...walk, found: withoutAliases(walk.found, linkedFiles) };
}

/** Some installers make a folder for each host and link only SKILL.md. */
function withoutAliases(found: SkillFolder[], linkedFiles: Map<SkillFolder, string>): SkillFolder[] {
  if (linkedFiles.size === 0) return found;
  const files = new Set(found.map((place) => path.join(place.realFolder, SKILL_FILE)));
  return found.filter((place) => {
    const target = linkedFiles.get(place);
    if (!target) return true;
    return !files.has(target) && files.add(target);
  });
}

function list({ folder, depth }: Place, walk: Walk): Dirent[] {
  if (depth > LIMITS.folderDepth) {
    walk.passedOver.push({ folder, why: `it lies deeper than the limit of ${LIMITS.folderDepth} folders` });
    return [];
  }
  try {
    return readdirSync(folder, { withFileTypes: true }).sort((a, b) => compareText(a.name, b.name));
  } catch (error) {
    walk.passedOver.push({ folder, why: `it cannot be read (${(error as NodeJS.ErrnoException).code})` });
    return [];
  }
}

function resolveLink(link: string): string | undefined {
  return existsSync(link) ? realpathSync(link) : undefined;
}

function refuseExcess({ root }: Place, folders: number, skills: number): void {
  const excess =
    (folders > LIMITS.folders && `${LIMITS.folders} folders`) || (skills > LIMITS.skills && `${LIMITS.skills} skills`);
  if (excess) throw new SkilltwinError(`${root} holds more than the limit of ${excess}. Give a narrower path.`);
}
