import { environment } from "./environment.js";
import type { Kit } from "./kit.js";
import { stoppedClock } from "./layout.js";
import { pack } from "./wire.js";
import type { WorldFacts } from "./worlds.js";

/** Quick to share, and none has a submodule that would hide an import that a script forgot. */
const COMMON = ["argparse", "csv", "datetime", "json", "subprocess"];
/** Slow to import, the slowest first. A template has one of them at most, so that there are few templates. */
const SLOW = ["pandas", "numpy", "requests", "urllib.request"];

/** Describes the Python that the nursery imports into once, and forks into the sandbox of each skill that it suits. */
export function templateFor(kit: Kit, world: WorldFacts, imports: string[]): Buffer {
  // A library would miss the optional packages among the extras, which a template cannot see.
  const slow = SLOW.find((name) => imports.includes(name) && (!kit.hasExtras || name === "urllib.request"));
  const variables = {
    ...environment(world, { faketime: kit.machine.faketime, inPlugin: false, nodePatches: [] }),
    FAKETIME_TIMESTAMP_FILE: stoppedClock(world),
  };
  return pack([pack(Object.entries(variables).flat()), pack(slow ? [...COMMON, slow] : COMMON)]);
}
