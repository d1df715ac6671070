import path from "node:path";
import { parse } from "unbash";
import { nodesOfType } from "../syntax/shell-tree.js";

/** Longer commands are an agent writing a file, not calling a skill. */
const MAX_LENGTH = 20_000;
/** Only the end of a path tells its skill, and resolving ".." takes the square of a path's length. */
const MAX_PATH = 1024;
const MAX_VALUE = 200;
export const VARIABLE = /\$(?:(\w+)|\{(\w+)(?::?[-?][^{}]*)?\})/g;
export const SHELL = /(^|[\\/])((ba|z)?sh|pwsh|powershell)(\.exe)?$/i;
/** A path from a drive or from ".", or one to a SKILL.md, written with backslashes. */
const WINDOWS_PATH = /(^|[\s"'])([A-Za-z]:|\.{1,2})\\\w|\w\\SKILL\.md/;

interface ShellCommand {
  words: string[];
  /** With "/"; empty if the host did not say. */
  cwd: string;
}

/** The simple commands of a line that an agent ran, each with the folder that `cd` had led to. */
export function shellCommands(line: string, start = "", depth = 0): ShellCommand[] {
  if (line.length > MAX_LENGTH || depth > 2) return [];
  let cwd = pathEnd(start);
  // On Windows a backslash parts folders, and escapes nothing.
  const isWindows = /^[A-Za-z]:\//.test(cwd) || WINDOWS_PATH.test(line);
  return wordsOfCommands(isWindows ? line.replace(/\\(?=[\w.])/g, "/") : line).flatMap((words) => {
    const [program = "", first = "", second = ""] = words;
    if (SHELL.test(program) && /^-l?c$/.test(first)) return shellCommands(second, cwd, depth + 1);
    if (program !== "cd") return [{ words, cwd }];
    cwd = inFolder(cwd, first);
    return [];
  });
}

export function inFolder(cwd: string, file: string): string {
  const normal = pathEnd(file);
  return pathEnd(/^([/~$]|[A-Za-z]:)/.test(normal) ? path.posix.normalize(normal) : path.posix.join(cwd, normal));
}

function pathEnd(file: string): string {
  return file.slice(-MAX_PATH).replaceAll("\\", "/");
}

/** With the variables that the line itself sets filled in. */
function wordsOfCommands(line: string): string[][] {
  const variables = new Map<string, string>();
  const filled = (text: string) => text.replace(VARIABLE, (whole, a, b) => variables.get(a ?? b) ?? whole);
  try {
    return nodesOfType(parse(line), "Command").map(({ prefix, name, args }) => {
      for (const part of name ? args : prefix) {
        // A longer value is a text, and could double at each step.
        const value = part.type === "Assignment" && part.value.type === "Word" && filled(part.value.value);
        if (value && value.length <= MAX_VALUE) variables.set(part.name ?? "", value);
      }
      return [name, ...args].flatMap((word) => (word?.type === "Word" ? filled(word.value) : (word?.text ?? [])));
    });
  } catch (error) {
    // Nested deeper than the stack.
    if (error instanceof RangeError) return [];
    throw error;
  }
}
