import { readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import path from "node:path";
import { SkilltwinError } from "../base/errors.js";
import { hashBytes, hashData } from "../base/hash.js";
import { packagePath } from "../base/package-path.js";
import type { Kit } from "./blueprint.js";
import type { SandboxHost, SandboxSettings } from "./contract.js";
import { inspectMachine } from "./machine.js";
import { readManifest, runtimeFolder } from "./runtime.js";

/** Starts nothing, since a cached sweep needs only `version`. Whether a sandbox can start shows at the first `open`. */
export async function connectSandbox({
  realTools = [],
  helperFolders = {},
}: SandboxSettings = {}): Promise<SandboxHost> {
  const machine = inspectMachine();
  const manifest = readManifest(path.basename(machine.python));
  const ownTools = Object.fromEntries(realTools.map((tool) => [path.basename(tool), existing(tool, "file")]));
  const helpers = Object.fromEntries(
    Object.entries(helperFolders).map(([place, folder]) => [place, existing(folder, "folder")]),
  );
  const version = hashData({
    shims: hashFolder(packagePath("sandboxes")),
    code: hashFolder(import.meta.dirname),
    python: path.basename(machine.python),
    node: process.versions.node.split(".")[0],
    tools: Object.keys(machine.tools),
    manifest,
    ownTools: Object.entries(ownTools).map(([name, tool]) => [name, hashBytes(readFileSync(tool))]),
    helpers: Object.entries(helpers).map(([place, folder]) => [place, hashFolder(folder)]),
  });

  let kit: Promise<Kit> | undefined;
  return {
    version,
    async open(spec) {
      const [{ drawBlueprint, makeKit }, { openSandbox }] = await Promise.all([
        import("./blueprint.js"),
        import("./sandbox.js"),
      ]);
      kit ??= makeKit({
        machine: { ...machine, tools: { ...machine.tools, ...ownTools } },
        runtime: manifest && runtimeFolder(),
        helperFolders: helpers,
      });
      return openSandbox(drawBlueprint(await kit, spec));
    },
  };
}

function existing(place: string, kind: "file" | "folder"): string {
  const info = statSync(place, { throwIfNoEntry: false });
  if (kind === "file" ? info?.isFile() : info?.isDirectory()) return realpathSync(place);
  const setting = kind === "file" ? "realTools" : "helperFolders";
  throw new SkilltwinError(`"${setting}" names ${place}, which is not a ${kind}. Correct the path, or remove it.`);
}

function hashFolder(folder: string): string {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !entry.parentPath.endsWith("__pycache__"))
    .map((entry) => path.join(entry.parentPath, entry.name));
  return hashData(
    Object.fromEntries(files.map((file) => [path.relative(folder, file), hashBytes(readFileSync(file))])),
  );
}
