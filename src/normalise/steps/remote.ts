import path from "node:path";
import type { CommandEffect } from "../../sandbox/contract.js";

const TAKES_VALUE = /^-[BbcDEeFIiJLlmOopQRSWw]$/;
/** How the connection is made and shown, not where it leads. */
const COSMETIC = /^-([tTnq]+$|o ?(BatchMode|ConnectTimeout|ServerAlive\w+|LogLevel)\b)/;
const SHELL = /^(sudo )?(ba)?sh( -\w+)*$|^$/;

/** A line or a script given to ssh is the same steps as a call for each command in it. */
export function remoteCommands(effect: CommandEffect): CommandEffect[] {
  const [program = "", ...args] = effect.argv;
  if (path.basename(program) !== "ssh") return [effect];
  const connection = [program];
  let host: string | undefined;
  while (args[0] !== undefined && (host === undefined || args[0].startsWith("-"))) {
    const words = args.splice(0, TAKES_VALUE.test(args[0]) ? 2 : 1);
    if (!words[0]?.startsWith("-")) host = words[0];
    else if (!COSMETIC.test(words.join(" "))) connection.push(...words);
  }
  const line = args.join(" ").trim();
  const isPiped = SHELL.test(line);
  const commands = (isPiped ? effect.stdin : line)
    .replaceAll("\\\n", " ")
    .split(/&&|;|\n/)
    .filter((command) => !/^\s*(#|set -|$)/.test(command));
  if (host === undefined || !commands.length) return [effect];
  return commands.map((command) => ({
    ...effect,
    argv: [...connection, host, ...command.replace(/["']/g, "").trim().split(/\s+/)],
    stdin: isPiped ? "" : effect.stdin,
    texts: [],
  }));
}
