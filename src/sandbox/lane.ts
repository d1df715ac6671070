import type { Socket } from "node:net";
import { LIMITS } from "./limits.js";
import { type Field, pack, readMessages } from "./wire.js";

/** Two full file systems, both outputs and their framing. */
const LARGEST_MESSAGE = 4 * LIMITS.diskBytes;

/** The host's end of a connection to the nursery, which serves one sandbox after another. */
export class Lane {
  readonly #messages: AsyncGenerator<Buffer[]>;

  constructor(private readonly socket: Socket) {
    // Listening from the start, or execa would let the messages flow away.
    socket.on("error", () => {}).on("readable", () => {});
    this.#messages = readMessages(socket, LARGEST_MESSAGE);
  }

  get isOpen(): boolean {
    return this.socket.readable;
  }

  /** Messages sent in one go are written in one go, and wake the sandbox once. */
  send(fields: Field[]): void {
    this.socket.cork();
    this.socket.write(pack([pack(fields)]));
    process.nextTick(() => this.socket.uncork());
  }

  /** Nothing once either end has hung up. */
  receive(): Promise<Buffer[] | undefined> {
    return this.#messages.next().then(
      ({ value }) => value ?? undefined,
      () => undefined,
    );
  }

  /** Kills the sandbox that is on it. */
  hangUp(): void {
    this.socket.destroy();
  }
}
