import type { Responder, Sandbox, World } from "../../sandbox/contract.js";
import { isSecretName } from "../../secrets/names.js";
import { MADE_BY_STAND_IN, type Observation, toObservation } from "../../trace/observation.js";
import { stoppingAtFailure, withFailure } from "../../world/circumstance.js";
import { filesOf, type Layout } from "./layout.js";
import { callsToWrite } from "./missing-file.js";

/** What a skill needs to be given before it will start. */
export interface Supplies {
  env: Record<string, string>;
  /** By path in the sandbox. */
  files: Record<string, string>;
}

interface Order {
  layout: Layout;
  world: World;
  supplies: Supplies;
  responder: Responder;
  secrets: string[];
  tracesLines: boolean;
}

/** Makes the calls of a layout, and gives what the last one did by itself. */
export async function runJob(
  run: Sandbox["run"],
  { layout, world, supplies, secrets, tracesLines, ...order }: Order,
): Promise<Observation> {
  const { failing, env: variables, files: present = {}, replies: _, ...surroundings } = layout.circumstance ?? {};
  const { env, files } = supplies;
  const responder = withFailure(order.responder, failing);
  const mayFail = failing !== undefined || surroundings.untrusted;
  const calls = layout.calls.map(({ of, ...call }) => ({
    ...call,
    argv: of?.isRunbook && mayFail ? call.argv.with(-1, stoppingAtFailure(call.argv.at(-1) ?? "")) : call.argv,
    env: { ...env, ...variables, ...call.env },
  }));
  const placements = [...layout.placements, ...Object.entries(present).map(([name, text]) => ({ name, text }))];
  const standInFiles: Uint8Array[] = [];
  const result = await run({
    calls: [...callsToWrite(files), ...calls],
    files: filesOf(placements),
    ...surroundings,
    tracesLines,
    world,
    responder: {
      request: (effect) => responder.request(effect),
      command(effect) {
        const reply = responder.command(effect);
        standInFiles.push(...Object.values(reply.files ?? {}));
        return reply;
      },
    },
  });
  const last = result.calls.at(-1);
  if (!last) throw new Error("The sandbox answered a job with no call");
  const isAmong = (list: Uint8Array[], bytes: Uint8Array) => list.some((other) => Buffer.compare(other, bytes) === 0);
  const written = Object.entries(last.written).map(([path, bytes]) => [
    path,
    isAmong(standInFiles, bytes) ? Buffer.from(MADE_BY_STAND_IN) : bytes,
  ]);
  const isStandInText = (text: string) =>
    text && standInFiles.some((bytes) => Buffer.from(bytes).toString().startsWith(text));
  const effects = last.effects.map((effect) =>
    effect.type === "command" && effect.texts
      ? { ...effect, texts: effect.texts.map((text) => (isStandInText(text) ? MADE_BY_STAND_IN : text)) }
      : effect,
  );
  // A binary file that is merely printed back would pass for a description of it.
  const binaries = layout.placements.flatMap((item) =>
    "probe" in item && item.probe.content.type === "binary" ? [item.probe.content.bytes] : [],
  );
  const stdout = isAmong(binaries, last.stdout) ? new Uint8Array() : last.stdout;
  const credentials = { secrets, variables: Object.entries(env).filter(([name]) => isSecretName(name)) };
  return toObservation({ ...last, stdout, effects, written: Object.fromEntries(written) }, result, credentials);
}
