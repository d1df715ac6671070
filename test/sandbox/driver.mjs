// A host process of its own, for tests that change its user or kill it. Prints a line of JSON for each script.
import { connectSandbox } from "../../dist/sandbox/host.js";

const [folder, ...scripts] = process.argv.slice(2);
const responder = {
  command: () => {
    console.error(String(process.pid));
    return { status: 0, stdout: "" };
  },
  request: () => ({ status: 200, headers: {}, body: Buffer.from("recorded") }),
};
const sandbox = await (await connectSandbox()).open({ folder, commands: [], aliases: [], preload: [] });
for (const script of scripts) {
  const { calls } = await sandbox.run({ calls: [{ argv: ["bash", "-c", script] }], world: 0, files: {}, responder });
  const [{ ending, stdout, effects, written }] = calls;
  const files = Object.values(written).join().slice(0, 1000);
  console.log(JSON.stringify({ ending, stdout: String(stdout).slice(0, 10_000), effects: effects.length, files }));
}
await sandbox.close();
