import { lstatSync, realpathSync, statSync } from "node:fs";
import path from "node:path";
import { isInside } from "../base/paths.js";
import { PLUGIN_PATH, type SandboxSpec } from "./contract.js";
import { copyFolder } from "./folder-copy.js";
import type { Alias } from "./layout.js";
import { isRoot, type Mount } from "./mounts.js";
import { type FileNode, folder } from "./nodes.js";

export interface Plugin {
  root: string;
  /** The skill's folder, from the root. Empty when they are the same. */
  skill: string;
}

interface ShownFolders {
  mounts: Mount[];
  copies: FileNode[];
  /** Empty file systems, made read-only once the copies are in them. */
  blanks: string[];
}

/** A skill that is linked into a plugin from elsewhere is not part of it. */
export function locatePlugin({ folder: place, pluginRoot }: SandboxSpec): Plugin | undefined {
  if (!pluginRoot) return undefined;
  const [root, skill] = [realpathSync(pluginRoot), realpathSync(place)];
  return isInside(root, skill) ? { root, skill: path.relative(root, skill) } : undefined;
}

/** How the skill's plugin and the user's helper folders come into the sandbox, read-only. */
export function showFolders(plugin: Plugin | undefined, helpers: Record<string, string>): ShownFolders {
  const shown: ShownFolders = { mounts: [], copies: [], blanks: [] };

  function show(source: string, target: string, inner = "") {
    if (isRoot() && !isOpenToAll(source, inner)) {
      shown.blanks.push(target);
      shown.copies.push(...copyFolder(source, target, inner), folder(path.join(target, inner)));
      return;
    }
    shown.mounts.push([source, target]);
    // A CI checkout keeps its token in there.
    if (lstatSync(`${source}/.git`, { throwIfNoEntry: false })?.isDirectory()) shown.blanks.push(`${target}/.git`);
  }

  if (plugin) show(plugin.root, PLUGIN_PATH, plugin.skill);
  for (const [index, source] of Object.values(helpers).entries()) show(source, helperPath(index));
  return shown;
}

/** From where the skills expect each helper folder to where it is shown. */
export function helperAliases(helpers: Record<string, string>, skillFolder: string): Alias[] {
  return Object.keys(helpers).map((place, index) => [
    place.startsWith("../") ? path.join(skillFolder, place) : place.replace(/^(?![~.]?\/)/, "./"),
    helperPath(index),
  ]);
}

function helperPath(index: number): string {
  return `/usr/share/helpers/${index}`;
}

/** Root's sandboxes run as nobody, who could not enter a private folder, nor reach the skill through one. */
function isOpenToAll(source: string, inner: string): boolean {
  const isOpen = (statSync(path.join(source, inner)).mode & 0o005) === 0o005;
  return isOpen && (inner === "" || isOpenToAll(source, path.dirname(inner).replace(/^\.$/, "")));
}
