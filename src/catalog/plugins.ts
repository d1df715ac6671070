import { existsSync } from "node:fs";
import path from "node:path";
import { isInside } from "../base/paths.js";
import { borrowFile } from "./read-file.js";

export const MANIFEST_FOLDERS = [".claude-plugin", ".codex-plugin"];

export function isPlugin(folder: string): boolean {
  return MANIFEST_FOLDERS.some((name) => existsSync(`${folder}/${name}/plugin.json`));
}

/** A path that was given may be a plugin's `skills` folder, or one skill in it. */
export function enclosingPlugin(folder: string): string | undefined {
  const skillsFolder = [folder, path.dirname(folder)].find((candidate) => path.basename(candidate) === "skills");
  return skillsFolder && isPlugin(path.dirname(skillsFolder)) ? path.dirname(skillsFolder) : undefined;
}

/** The folders below this one that its marketplace.json lists. They are plugins, with a manifest or without. */
export function marketplacePlugins(folder: string): string[] {
  const { plugins } = readManifest(folder, "marketplace.json");
  const sources = Array.isArray(plugins) ? plugins.map((plugin) => plugin?.source) : [];
  return resolveInside(folder, sources).filter((source) => source !== folder);
}

/** The folders of skills that a plugin's manifest adds to `skills`. */
export function extraSkillFolders(pluginRoot: string): string[] {
  return resolveInside(pluginRoot, [readManifest(pluginRoot, "plugin.json").skills].flat());
}

function resolveInside(folder: string, given: unknown[]): string[] {
  const paths = given.filter((each) => typeof each === "string").map((each) => path.resolve(folder, each));
  return paths.filter((each) => isInside(folder, each));
}

/** One that is missing or broken lists nothing. */
function readManifest(folder: string, name: string): Record<string, unknown> {
  const bytes = borrowFile(path.join(folder, ".claude-plugin", name));
  try {
    return typeof bytes === "string" ? {} : (JSON.parse(new TextDecoder().decode(bytes)) ?? {});
  } catch {
    return {};
  }
}
