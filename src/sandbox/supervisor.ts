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
  const child = execa(program, args, { env: {}, extendEnv: false, buffer: false, reject: false, cleanup: false });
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
  const kill = () => void child.kill("SIGKILL");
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
