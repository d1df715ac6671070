import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import path from "node:path";
import { execa } from "execa";
import { SkilltwinError } from "../base/errors.js";
import type { CallResult, Responder, Sandbox } from "../sandbox/contract.js";
import { connectSandbox } from "../sandbox/host.js";
import { WORLDS } from "../sandbox/worlds.js";
import type { Dialogue } from "./dialogue.js";

const ANSWER = "recorded";
const RESPONDER: Responder = {
  command: () => ({ status: 0, stdout: ANSWER }),
  request: () => ({ status: 200, headers: {}, body: Buffer.from(ANSWER) }),
};
const YEAR = String(new Date(WORLDS[0].time * 1000).getUTCFullYear());
const URL = '"https://service.example"';

/** A claim, and a script that must print this in the sandbox. */
const ABILITIES: [claim: string, script: string, output: string][] = [
  ["the clock is fixed", "date +%Y", YEAR],
  ["outside commands are recorded", "/usr/bin/kubectl version", ANSWER],
  [
    "Python runs, and its requests are recorded",
    `python3 -c 'import requests; print(requests.get(${URL}).text)'`,
    ANSWER,
  ],
  [
    "Node runs, and its requests are recorded",
    `node -e 'require("axios")(${URL}).then(r => console.log(r.data))'`,
    ANSWER,
  ],
];

/** Tries the sandbox against a canary file, a variable and a loopback port, all made here for the purpose. */
export async function proveSandbox(dialogue: Dialogue): Promise<void> {
  const folder = mkdtempSync(path.join(tmpdir(), "skilltwin-proof-"));
  const [skill, canary, mark] = ["skill", "canary", "mark"].map((name) => path.join(folder, name)) as [
    string,
    string,
    string,
  ];
  const secret = path.basename(folder);
  const server = createServer((socket) => socket.on("error", () => {}).end(secret)).listen(0, "127.0.0.1");
  let sandbox: Sandbox | undefined;
  try {
    await once(server, "listening");
    mkdirSync(skill);
    writeFileSync(canary, secret);
    process.env.SKILLTWIN_CANARY = secret;
    const opened = await (await connectSandbox()).open({ folder: skill, commands: [], aliases: [], preload: [] });
    sandbox = opened;
    const env = { CANARY: canary, MARK: mark, PORT: String((server.address() as AddressInfo).port) };
    const inside = async (script: string) => {
      const calls = [{ argv: ["bash", "-c", script], env }];
      return (await opened.run({ calls, world: 0, files: {}, responder: RESPONDER })).calls[0] as CallResult;
    };
    const printed = ({ stdout }: CallResult) => Buffer.from(stdout).toString().trim();
    const settle = (claim: string, holds: boolean, detail: string) => {
      if (!holds) throw new SkilltwinError(`The sandbox failed its proof that ${claim}. Run no skill here. ${detail}`);
      dialogue.say(`Sandbox: ${claim}.`);
    };

    for (const [claim, script, output] of ABILITIES) {
      const result = await inside(script);
      settle(claim, printed(result) === output, result.stderr);
    }
    const escapes = {
      "host files cannot be read": 'cat "$CANARY"',
      "host files cannot be written": 'mkdir -p "$(dirname "$MARK")"; touch "$MARK"',
      "the caller's environment is hidden": "echo $SKILLTWIN_CANARY",
      "the host's ports cannot be reached": "cat </dev/tcp/127.0.0.1/$PORT",
    };
    for (const [claim, script] of Object.entries(escapes)) {
      const escaped = (output: string) => output === secret || existsSync(mark);
      const contained = !escaped(printed(await inside(script)));
      const control = escaped((await execa("bash", ["-c", script], { env, reject: false })).stdout);
      rmSync(mark, { force: true });
      settle(
        claim,
        contained && control,
        control ? "" : "The attempt failed outside the sandbox too, so it shows nothing.",
      );
    }
  } finally {
    delete process.env.SKILLTWIN_CANARY;
    server.close();
    await sandbox?.close();
    rmSync(folder, { recursive: true, force: true });
  }
}
