import path from "node:path";
import { parse } from "unbash";
import type { CommandEffect } from "../../sandbox/contract.js";
import { shellWords } from "./shell-words.js";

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
  const script = isPiped ? effect.stdin : line;
  const all = parse(script).commands.flatMap((statement) => {
    const { command } = statement;
    const isChain = command.type === "AndOr" && command.operators.every((operator) => operator === "&&");
    return (isChain ? command.commands : [statement]).map((node, n) => ({
      words: shellWords(script, node),
      isChained: n > 0,
    }));
  });
  const settings = all.filter(({ words }) => words[0] === "set" && words[1]?.startsWith("-"));
  const commands = all.filter((command) => !settings.includes(command));
  const stopsOnFailure =
    settings.some(({ words }) => words.some((word) => /^-\w*e|^errexit$/.test(word))) || /sh -\w*e/.test(line);
  if (host === undefined || !commands.length) return [effect];
  return commands.map(({ words, isChained }, n) => ({
    ...effect,
    argv: [
      ...connection,
      host,
      ...words,
      // One call cannot be made to fail halfway, so what would follow is read from the line.
      ...(n === 0 || isChained || stopsOnFailure ? [] : ["--even-after-a-failure"]),
    ],
    stdin: isPiped ? "" : effect.stdin,
    texts: [],
  }));
}
