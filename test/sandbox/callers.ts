import fs from "node:fs";
import path from "node:path";
import { execa } from "execa";
import { packagePath } from "../../src/base/package-path.js";
import type { Ending } from "../../src/sandbox/contract.js";
import { layOut } from "../support/file-tree.js";

const ORDINARY_ID = 1234;
const isRoot = process.getuid?.() === 0;

/** Only root can try both. */
export const CALLERS = isRoot ? ["root", "an ordinary user"] : ["an ordinary user"];

interface Seen {
  ending: Ending;
  stdout: string;
  effects: number;
  files: string;
}

/** Runs the built package as that user, who is given `folder`. */
export function actAs(caller: string, folder: string) {
  let prefix: string[] = [];
  let [checkout, node] = [packagePath(), process.execPath];
  if (isRoot && caller !== "root") {
    for (const name of ["", ...fs.readdirSync(folder, { recursive: true, encoding: "utf8" })]) {
      fs.lchownSync(path.join(folder, name), ORDINARY_ID, ORDINARY_ID);
    }
    // The checkout and Node may lie in root's home.
    const stage = layOut();
    fs.chmodSync(stage, 0o755);
    prefix = ["bwrap", "--dev-bind", "/", "/", "--chdir", "/"];
    prefix.push("--ro-bind", checkout, `${stage}/checkout`, "--ro-bind", node, `${stage}/node`);
    prefix.push("setpriv", `--reuid=${ORDINARY_ID}`, `--regid=${ORDINARY_ID}`, "--clear-groups", "--inh-caps=-all");
    prefix.push("env", `HOME=${folder}`, "XDG_DATA_HOME=");
    [checkout, node] = [`${stage}/checkout`, `${stage}/node`];
  }
  const start = (words: string[], env = {}) => {
    const [program = "", ...args] = [...prefix, ...words];
    return execa(program, args, { env, reject: false });
  };
  const driver = (skill: string, scripts: string[]) => [node, `${checkout}/test/sandbox/driver.mjs`, skill, ...scripts];
  return {
    start,
    driver,
    async inside(skill: string, scripts: string[], env = {}): Promise<Seen[]> {
      const { stdout, stderr, failed } = await start(driver(skill, scripts), env);
      if (failed) throw new Error(stderr);
      return stdout.split("\n").map((line) => JSON.parse(line));
    },
  };
}
