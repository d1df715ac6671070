import { compareText } from "../base/order.js";
import type { FileTree } from "../probes/probe.js";
import { SCRATCH } from "./environment.js";
import { unpack } from "./wire.js";
import type { WorldFacts } from "./worlds.js";

const NOISE = new RegExp(`^${SCRATCH}(/|$)|/(__pycache__|\\.?venv)(/|$)|/\\.wget-hsts$`);

/** Names what the supervisor saw change by the area that it lies in, which is the same in both worlds. */
export function readChanges(written: Buffer, removed: Buffer, world: WorldFacts, skillFolder: string) {
  const areas = [
    [world.workFolder, "work"],
    [world.homeFolder, "home"],
    [skillFolder, "skill"],
    ["/tmp", "tmp"],
  ] as const;
  const rename = (place: string) => {
    if (NOISE.test(place) || !place.startsWith("/") || place.split("/").includes("..")) return [];
    const [start, area] = areas.find(([start]) => `${place}/`.startsWith(`${start}/`)) ?? ["", "root"];
    return [area + (place.slice(start.length) || "/")];
  };

  const files: [string, Uint8Array][] = [];
  const fields = unpack(written);
  for (let at = 0; at + 2 < fields.length; at += 3) {
    const [place, kind, data] = fields.slice(at, at + 3) as [Buffer, Buffer, Buffer];
    for (const name of rename(String(place))) {
      if (String(kind) === "d") files.push([name.replace(/\/?$/, "/"), data]);
      else files.push([name, String(kind) === "l" ? Buffer.from(`link to ${data}`) : data]);
    }
  }
  const tree: FileTree = Object.fromEntries(files.sort(([a], [b]) => compareText(a, b)));
  return { written: tree, removed: unpack(removed).map(String).flatMap(rename).sort() };
}
