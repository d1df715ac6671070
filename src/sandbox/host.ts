import { readFileSync, realpathSync, statSync } from "node:fs";
import path from "node:path";
import { SkilltwinError } from "../base/errors.js";
import { hashBytes, hashData } from "../base/hash.js";
import { packagePath } from "../base/package-path.js";
import { digestFolder } from "../store/folder-digest.js";
import type { Kit } from "./blueprint.js";
import type { SandboxHost, SandboxSettings } from "./contract.js";
import { inspectMachine } from "./machine.js";
import { explainRefusal } from "./refusal.js";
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
        runtime,
        helperFolders: helpers,
      });
      const made = await kit;
      return openSandbox(drawBlueprint(made, spec)).catch(async (failure) => {
        // One skill that cannot be laid out must not pass for a machine with no sandbox, and end the sweep.
        const harmless = { folder: packagePath("sandboxes", "bin"), commands: [], aliases: [], preload: [] };
        const control = await openSandbox(drawBlueprint(made, harmless)).catch((refusal) => {
          throw explainRefusal(refusal);
        });
        await control.close();
        throw failure;
      });
    },
  };
}

function existing(place: string, kind: "file" | "folder"): string {
  const info = statSync(place, { throwIfNoEntry: false });
  if (kind === "file" ? info?.isFile() : info?.isDirectory()) return realpathSync(place);
  const setting = kind === "file" ? "realTools" : "helperFolders";
  throw new SkilltwinError(`"${setting}" names ${place}, which is not a ${kind}. Correct the path, or remove it.`);
}
