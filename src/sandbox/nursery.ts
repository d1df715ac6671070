import { once } from "node:events";
import type { Socket } from "node:net";
import { range } from "es-toolkit/math/range";
import { execa } from "execa";
import { SkilltwinError } from "../base/errors.js";
import { Lane } from "./lane.js";

/** How many sandboxes one nursery can hold at a time. */
export const LANES = 16;
/** For starting and for closing, each of which takes milliseconds unless something is stuck. */
export const PATIENCE_MS = 60_000;
const KEPT_ERROR_TEXT = 2000;

export interface NurseryPlan {
  command: string[];
  input: Uint8Array[];
}

/** One bubblewrap, in which sandboxes/supervisor/nursery.py starts a sandbox on any lane that is written to. */
export interface Nursery {
  lanes: Lane[];
  /** Rejects with bubblewrap's complaint. */
  ready: Promise<void>;
  /** Whether it keeps this process alive. */
  setBusy(isBusy: boolean): void;
  close(): void;
}

export function startNursery({ command: [program = "", ...args], input }: NurseryPlan): Nursery {
  // No clean-up handler is needed: it ends with its parent, and when its input closes.
  // Detached, since a Ctrl-C that the host survives must not end a call as if the skill had.
  const child = execa(program, args, {
    stdio: ["pipe", "pipe", "pipe", ...range(LANES).map(() => "pipe" as const)],
    env: {},
    extendEnv: false,
    buffer: false,
    reject: false,
    cleanup: false,
    detached: true,
  });
  const sockets = child.stdio as unknown as Socket[];
  let complaint = "";
  child.stderr.on("data", (text) => {
    complaint = (complaint + text).slice(-KEPT_ERROR_TEXT);
  });
  child.stdin.on("error", () => {});
  for (const bytes of input) child.stdin.write(bytes);

  async function untilReady() {
    const deadline = setTimeout(() => child.kill("SIGKILL"), PATIENCE_MS);
    const failure = await Promise.race([child, once(child.stdout, "data").then(() => undefined)]);
    clearTimeout(deadline);
    if (failure) throw didNotStart(complaint.trim().split("\n").at(-1) || failure.originalMessage);
  }

  return {
    lanes: sockets.slice(3).map((socket) => new Lane(socket)),
    ready: untilReady(),
    setBusy(isBusy) {
      // Without a process, execa's streams are no sockets.
      const handles = child.pid ? [child, ...sockets.filter(({ destroyed }) => !destroyed)] : [];
      for (const handle of handles) handle[isBusy ? "ref" : "unref"]();
    },
    close: () => void child.stdin.end(),
  };
}

export function didNotStart(complaint?: string): SkilltwinError {
  return new SkilltwinError(`The sandbox did not start (${complaint || "it ended without a word"})`);
}
