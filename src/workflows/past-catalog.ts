import fs from "node:fs";
import path from "node:path";
import { relativePath } from "../base/paths.js";
import { SKILL_FILE } from "../catalog/walk.js";
import type { Config } from "../config/config.js";
import type { Location } from "../git/repository.js";
import { type TreeFile, writeTree } from "../git/tree.js";
import { type CatalogOptions, type OpenCatalog, openCatalog } from "./open-catalog.js";

interface Past {
  /** The catalog in the work tree. */
  location: Location;
  /** Those of its files, at some commit, that are wanted. */
  files: TreeFile[];
  /** An empty folder. */
  scratch: string;
}

/** Reads skills out of git. They have the ids that they would have in the work tree, and temporary folders. */
export async function openPastCatalog(
  { location, files, scratch }: Past,
  options: CatalogOptions,
  config: Config,
): Promise<OpenCatalog> {
  // The whole path is mirrored, since ids are relative to the working directory, which may lie outside the repository.
  const mirror = (real: string) => path.join(scratch, relativePath(path.parse(real).root, real));
  const cwd = mirror(fs.realpathSync(options.cwd ?? "."));
  fs.mkdirSync(cwd, { recursive: true });
  await writeTree(location.root, files, mirror(location.root));
  const paths = [relativePath(cwd, mirror(path.join(location.root, location.path)))];
  return openCatalog({ ...options, cwd, paths }, { ...config, file: config.file && mirror(config.file) });
}

export const isSkillFile = (file: string): boolean => path.posix.basename(file) === SKILL_FILE;
