import { commandLinks } from "./commands.js";
import { PLUGIN_PATH } from "./contract.js";
import { RUNTIME_PATH } from "./environment.js";
import type { Kit } from "./kit.js";
import { systemNodes } from "./layout.js";
import { LIMITS } from "./limits.js";
import { bubblewrapCommand, type Mount, toolMounts } from "./mounts.js";
import { type FileNode, folder, packNodes } from "./nodes.js";
import { LANES, type NurseryPlan } from "./nursery.js";
import { seccompFilter } from "./seccomp.js";
import { type Plugin, showFolders } from "./shown-folders.js";
import { pack } from "./wire.js";
import { WORLDS } from "./worlds.js";

/** What a skill needs of the read-only system beyond the usual. Most need nothing, and so share a nursery. */
export interface Additions {
  /** The rest of its plugin, when the skill is only a part of it. */
  plugin?: Plugin;
  links: FileNode[];
}

const EXTRAS = `${RUNTIME_PATH}/python-extra`;
/** Skills chose these packages, so the nursery's own Pythons must not find them. */
const EXTRAS_IN_NURSERY = "/extras";

/** The read-only system that a nursery lays out once for all its sandboxes. */
export function drawFoundation(kit: Kit, { plugin, links }: Additions): NurseryPlan {
  const { machine } = kit;
  const shown = showFolders(plugin, kit.helperFolders);
  const tools = toolMounts(machine.tools);
  const mounts: Mount[] = [
    ...machine.folders.map((place): Mount => [place, place]),
    ...tools.mounts,
    ...shown.mounts,
    ...kit.runtime.map(
      (part): Mount => [part.folder, part.name === "python-extra" ? EXTRAS_IN_NURSERY : `${RUNTIME_PATH}/${part.name}`],
    ),
  ];
  const carried: Mount[] = [
    ["/usr", "/usr"],
    ["/dev", "/dev"],
  ];
  if (plugin) carried.push([PLUGIN_PATH, PLUGIN_PATH]);
  if (kit.hasExtras) carried.push([EXTRAS_IN_NURSERY, EXTRAS]);

  // In the order in which sandboxes/supervisor/nursery.py reads them.
  const opening = [
    pack(Object.entries(LIMITS).flat()),
    pack(tools.picks),
    packNodes([
      ...systemNodes(kit.authority.certificate),
      ...(kit.hasExtras ? [folder(EXTRAS)] : []),
      ...commandLinks(machine.tools, [], false),
      ...shown.copies,
      ...links,
    ]),
    pack(shown.blanks),
    Math.floor(WORLDS[0].time),
    pack(carried.flat()),
    seccompFilter(),
  ];
  const program = ["/usr/bin/python3", "-I", "-S", "-c", kit.boot, String(kit.shims.length), String(LANES)];
  return {
    command: bubblewrapCommand(machine, mounts, shown.blanks, program),
    input: [kit.shims, pack([pack(opening)])],
  };
}
