import { existsSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { isInside } from "../base/paths.js";
import { HOSTS, type Host } from "./hosts.js";

/** The variables by which hosts let a user move their folders. The first that is set decides. */
const MOVED_BY = [
  ["~/.claude/plugins", "CLAUDE_CODE_PLUGIN_CACHE_DIR"],
  ["~/.claude", "CLAUDE_CONFIG_DIR"],
  ["~/.codex", "CODEX_HOME"],
  ["~/.copilot", "COPILOT_HOME"],
  ["~/.openclaw", "OPENCLAW_STATE_DIR"],
  ["~/.gemini", "GEMINI_CLI_HOME", ".gemini"],
] as const;

/** The folders from which this user's agents load skills, when started in `cwd`. */
export function installedRoots(cwd: string, host?: Host): string[] {
  const folders = (host?.roots.length ? [host] : Object.values(HOSTS)).flatMap(({ roots, looksUpward }) => {
    const projects = looksUpward ? projectFolders(cwd) : [cwd];
    return roots.flatMap((root) => fixedFolder(root) ?? projects.map((project) => path.join(project, root)));
  });
  return [...new Set(folders)].filter(existsSync);
}

/** The position among the host's roots of the one that holds `folder`; 0 is the strongest. */
export function tierOf(folder: string, host: Host): number | undefined {
  const fixed = host.roots.findIndex((root) => {
    const place = fixedFolder(root);
    return place !== undefined && isInside(place, folder);
  });
  if (fixed >= 0) return fixed;
  const root = /\/((?:\.[^/]+\/)?skills)\/(?!.*\/skills\/)/.exec(folder.replaceAll(path.sep, "/"))?.[1];
  const inProject = host.roots.indexOf(root ?? "");
  return inProject >= 0 ? inProject : undefined;
}

/** The project folder whose own root holds `folder`, if it is in none of the user's. */
export function projectOf(folder: string, host: Host): string | undefined {
  const root = host.roots[tierOf(folder, host) ?? -1];
  if (root === undefined || fixedFolder(root)) return undefined;
  return folder.slice(0, folder.replaceAll(path.sep, "/").lastIndexOf(`/${root}/`));
}

/** Whether it lies where only other hosts look, such as .gemini/skills for Claude Code. */
export function isForOtherHosts(folder: string, host: Host): boolean {
  if (host.roots.length === 0 || tierOf(folder, host) !== undefined) return false;
  return Object.values(HOSTS).some((other) => other.roots[tierOf(folder, other) ?? -1]?.includes("."));
}

function fixedFolder(root: string): string | undefined {
  for (const [usual, variable, below = ""] of MOVED_BY) {
    const moved = root.startsWith(`${usual}/`) && process.env[variable];
    if (moved) return path.resolve(moved, below, root.slice(usual.length + 1));
  }
  if (root.startsWith("~/")) return path.join(homedir(), root.slice(2));
  return root.startsWith("/") ? root : undefined;
}

/** From `cwd` up to the root of its repository, if it is in one. */
function projectFolders(cwd: string): string[] {
  const folders = [];
  for (let folder = cwd; folder !== path.dirname(folder); folder = path.dirname(folder)) {
    folders.push(folder);
    if (existsSync(path.join(folder, ".git"))) return folders;
  }
  return [cwd];
}
