import { readFileSync } from "node:fs";
import path from "node:path";
import { execa } from "execa";
import { packagePath } from "../base/package-path.js";
import { type Authority, createAuthority } from "./certificates.js";
import { commandLinks, placedCommands } from "./commands.js";
import { PLUGIN_PATH, type SandboxSpec, SKILL_PATH, type World } from "./contract.js";
import { environment, RUNTIME_PATH } from "./environment.js";
import { copyFolder } from "./folder-copy.js";
import { type Alias, absoluteAliases, rootNodes, systemNodes } from "./layout.js";
import { LIMITS } from "./limits.js";
import type { Machine } from "./machine.js";
import { type Mount, sandboxCommand, toolMounts } from "./mounts.js";
import { link, packNodes } from "./nodes.js";
import type { RuntimePart } from "./runtime.js";
import { seccompFilter } from "./seccomp.js";
import { locatePlugin, showFolders } from "./shown-folders.js";
import { findNeeds } from "./skill-needs.js";
import { pack } from "./wire.js";
import { WORLDS } from "./worlds.js";

/** What all sandboxes of one host are made from. */
export interface Kit {
  machine: Machine;
  runtime: RuntimePart[];
  helperFolders: Record<string, string>;
  authority: Authority;
  boot: string;
  shims: Uint8Array;
}

/** One skill's sandbox, as it is started and, after a limit, started again. */
export interface Blueprint {
  command: string[];
  input: Uint8Array[];
  skillFolder: string;
  topLevel: string[];
  aliases: Alias[];
  environments: Record<World, Buffer>;
  /** The names in them. */
  variables: string[];
  authority: Authority;
}

export async function makeKit(parts: Pick<Kit, "machine" | "runtime" | "helperFolders">): Promise<Kit> {
  const [authority, { stdout: shims }] = await Promise.all([
    createAuthority(),
    execa(parts.machine.python, ["-I", "-S", packagePath("sandboxes", "bundle.py")], {
      encoding: "buffer",
      stripFinalNewline: false,
    }),
  ]);
  return { ...parts, authority, shims, boot: readFileSync(packagePath("sandboxes", "boot.py"), "utf8") };
}

export function drawBlueprint(kit: Kit, spec: SandboxSpec): Blueprint {
  const { machine, authority } = kit;
  const plugin = locatePlugin(spec);
  const skillFolder = plugin ? path.join(PLUGIN_PATH, plugin.skill) : SKILL_PATH;
  const skill = copyFolder(spec.folder, skillFolder);
  const needs = findNeeds(skill);

  const shown = showFolders(plugin, kit.helperFolders, skillFolder);
  const aliases = [...shown.aliases, ...spec.aliases.filter(isPlain).map((place): Alias => [place, SKILL_PATH])];
  const tools = toolMounts(machine.tools);
  const mounts: Mount[] = [
    ...machine.folders.map((folder): Mount => [folder, folder]),
    ...tools.mounts,
    ...shown.mounts,
    ...kit.runtime.map(({ folder, name }): Mount => [folder, `${RUNTIME_PATH}/${name}`]),
  ];

  const links = [...absoluteAliases(aliases), ...needs.programs, ...placedCommands(spec.commands)];
  // In the order in which sandboxes/supervisor/supervisor.py reads them.
  const opening = [
    pack(Object.entries(LIMITS).flat()),
    pack(tools.picks),
    packNodes([
      ...systemNodes(authority.certificate),
      ...commandLinks(machine.tools, spec.commands, needs.hasTypeScript),
      ...shown.copies,
    ]),
    pack(shown.blanks),
    packNodes([...rootNodes(), ...(plugin ? [link(SKILL_PATH, skillFolder)] : []), ...links]),
    skillFolder,
    packNodes(skill),
    Math.floor(WORLDS[0].time),
    pack(needs.ports),
    pack(spec.preload),
    pack(needs.pythonModules),
    seccompFilter(),
  ];
  const surroundings = { faketime: machine.faketime, inPlugin: Boolean(plugin), nodePatches: needs.nodePatches };
  const variables = (world: World) => pack(Object.entries(environment(WORLDS[world], surroundings)).flat());
  const program = ["/usr/bin/python3", "-I", "-S", "-c", kit.boot, String(kit.shims.length)];
  return {
    command: sandboxCommand(machine, mounts, [...shown.blanks, skillFolder], program),
    input: [kit.shims, pack([pack(opening)])],
    skillFolder,
    topLevel: skill.filter(([file]) => path.dirname(file) === skillFolder).map(([file]) => path.basename(file)),
    aliases,
    environments: { 0: variables(0), 1: variables(1) },
    variables: Object.keys(environment(WORLDS[0], surroundings)),
    authority,
  };
}

/** Aliases come from the skill's own text. */
function isPlain(place: string): boolean {
  return /^[~.]?\/[^\0]{0,200}$/.test(place) && !place.split("/").includes("..");
}
