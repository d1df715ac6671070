import { onTestFinished } from "vitest";
import type { Call, CallResult, Job, Responder, SandboxHost, SandboxSpec } from "../../src/sandbox/contract.js";
import { connectSandbox } from "../../src/sandbox/host.js";
import { layOut } from "../support/file-tree.js";

export const ECHO: Responder = {
  command: ({ argv }) => ({ status: 0, stdout: `ran ${argv[0]}\n` }),
  request: ({ method }) => ({ status: 200, headers: {}, body: Buffer.from(`got ${method}`) }),
};

export const text = (bytes: Uint8Array | undefined) => Buffer.from(bytes ?? []).toString();
export const shell = (script: string): Call => ({ argv: ["bash", "-c", script] });

export async function openSkill(
  files: Record<string, string> = {},
  spec: Partial<SandboxSpec> = {},
  host?: SandboxHost,
) {
  const folder = spec.folder ?? layOut(files);
  const sandbox = await (host ?? (await connectSandbox())).open({
    commands: [],
    aliases: [],
    preload: [],
    ...spec,
    folder,
  });
  onTestFinished(() => sandbox.close());
  const job = (calls: Call[], more: Partial<Job> = {}) =>
    sandbox.run({ calls, world: 0, files: {}, responder: ECHO, ...more });
  const run = async (call: Call | string, more?: Partial<Job>) => {
    const [result] = (await job([typeof call === "string" ? shell(call) : call], more)).calls as [CallResult];
    const commands = result.effects.flatMap((effect) => (effect.type === "command" ? [effect.argv.join(" ")] : []));
    return { ...result, stdout: text(result.stdout), commands };
  };
  return { folder, job, run, close: sandbox.close };
}
