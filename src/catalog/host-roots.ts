import { existsSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { isInside } from "../base/paths.js";
import { findFiles } from "./find-files.js";
import { HOSTS, type Host } from "./hosts.js";

/** The variables by which hosts let a user move their folders. The first that is set decides. */
const MOVED_BY = [
  ["~/.claude/plugins", "CLAUDE_CODE_PLUGIN_CACHE_DIR"],
  ["~/.claude", "CLAUDE_CONFIG_DIR"],
  ["~/.codex", "CODEX_HOME"],
  ["~/.copilot", "COPILOT_HOME"],
  ["~/.openclaw", "OPENCLAW_STATE_DIR"],
  ["~/.gemini", "GEMINI_CLI_HOME", ".gemini"],
  ["~/.config", "XDG_CONFIG_HOME"],
] as const;

/** The folders from which this user's agents load skills, when started in `cwd`. */
export function installedRoots(cwd: string, host?: Host): string[] {
  const above = projectFolders(cwd);
  const hosts = host?.roots.length ? [host] : Object.values(HOSTS);
  const folders = hosts.flatMap(({ roots, companionRoots = [], looksUpward }) => {
    const projects = (looksUpward && above) || [cwd];
    return [...roots, ...companionRoots].flatMap((root) => {
      const fixed = fixedFolder(root);
      return fixed ? withAnyFolder(fixed) : projects.map((project) => path.join(project, root));
    });
  });
  // Outside a repository, what lies below may be the whole disk.
  const nested = above ? hosts.flatMap(({ nestedRoots = [] }) => nestedRoots.map((root) => `**/${root}`)) : [];
  const below = findFiles(cwd, nested, { onlyDirectories: true }).map((each) => path.resolve(cwd, each));
  return [...new Set([...folders, ...below])].filter(existsSync);
}

function withAnyFolder(place: string): string[] {
  const [above = "", below] = place.split(`${path.sep}*${path.sep}`);
  if (below === undefined) return [place];
  return findFiles(above, ["*"], { onlyDirectories: true }).map((each) => path.join(above, each, below));
}

/** The position among the host's roots of the one that holds `folder`; 0 is the strongest. */
export function tierOf(folder: string, host: Host): number | undefined {
  return tierFinder(host)(folder);
}

/** The same for many folders, with the roots looked up once. */
export function tierFinder({ roots }: Host): (folder: string) => number | undefined {
  const places = roots.flatMap((root, tier) => {
    const [place, below = ""] = fixedFolder(root)?.split("*") ?? [];
    return place === undefined ? [] : { tier, place, below, start: path.resolve(place).toLowerCase() };
  });
  return (folder) => {
    // `isInside` is slow, and most folders are nowhere near.
    const spelling = folder.toLowerCase();
    const fixed = places.find(
      ({ place, below, start }) => spelling.startsWith(start) && isInside(place, folder) && folder.includes(below),
    );
    if (fixed) return fixed.tier;
    const root = /\/(\.[^/]+\/skills?|skills)\/(?!.*\/skills\/)/.exec(folder.replaceAll(path.sep, "/"))?.[1];
    const inProject = roots.indexOf(root ?? "");
    return inProject >= 0 ? inProject : undefined;
  };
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

/** Undefined for a path that is relative to a project. */
export function fixedFolder(root: string): string | undefined {
  for (const [usual, variable, below = ""] of MOVED_BY) {
    const moved = root.startsWith(`${usual}/`) && process.env[variable];
    if (moved) return path.resolve(moved, below, root.slice(usual.length + 1));
  }
  if (root.startsWith("~/")) return path.join(homedir(), root.slice(2));
  return root.startsWith("/") ? root : undefined;
}

/** From `cwd` up to the root of its repository, if it is in one. */
function projectFolders(cwd: string): string[] | undefined {
  const folders = [];
  for (let folder = cwd; folder !== path.dirname(folder); folder = path.dirname(folder)) {
    folders.push(folder);
    if (existsSync(path.join(folder, ".git"))) return folders;
  }
  return undefined;
}
