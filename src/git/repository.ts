import fs from "node:fs";
import path from "node:path";
import { SkilltwinError } from "../base/errors.js";
import { askGit, gitBytes } from "./run.js";

/** A file or folder in a work tree. */
export interface Location {
  /** Absolute path of the work tree. */
  root: string;
  /** Relative to `root`, with "/"; empty for the root itself. */
  path: string;
}

/** Starts no process, so it is cheap for thousands of folders. The target need not exist. */
export function locate(target: string): Location | undefined {
  const absolute = fs.existsSync(target) ? fs.realpathSync.native(target) : path.resolve(target);
  for (let root = absolute; ; root = path.dirname(root)) {
    if (fs.existsSync(path.join(root, ".git"))) {
      return { root, path: path.relative(root, absolute).split(path.sep).join("/") };
    }
    if (root === path.dirname(root)) return undefined;
  }
}

export function requireLocation(target: string, flag: string): Location {
  const location = locate(target);
  if (!location) throw new SkilltwinError(`${flag} needs a git repository, and ${target} is not in one.`);
  return location;
}

export async function resolveCommit(root: string, ref: string): Promise<string> {
  const commit = await askGit(root, ["rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`]);
  if (commit) return commit;
  // If git cannot read the repository at all, this throws its reason.
  await gitBytes(root, ["rev-parse", "--git-dir"]);
  throw new SkilltwinError(`git knows no commit "${ref}" in ${root}. Check the name, or fetch it first.`);
}

export async function mergeBase(root: string, ref: string): Promise<string> {
  const base = await askGit(root, ["merge-base", await resolveCommit(root, ref), "HEAD"]);
  if (base) return base;
  throw new SkilltwinError(
    `"${ref}" and HEAD have no merge base, so there is no telling what changed. ` +
      "In a shallow clone run `git fetch --unshallow`; with actions/checkout set `fetch-depth: 0`.",
  );
}

/** The folders above a path in a work tree, nearest first, ending with "" for the root. */
export function foldersAbove(file: string): string[] {
  const parts = file.split("/");
  return parts.map((_, dropped) => parts.slice(0, -dropped - 1).join("/"));
}

export async function isShallow(root: string): Promise<boolean> {
  return (await askGit(root, ["rev-parse", "--is-shallow-repository"])) === "true";
}
