import fs from "node:fs";
import path from "node:path";
import { execa } from "execa";
import { expect, onTestFinished, test, vi } from "vitest";
import { packagePath } from "../../src/base/package-path.js";
import { connectSandbox } from "../../src/sandbox/host.js";
import { inspectMachine } from "../../src/sandbox/machine.js";
import { installedParts } from "../../src/sandbox/runtime.js";
import { mergeSpecs, readRequest } from "../../src/setup/requests.js";
import { openSkill } from "../sandbox/harness.js";
import { layOut } from "../support/file-tree.js";

const setup = (args: string[], env = {}) =>
  execa("node", [packagePath("dist/cli/main.js"), "setup", ...args], { env, reject: false });

test.each([
  ["PIL", "python", "Pillow"],
  ["python:boto3==1.35.0", "python", "boto3==1.35.0"],
  ["npm:viem@2.1.0", "npm", "viem@2.1.0"],
  ["@scope/kit", "npm", "@scope/kit"],
])("--with reads %s", (word, ecosystem, spec) => {
  expect(readRequest(word)).toMatchObject({ ecosystem, spec });
});

test.each(["./x", "x.whl", "npm:owner/repo", "git+https://a.example/x", "-e", "npm:", "gem:x", "npm:a@file:b"])(
  "--with refuses %s",
  (word) => expect(() => readRequest(word)).toThrow(/not a package name/),
);

test("a later version replaces an earlier one", () => {
  expect(mergeSpecs(["@s/a@1", "b==1", "c"], ["@s/a@2", "B"])).toEqual(["@s/a@2", "B", "c"]);
});

test("a second set-up installs nothing, and proves the sandbox", async () => {
  const { exitCode, stdout } = await setup([]);
  expect(stdout).not.toContain("installing");
  expect(stdout).toContain("Sandbox: host files cannot be read.");
  expect(exitCode).toBe(0);
});

test("--with adds a wheel that skills can import, and a failure keeps it", async () => {
  const data = layOut();
  fs.mkdirSync(`${data}/skilltwin/runtime`, { recursive: true });
  for (const { folder, name } of installedParts(inspectMachine().python)) {
    if (name !== "python-extra") fs.symlinkSync(folder, `${data}/skilltwin/runtime/${path.basename(folder)}`);
  }
  const wheels = layOut({
    "tiny_kit.py": "WORD = 'added'",
    "tiny_kit-1.0.dist-info/METADATA": "Metadata-Version: 2.1\nName: tiny-kit\nVersion: 1.0\n",
    "tiny_kit-1.0.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    "tiny_kit-1.0.dist-info/RECORD": "",
  });
  await execa("zip", ["-r", "tiny_kit-1.0-py3-none-any.whl", "."], { cwd: wheels });
  const env = { XDG_DATA_HOME: data, PIP_NO_INDEX: "1", PIP_FIND_LINKS: wheels };

  expect((await setup(["--with", "tiny-kit"], env)).exitCode).toBe(0);
  const failed = await setup(["--with", "absent-kit"], env);
  expect([failed.exitCode, failed.stderr]).toEqual([2, expect.stringContaining("Only packages with a wheel")]);

  vi.stubEnv("XDG_DATA_HOME", data);
  const { run } = await openSkill().finally(vi.unstubAllEnvs);
  expect((await run("python3 -c 'import tiny_kit; print(tiny_kit.WORD)'")).stdout).toBe("added\n");
});

test("with no runtime a skill still runs, and its packages are missing", async () => {
  vi.stubEnv("XDG_DATA_HOME", layOut());
  const { run } = await openSkill().finally(vi.unstubAllEnvs);
  const { stdout, stderr } = await run("python3 -c 'print(1); import requests'");
  expect([stdout, stderr]).toEqual(["1\n", expect.stringContaining("No module named 'requests'")]);
});

test.each([
  ["darwin", /virtual machine.*`check` and `plan` work here/],
  ["win32", /WSL 2/],
])("on %s the message says how to get Linux", async (platform, advice) => {
  const real = process.platform;
  onTestFinished(() => void Object.defineProperty(process, "platform", { value: real }));
  Object.defineProperty(process, "platform", { value: platform });
  await expect(connectSandbox()).rejects.toThrow(advice);
});

test("where no namespace can be made, nothing runs and the message says so", async () => {
  // The limit is set in a user namespace made for this test, and holds only there.
  const script = 'echo 1 >/proc/sys/user/max_user_namespaces; exec unshare --map-user=1 --map-group=1 node "$@"';
  const driver = packagePath("test/sandbox/driver.mjs");
  const { stdout, stderr } = await execa("unshare", ["-r", "sh", "-c", script, "sh", driver, layOut(), "echo"], {
    reject: false,
  });
  expect([stdout, stderr]).toEqual([
    "",
    expect.stringMatching(/The sandbox did not start \(bwrap: .*no skill runs without it/),
  ]);
});
