import path from "node:path";
import { SkilltwinError } from "../base/errors.js";
import { relativePath } from "../base/paths.js";
import { isForOtherHosts } from "./host-roots.js";
import { HOSTS } from "./hosts.js";
import { compileLayout, type Position } from "./layout.js";
import type { CatalogSource, LeftOut } from "./source.js";
import { findReplaced, pluginRelease, type Release } from "./versions.js";
import type { SkillFolder } from "./walk.js";

type Selected<Place = SkillFolder> = Place & { id: string; position?: Position };

/** Decides, from their paths alone, which of the folders that were found are the catalog's skills. */
export async function selectFolders<Place extends SkillFolder>(found: Place[], source: CatalogSource) {
  const { cwd, configFolder = cwd, exclude = [], layout = [] } = source;
  const host = source.host && HOSTS[source.host];
  const relative = relativeToEach();
  // A user may write a glob or a layout as seen from the catalog, the config file or the working directory.
  const pathsOf = ({ root, folder }: SkillFolder) =>
    [...new Set([root, configFolder, cwd])].map((base) => relative(base, root, folder));
  const positionOf = compileLayout(layout);
  const excludedBy = await compileExcludes(exclude);

  const all: Selected<Place>[] = found.map((place) => ({
    ...place,
    id: relative(cwd, place.root, place.folder),
    position: layout.length > 0 ? pathsOf(place).map(positionOf).find(Boolean) : undefined,
  }));
  if (layout.length > 0 && source.isLayoutRequired && found.length > 0 && !all.some((place) => place.position)) {
    throw new SkilltwinError(`The layout "${layout.join('", "')}" fits no skill. One is at ${all[0]?.id}.`);
  }

  const leftOut: LeftOut[] = [];
  const without = (places: Selected<Place>[], cause: LeftOut["cause"], why: (place: Selected) => string | undefined) =>
    places.filter((place) => {
      const detail = why(place);
      if (detail !== undefined) leftOut.push({ id: place.id, cause, detail });
      return detail === undefined;
    });

  let kept = without(all, "excluded", (place) => excludedBy?.(pathsOf(place)));
  kept = without(kept, "other-host", ({ folder }) =>
    host && isForOtherHosts(folder, host) ? `${host.title} does not look there` : undefined,
  );
  const laidOut = new Map(
    all.filter(({ position }) => position && !position.below).map((place) => [place.folder, place.id]),
  );
  kept = without(
    kept,
    "nested",
    ({ folder, position }) => position?.below && laidOut.get(folder.slice(0, -position.below.length)),
  );
  const replaced = findReplaced(releasesOf(kept));
  kept = without(kept, "old-version", (place) => replaced.get(place)?.version);
  return { kept, leftOut };
}

function releasesOf(places: Selected[]): Map<Selected, Release> {
  const releases = new Map<Selected, Release>();
  for (const place of places) {
    const { position, folder } = place;
    const release = position?.version
      ? { lineage: position.lineage, version: position.version, folder }
      : pluginRelease(place);
    if (release) releases.set(place, release);
  }
  return releases;
}

/** As in .gitignore, a glob covers all that is below a folder, and one with no slash matches at any depth. */
async function compileExcludes(globs: string[]) {
  if (globs.length === 0) return undefined;
  const { default: picomatch } = await import("picomatch");
  const matchers = globs.map((glob) => {
    const folder = glob.replace(/^\.?\/|\/(SKILL\.md)?$/g, "") || ".";
    const anchored = glob.replace(/\/$/, "").includes("/") ? folder : `**/${folder}`;
    return { glob, matches: picomatch([anchored, `${anchored}/**`], { dot: true, nonegate: true }) };
  });
  return (paths: string[]) => matchers.find(({ matches }) => paths.some((each) => matches(each)))?.glob;
}

/** `path.relative` for every folder of a large catalog is slow, so it is asked once for each root. */
function relativeToEach() {
  const prefixes = new Map<string, string>();
  return (base: string, root: string, folder: string): string => {
    const key = `${base}\0${root}`;
    const prefix = prefixes.get(key) ?? relativePath(base, root);
    prefixes.set(key, prefix);
    if (prefix.startsWith("..") || folder === root) return relativePath(base, folder);
    const rest = folder.slice(root.length + 1).replaceAll(path.sep, "/");
    return prefix === "." ? rest : `${prefix}/${rest}`;
  };
}
