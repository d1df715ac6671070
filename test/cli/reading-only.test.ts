import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { execa } from "execa";
import { expect, test } from "vitest";
import { skilltwin } from "../support/cli.js";
import { layOut } from "../support/file-tree.js";
import { fence } from "../support/plans.js";
import { makeRepository } from "../support/repository.js";
import { skillFile } from "../support/skill-files.js";
import { bash, catalogOf, node, python } from "../support/sweeps.js";

test("no command runs a catalog's code outside the sandbox", async () => {
  const marks = layOut();
  const touch = (name: string) => `: >${marks}/${name}`;
  const inNode = (name: string) => `require("fs").writeFileSync("${marks}/${name}", "");`;
  const calls = ["python3 a/main.py --help", "node a/main.cjs --help", "bash a/main.sh", `echo $(${touch("runbook")})`];
  const repository = makeRepository({
    "a/SKILL.md": skillFile(
      "a",
      "Marks a folder.",
      `!\`${touch("inline")}\`\n${calls.map((call) => fence(call)).join("")}`,
    ),
    "a/main.py": `open("${marks}/python", "w")`,
    "a/main.cjs": inNode("node"),
    "a/main.sh": touch("bash"),
    "b/SKILL.md": skillFile("b", "Marks a folder."),
    "package.json": JSON.stringify({ scripts: { prepare: touch("npm") } }),
    "skilltwin.config.js": inNode("config"),
  });
  fs.writeFileSync(repository.at(".git/monitor"), `#!/bin/sh\n${touch("git")}\n`, { mode: 0o755 });
  repository.git("config", "core.fsmonitor", repository.at(".git/monitor"));

  for (const args of [["check"], ["plan"], ["sweep", "--cache-dir", layOut()]]) {
    expect((await skilltwin(repository.root, args)).stdout).toMatch(
      args[0] === "plan" ? /main\.py/ : /EXACT_DUPLICATE/,
    );
    expect(fs.readdirSync(marks)).toEqual([]);
  }

  const controls = [...calls, "node skilltwin.config.js", "npm run prepare", "git status", touch("inline")];
  await execa("bash", ["-c", controls.join("\n")], { cwd: repository.root });
  expect(fs.readdirSync(marks).sort()).toEqual(["bash", "config", "git", "inline", "node", "npm", "python", "runbook"]);
});

/** Node as on another system: it has that name and no user ids, and lists on stderr the modules that it loads. */
function pretend(platform: string) {
  const folder = layOut({
    "hooks.mjs": `import { writeSync } from "node:fs";
      export const load = (url, context, next) => (writeSync(2, url + "\\n"), next(url, context));`,
    "pretend.mjs": `import { register } from "node:module";
      register("./hooks.mjs", import.meta.url);
      Object.defineProperty(process, "platform", { value: "${platform}" });
      delete process.getuid;`,
  });
  return { env: { NODE_OPTIONS: `--import ${pathToFileURL(path.join(folder, "pretend.mjs"))}` } };
}

test.each([
  ["darwin", "Linux virtual machine"],
  ["win32", "WSL 2"],
])("on %s, check and plan work and load no sandbox, and the rest say how to get Linux", async (platform, advice) => {
  const cwd = catalogOf({
    a: bash("<notes.txt>", 'tac "$1"'),
    b: python("<name>", "print(sys.argv[1])"),
    c: node("<name>", "console.log(process.argv[2])"),
  });
  for (const command of ["check", "plan"]) {
    const { exitCode, stdout, stderr } = await skilltwin(cwd, [command], pretend(platform));
    expect([exitCode, stdout]).toEqual([0, (await skilltwin(cwd, [command])).stdout]);
    expect(stderr).toContain(`/dist/workflows/${command}.js`);
    expect(stderr).not.toMatch(/dist\/(sandbox\/(host|machine)|setup\/)|node:child_process/);
  }
  for (const args of [["setup"], ["sweep"], ["compare", "a", "b"], ["run", "a", "--", "true"]]) {
    const { exitCode, stderr } = await skilltwin(cwd, args, pretend(platform));
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining(advice)]);
  }
});
