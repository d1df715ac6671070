import { readFileSync, realpathSync, statSync } from "node:fs";
import path from "node:path";
import { SkilltwinError } from "../base/errors.js";
import { hashBytes, hashData } from "../base/hash.js";
import { packagePath } from "../base/package-path.js";
import { digestFolder } from "../store/folder-digest.js";
import type { SandboxHost, SandboxSettings } from "./contract.js";
import { inspectMachine } from "./machine.js";
import { installedParts } from "./runtime.js";

/** Starts nothing, since a cached sweep needs only `version`. Whether a sandbox can start shows at the first `open`. */
export async function connectSandbox({
  realTools = [],
  helperFolders = {},
}: SandboxSettings = {}): Promise<SandboxHost> {
  const machine = inspectMachine();
  const runtime = installedParts(machine.python);
  const ownTools = Object.fromEntries(realTools.map((tool) => [path.basename(tool), existing(tool, "file")]));
  const helpers = Object.fromEntries(
    Object.entries(helperFolders).map(([place, folder]) => [place, existing(folder, "folder")]),
  );
  const version = hashData({
    shims: digestFolder(packagePath("sandboxes")),
    code: digestFolder(import.meta.dirname),
    python: path.basename(machine.python),
    node: process.versions.node.split(".")[0],
    tools: Object.keys(machine.tools),
    packages: runtime.map(({ packages }) => packages),
    ownTools: Object.entries(ownTools).map(([name, tool]) => [name, hashBytes(readFileSync(tool))]),
    helpers: Object.entries(helpers).map(([place, folder]) => [place, digestFolder(folder)]),
  });

  const parts = { machine: { ...machine, tools: { ...machine.tools, ...ownTools } }, runtime, helperFolders: helpers };
  let opener: Promise<SandboxHost["open"]> | undefined;
  return {
    version,
    async open(spec) {
      opener ??= import("./opener.js").then(({ makeOpener }) => makeOpener(parts));
      return (await opener)(spec);
    },
  };
}

function existing(place: string, kind: "file" | "folder"): string {
  const info = statSync(place, { throwIfNoEntry: false });
  if (kind === "file" ? info?.isFile() : info?.isDirectory()) return realpathSync(place);
  const setting = kind === "file" ? "realTools" : "helperFolders";
  throw new SkilltwinError(`"${setting}" names ${place}, which is not a ${kind}. Correct the path, or remove it.`);
}
