import { packagePath } from "../base/package-path.js";
import { drawBlueprint } from "./blueprint.js";
import type { SandboxHost } from "./contract.js";
import { makeKit } from "./kit.js";
import { Pool } from "./pool.js";
import { explainRefusal } from "./refusal.js";
import { openSandbox } from "./sandbox.js";

const HARMLESS = { folder: packagePath("sandboxes", "bin"), commands: [], aliases: [], preload: [] };

export async function makeOpener(parts: Parameters<typeof makeKit>[0]): Promise<SandboxHost["open"]> {
  const kit = await makeKit(parts);
  const pool = new Pool(kit);
  return async (spec) =>
    openSandbox(pool, drawBlueprint(kit, spec)).catch(async (failure) => {
      // One skill that cannot be laid out must not pass for a machine with no sandbox, and end the sweep.
      const control = await openSandbox(pool, drawBlueprint(kit, HARMLESS)).catch((refusal) => {
        throw explainRefusal(refusal);
      });
      await control.close();
      throw failure;
    });
}
