import { inspectMachine, requireLinux } from "../sandbox/machine.js";
import type { Dialogue } from "./dialogue.js";
import { proveSandbox } from "./proof.js";
import { readRequest } from "./requests.js";
import { buildRuntime } from "./runtime-builder.js";
import { installSystemPackages } from "./system-packages.js";

/** Installs what is missing, with `packages` added to the skill runtime, then proves that the sandbox holds. */
export async function setup(
  { packages, proof }: { packages: string[]; proof: boolean },
  dialogue: Dialogue,
): Promise<void> {
  const requests = packages.map(readRequest);
  requireLinux();
  await installSystemPackages(dialogue);
  await buildRuntime(inspectMachine().python, requests, dialogue);
  if (!proof) return;
  await proveSandbox(dialogue);
  dialogue.say("Ready. Next: skilltwin sweep PATH");
}
