import { execa } from "execa";
import { LIMITS } from "./limits.js";
import { type Field, pack, readMessages } from "./wire.js";

/** Two full file systems, both outputs and their framing. */
const LARGEST_MESSAGE = 4 * LIMITS.diskBytes;
const KEPT_ERROR_TEXT = 2000;

/** The host's end of one running sandbox. */
export interface Supervisor {
  send(...fields: Field[]): void;
  /** Nothing once the sandbox has ended. */
  receive(): Promise<Buffer[] | undefined>;
  /** Ends the sandbox with all that is in it, and gives what bubblewrap or the supervisor complained of. */
  stop(): Promise<string>;
  kill(): void;
}

export function startSupervisor([program = "", ...args]: string[], input: Uint8Array[]): Supervisor {
  // No clean-up handler is needed: the sandbox ends with its parent, and when its input closes.
  // Detached, since a Ctrl-C that the host survives must not end a call as if the skill had.
  const child = execa(program, args, {
    env: {},
    extendEnv: false,
    buffer: false,
    reject: false,
    cleanup: false,
    detached: true,
  });
  let complaint = "";
  child.stderr.on("data", (text) => {
    complaint = (complaint + text).slice(-KEPT_ERROR_TEXT);
  });
  child.stdin.on("error", () => {});
  for (const bytes of input) child.stdin.write(bytes);
  const messages = readMessages(child.stdout, LARGEST_MESSAGE);
  const receive = () =>
    messages.next().then(
      ({ value }) => value ?? undefined,
      () => undefined,
    );
  // The whole group, for under root there are two bubblewraps, and the first may not signal the second.
  const kill = () => {
    if (child.pid && child.exitCode === null && child.signalCode === null) process.kill(-child.pid, "SIGKILL");
  };
  return {
    send: (...fields) => void child.stdin.write(pack([pack(fields)])),
    receive,
    kill,
    async stop() {
      child.stdin.end();
      const lastResort = setTimeout(kill, LIMITS.cpuMs);
      while (await receive());
      await child;
      clearTimeout(lastResort);
      return complaint.trim();
    },
  };
}
