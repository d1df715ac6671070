import type { Blueprint } from "./blueprint.js";
import { didNotStart, PATIENCE_MS } from "./nursery.js";
import type { Pool } from "./pool.js";
import type { Field } from "./wire.js";

/** The host's end of one running sandbox. */
export interface Supervisor {
  send(...fields: Field[]): void;
  /** Nothing once the sandbox has ended. */
  receive(): Promise<Buffer[] | undefined>;
  /** Ends the sandbox with all that is in it. */
  stop(): Promise<void>;
  kill(): void;
}

export async function startSupervisor(pool: Pool, { additions, opening }: Blueprint): Promise<Supervisor> {
  const { lane, release } = await pool.lease(additions);
  let isStopped = false;
  const supervisor: Supervisor = {
    send(...fields) {
      // A late answer would reach the next sandbox on the lane.
      if (!isStopped) lane.send(fields);
    },
    receive: () => lane.receive(),
    kill: () => lane.hangUp(),
    async stop() {
      supervisor.send("close");
      isStopped = true;
      const lastResort = setTimeout(supervisor.kill, PATIENCE_MS);
      let message = await lane.receive();
      while (message && String(message[0]) !== "closed") message = await lane.receive();
      clearTimeout(lastResort);
      if (!message) lane.hangUp();
      release();
    },
  };
  supervisor.send(...opening);
  const deadline = setTimeout(supervisor.kill, PATIENCE_MS);
  const [kind, complaint] = (await supervisor.receive()) ?? [];
  clearTimeout(deadline);
  if (String(kind) === "ready") return supervisor;
  await supervisor.stop();
  throw didNotStart(complaint?.toString());
}
