import { readFileSync } from "node:fs";
import { execa } from "execa";
import { packagePath } from "../base/package-path.js";
import { type Authority, createAuthority } from "./certificates.js";
import { commandLinks, toolPath } from "./commands.js";
import type { Machine } from "./machine.js";
import type { RuntimePart } from "./runtime.js";

/** What all sandboxes of one host are made from. */
export interface Kit {
  machine: Machine;
  runtime: RuntimePart[];
  /** Whether `setup --with` has added Python packages. */
  hasExtras: boolean;
  helperFolders: Record<string, string>;
  /** The paths that /usr/bin has for every skill. */
  commands: Set<string>;
  authority: Authority;
  boot: string;
  shims: Uint8Array;
}

export async function makeKit(parts: Pick<Kit, "machine" | "runtime" | "helperFolders">): Promise<Kit> {
  const { tools, python } = parts.machine;
  const [authority, { stdout: shims }] = await Promise.all([
    createAuthority(),
    execa(python, ["-I", "-S", packagePath("sandboxes", "bundle.py")], {
      encoding: "buffer",
      stripFinalNewline: false,
    }),
  ]);
  return {
    ...parts,
    hasExtras: parts.runtime.some(({ name }) => name === "python-extra"),
    commands: new Set([...Object.keys(tools).map(toolPath), ...commandLinks(tools, [], false).map(([place]) => place)]),
    authority,
    shims,
    boot: readFileSync(packagePath("sandboxes", "boot.py"), "utf8"),
  };
}
