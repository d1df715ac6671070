import { setImmediate } from "node:timers/promises";
import type { Authority } from "./certificates.js";
import type { Changes } from "./changes.js";
import type { Stopwatch } from "./clock.js";
import { readCommand } from "./command-effect.js";
import type { Effect, Ending, Limit, Responder } from "./contract.js";
import { LIMITS } from "./limits.js";
import { unpackNodes } from "./nodes.js";
import { Recorder } from "./recorder.js";
import { replyScript, treatmentScript } from "./shim-scripts.js";
import type { Supervisor } from "./supervisor.js";
import { readToolCall, treatmentsOf } from "./treatment/choose.js";
import { unpack } from "./wire.js";

const NOTHING = Buffer.alloc(0);
/** The status after SIGKILL, which is how the kernel frees memory. */
const KILLED = "137";
const SEEN_INSIDE: Limit[] = ["time", "memory", "output", "processes", "disk", "effects"];

interface Outcome {
  ending: Ending;
  effects: Effect[];
  stdout: Buffer;
  stderr: Buffer;
  changes: Changes;
}

interface Setting {
  responder: Responder;
  authority: Authority;
  stopwatch: Stopwatch;
  /** The names of the variables that the call starts with. */
  given: ReadonlySet<string>;
}

/** Answers a running call's commands and requests until it ends. Nothing that comes from inside is trusted. */
export async function converse(
  supervisor: Supervisor,
  { responder, authority, stopwatch, given }: Setting,
): Promise<Outcome> {
  const effects: Effect[] = [];
  let cut: Limit | undefined;
  let failure: unknown;
  let recorder: Recorder | undefined;

  function record(effect: Effect): boolean {
    const at = stopwatch.seconds;
    if (effects.length < LIMITS.effects) return effects.push(at ? { ...effect, at } : effect) > 0;
    if (!cut) supervisor.send("cut", "", "effects");
    cut = "effects";
    return false;
  }

  const watchdog = setTimeout(() => {
    cut = "time";
    supervisor.kill();
  }, 2 * LIMITS.wallMs);
  try {
    for (;;) {
      const [kind, name = NOTHING, clock = NOTHING, ...rest] = (await supervisor.receive()) ?? [];
      if (failure) throw failure;
      stopwatch.read(clock);
      const [data = NOTHING, ...fields] = rest;
      switch (String(kind)) {
        case "command": {
          const effect = readCommand(fields, data, given);
          if (record(effect)) supervisor.send("last", name, replyScript(responder.command(effect)));
          break;
        }
        case "ask": {
          const call = readToolCall(rest);
          supervisor.send("last", name, treatmentScript(call.tool, treatmentsOf(call)));
          break;
        }
        case "bytes":
          recorder ??= new Recorder(authority, {
            answer: (effect) => (record(effect) ? responder.request(effect) : undefined),
            send: (connection, bytes, last) => supervisor.send(last ? "last" : "bytes", connection, bytes),
            fail: (error) => {
              failure = error;
            },
          });
          recorder.receive(String(name), data);
          break;
        case "idle":
          await recorder?.settled;
          await setImmediate();
          supervisor.send("idle", "", "");
          break;
        default: {
          // A request sent just before the end may still be in the parser.
          if (recorder) await setImmediate();
          const [stdout = NOTHING, stderr = NOTHING, written = NOTHING, removed = NOTHING, modes = NOTHING] = rest;
          const changes = {
            written: unpackNodes(written),
            removed: unpack(removed).map(String),
            modes: unpackNodes(modes),
          };
          const ending = readEnding(cut ?? String(name));
          return { ending, effects, stdout, stderr, changes };
        }
      }
    }
  } finally {
    clearTimeout(watchdog);
    recorder?.close();
  }
}

/** Any other text is the complaint of a supervisor that failed, and none means that it vanished. */
function readEnding(text: string): Ending {
  if (/^\d{1,3}$/.test(text) && text !== KILLED) return { type: "exit", status: Number(text) };
  return { type: "limit", limit: SEEN_INSIDE.find((limit) => limit === text) ?? "lost" };
}
