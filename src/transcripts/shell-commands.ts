import path from "node:path";
import { parse } from "unbash";
import { nodesOfType } from "../entries/shell-tree.js";

/** Longer commands are an agent writing a file, not calling a skill. */
const MAX_LENGTH = 20_000;
const SHELL = /(^|\/)(ba|z)?sh$/;

interface ShellCommand {
  words: string[];
  /** With "/"; empty if the host did not say. */
  cwd: string;
}

/** The simple commands of a line that an agent ran, each with the folder that `cd` had led to. */
export function shellCommands(line: string, start = "", depth = 0): ShellCommand[] {
  if (line.length > MAX_LENGTH || depth > 2) return [];
  let cwd = start.replaceAll("\\", "/");
  return wordsOfCommands(line).flatMap((words) => {
    const [program = "", first = "", second = ""] = words;
    if (SHELL.test(program) && /^-l?c$/.test(first)) return shellCommands(second, cwd, depth + 1);
    if (program !== "cd") return [{ words, cwd }];
    cwd = inFolder(cwd, first);
    return [];
  });
}

export function inFolder(cwd: string, file: string): string {
  const normal = file.replaceAll("\\", "/");
  return /^([/~$]|[A-Za-z]:)/.test(normal) ? path.posix.normalize(normal) : path.posix.join(cwd, normal);
}

function wordsOfCommands(line: string): string[][] {
  try {
    return nodesOfType(parse(line), "Command").map(({ name, args }) =>
      [name, ...args].flatMap((word) => (word?.type === "Word" ? word.value : (word?.text ?? []))),
    );
  } catch (error) {
    // Nested deeper than the stack.
    if (error instanceof RangeError) return [];
    throw error;
  }
}
