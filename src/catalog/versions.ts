import { existsSync } from "node:fs";
import path from "node:path";
import { groupBy } from "../base/group-by.js";
import type { SkillFolder } from "./walk.js";

/** One version of something that has several: a skill of a marketplace, or a whole plugin. */
export interface Release {
  lineage: string;
  version: string;
  folder: string;
}

const PLUGIN_CACHE = /^(.*[\\/]plugins[\\/]cache[\\/][^\\/]+[\\/][^\\/]+)[\\/]([^\\/]+)/;
const VERSION = /^v?\d+(\.\d+)+([-+].+)?$/;

/** Hosts keep a replaced plugin for some weeks, beside the one that replaced it. */
export function pluginRelease({ folder, pluginRoot }: SkillFolder): Release | undefined {
  const [cached, lineage, version] = PLUGIN_CACHE.exec(folder) ?? [];
  if (cached && lineage && version && version !== "skills") return { lineage, version, folder: cached };
  if (!pluginRoot || !VERSION.test(path.basename(pluginRoot))) return undefined;
  return { lineage: path.dirname(pluginRoot), version: path.basename(pluginRoot), folder: pluginRoot };
}

/** For each item that a later release has replaced, that release. */
export function findReplaced<Item>(releases: Map<Item, Release>): Map<Item, Release> {
  const replaced = new Map<Item, Release>();
  for (const group of groupBy(releases, ([, release]) => release.lineage).values()) {
    const latest = group.map(([, release]) => release).reduce((a, b) => (compareReleases(a, b) < 0 ? b : a));
    for (const [item, release] of group) if (release.version !== latest.version) replaced.set(item, latest);
  }
  return replaced;
}

function compareReleases(a: Release, b: Release): number {
  if (a.version === b.version) return 0;
  // Claude Code marks the version that it replaced, which is all there is to go by when versions are commits.
  const isLive = ({ folder }: Release) => Number(!existsSync(path.join(folder, ".orphaned_at")));
  const parts = ({ version }: Release) => version.replace(/^v/, "").split(/-(.*)/);
  const [[coreA = "", preA], [coreB = "", preB]] = [parts(a), parts(b)];
  const inOrder = (x = "", y = "") => x.localeCompare(y, "en", { numeric: true });
  return isLive(a) - isLive(b) || inOrder(coreA, coreB) || Number(!preA) - Number(!preB) || inOrder(preA, preB);
}
