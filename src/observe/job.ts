import { MADE_BY_STAND_IN, type Observation, toObservation } from "../normalise/observation.js";
import type { Responder, Sandbox, World } from "../sandbox/contract.js";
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
}

/** Makes the calls of a layout, and gives what the last one did by itself. */
export async function runJob(
  sandbox: Sandbox,
  { layout, world, supplies, responder, secrets }: Order,
): Promise<Observation> {
  const { env, files } = supplies;
  const standInFiles: Uint8Array[] = [];
  const result = await sandbox.run({
    calls: [...callsToWrite(files), ...layout.calls.map((call) => ({ ...call, env: { ...env, ...call.env } }))],
    files: filesOf(layout.placements),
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
  const fakeTokens = Object.entries(env).filter(([name]) => /KEY|TOKEN|SECRET|PASS|COOKIE/i.test(name));
  return toObservation({ ...last, stdout, effects, written: Object.fromEntries(written) }, result, [
    ...secrets,
    ...fakeTokens.map(([, value]) => value),
  ]);
}
