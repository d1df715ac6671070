import { isUtf8 } from "node:buffer";
import type { CommandEffect } from "./contract.js";

const EXPORTED = /^declare -x (\w+)="(.*)"$/gm;
const SET_BY_BASH = /^(OLDPWD|SHLVL|_)$/;

/** Reads what sandboxes/bin/stand-in sent. `given` names the variables that the call started with. */
export function readCommand(fields: Buffer[], stdin: Buffer, given: ReadonlySet<string>): CommandEffect {
  const count = Math.max(0, Math.floor(fields.length / 2) - 1);
  const [cwd = "", exported = ""] = fields.slice(2 * count).map(String);
  const texts = fields.slice(count, 2 * count).map((bytes) => (isUtf8(bytes) ? String(bytes) : ""));
  const own = [...exported.matchAll(EXPORTED)].filter(([, name = ""]) => !given.has(name) && !SET_BY_BASH.test(name));
  return {
    type: "command",
    argv: fields.slice(0, count).map(String),
    stdin: String(stdin),
    cwd,
    ...(texts.some(Boolean) && { texts }),
    ...(own.length > 0 && { env: Object.fromEntries(own.map(([, name, value]) => [name, value])) }),
  };
}
