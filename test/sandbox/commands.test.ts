import { expect, test } from "vitest";
import { PURE_TOOLS } from "../../src/sandbox/pure-tools.js";
import { ECHO, openSkill } from "./harness.js";

test.each([
  ["by absolute path", "/usr/bin/psql x; /bin/systemctl y; /usr/local/bin/ssh z", ["psql x", "systemctl y", "ssh z"]],
  ["in other folders", "/opt/team/ship x; /opt/homebrew/bin/ffmpeg y", ["ship x", "ffmpeg y"]],
  ["named by the plan", "echo x | xargs planned", ["planned x"]],
  ["unknown to Bash", "novel 'a b' ''", ["novel a b "]],
  ["unknown to sh", "sh -c 'novel a'", ["novel a"]],
  [
    "looked for first",
    "for c in one; do command -v $c && which two && type three && hash four && env $c x; done",
    ["one x"],
  ],
  ["behind sudo and timeout", "sudo -E -u postgres A=b timeout -k 1 5s novel x", ["novel x"]],
  [
    "unknown to Python",
    `python3 -c 'import os, shutil, subprocess as s; s.run(["a", "x"]); s.run("b y", shell=True); os.system(shutil.which("c"))'`,
    ["a x", "b y", "c"],
  ],
  ["unknown to Node", "node /skill/spawn.mjs", ["a x", "b y", "c", "d"]],
  [
    "of git that make history or need a remote",
    "git init -q; git commit -q --allow-empty -m x; git -C . push origin main",
    ["git commit -q --allow-empty -m x", "git -C . push origin main"],
  ],
  [
    "of package managers",
    "npx -y pkg; uvx t; uv sync; bun add p; python -m pip install q",
    ["npx -y pkg", "uvx t", "uv sync", "bun add p", "pip install q"],
  ],
  [
    "in a virtual environment",
    "python3 -m venv .venv; . .venv/bin/activate; pip install q; python -c 'import yaml'",
    ["pip install q"],
  ],
])("records commands %s", async (_name, script, commands) => {
  const spawn = `import { execFile, execSync, spawn, spawnSync } from "node:child_process"; import { promisify } from "node:util";
    spawnSync("a", ["x"]); execSync("b y"); await promisify(execFile)("c"); spawn("d");`;
  const { run } = await openSkill(
    { "spawn.mjs": spawn, "SKILL.md": "Needs /opt/homebrew/bin/ffmpeg." },
    { commands: ["planned", "/opt/team/ship", "../bad", "sort"] },
  );
  expect(await run(script)).toMatchObject({ commands, stderr: "", ending: { status: 0 } });
});

test.each([
  ["a pipe", "echo x | kubectl", ["x\n"]],
  ["a here-document", "kubectl <<END\nx\nEND", ["x\n"]],
  ["a pipe through sudo", "echo x | sudo novel", ["x\n"]],
  ["a pipe to an unknown command", "echo x | novel", ["x\n"]],
  ["a function's here-string", "sql() { psql db; }; sql <<<x; true", ["x\n"]],
  ["the call's own input", "kubectl apply -f -", [""]],
  ["a loop's pipe", "printf 'a\\nb\\n' | while read -r name; do kubectl $name; done", ["", ""]],
  ["a loop's here-string", "while read -r name; do psql -c $name; done <<<$'a\\nb'", ["", ""]],
  ["Node's socket", `node -e 'require("child_process").execSync("kubectl", { input: "x" })'`, ["x"]],
])("records the input of a command from %s", async (_name, script, inputs) => {
  const { run } = await openSkill();
  const { effects } = await run({ argv: ["bash", "-c", script], stdin: Buffer.from("own") });
  expect(effects).toMatchObject(inputs.map((stdin) => ({ stdin })));
});

test("a stand-in gives the responder's status, text and files, none of it read as code", async () => {
  const { run } = await openSkill();
  const stdout = "é \\n %s ' $(exit 9) \0\n\n";
  const files = { "-a 'b'/$(c).bin": Buffer.from([0, 255, 92, 99]), "folder/": Buffer.alloc(0) };
  const result = await run("aws", { responder: { ...ECHO, command: () => ({ status: 3, stdout, files }) } });
  expect(result).toMatchObject({ stdout, ending: { status: 3 } });
  expect(result.written).toEqual({
    "work/-a 'b'/$(c).bin": files["-a 'b'/$(c).bin"],
    "work/folder/": files["folder/"],
  });
});

test("an error in the responder reaches the caller", async () => {
  const { run } = await openSkill();
  const fail = () => expect.fail("no answer");
  for (const script of ["aws", "curl http://a.example"]) {
    await expect(run(script, { responder: { command: fail, request: fail } })).rejects.toThrow("no answer");
  }
  expect((await run("aws")).stdout).toBe("ran aws\n");
});

test("no pure tool is a stand-in, and each that is there can start", async () => {
  const { run } = await openSkill();
  const { stderr, effects } = await run(
    `for tool in ${[...PURE_TOOLS].join(" ")}; do $tool --version </dev/null >/dev/null; done`,
  );
  expect(effects).toEqual([]);
  expect(stderr).not.toMatch(/shared libraries|Can't locate|Traceback|bad interpreter/);
});

test("pure tools do their work", async () => {
  const { run } = await openSkill();
  const script = `set -e; echo '{"a":2}' >x.json; jq .a x.json | awk '{print $1 "*3"}' | bc; sqlite3 :memory: 'select 7'
    tar czf x.tgz x.json; mkdir out; tar xzf x.tgz -C out; zip -qr x.zip out; unzip -p x.zip out/x.json; file -b --mime-type x.tgz
    echo é | iconv -t latin1 | xxd -p; TZ=Asia/Tokyo date +%H; openssl req -x509 -newkey ed25519 -nodes -subj /CN=a -keyout k 2>/dev/null | openssl x509 -noout -subject`;
  const { stdout, stderr } = await run(script);
  expect([stdout, stderr]).toEqual([
    expect.stringMatching(/^6\n7\n\{"a":2\}\napplication\/gzip\ne90a\n18\nsubject=CN ?= ?a\n$/),
    "",
  ]);
});

test.each([
  "python /skill/a.py",
  "/skill/a.py",
  "/skill/no-shebang",
  "/skill/uv-script",
  "uv run --with rich --python 3.12 /skill/a.py",
  "uv run python /skill/a.py",
  "npx tsx /skill/a.ts",
  "npx -y bun /skill/a.ts",
  "bun run /skill/a.ts",
  "ts-node /skill/a.ts",
  "node /skill/a.ts",
  "node --experimental-strip-types /skill/a.ts",
  "node /skill/a.mjs",
])("launches offline: %s", async (command) => {
  const { run } = await openSkill({
    "a.py": "#!/Users/me/.venv/bin/python3\nimport sys, yaml; print(sys.argv[1])",
    "uv-script": "#!/usr/bin/env -S uv run --script\nimport sys; print(sys.argv[1])",
    "no-shebang": "echo $1",
    "a.ts": 'import chalk from "chalk"; const word: string = process.argv[2]; console.log(chalk(word));',
    "a.mjs": 'import { program } from "commander"; console.log(program.parse().args[0]);',
  });
  expect(await run({ argv: [...command.split(" "), "word"] })).toMatchObject({
    stdout: "word\n",
    stderr: "",
    effects: [],
    written: {},
  });
});
