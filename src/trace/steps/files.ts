import { FILE_TOOLS } from "../../sandbox/treatment/files.js";
import { pathOf, resultFiles } from "../content.js";
import { SHORT_FORMS } from "../equivalences.js";
import type { Observation } from "../observation.js";
import { type Parts, stepOn, type Word } from "./parts.js";
import { repositorySteps } from "./repository.js";

/** The program of a step that stands for whatever a skill meant to do with a path that the sandbox lacks. */
export const UNSEEN = "(unseen)";

const REMOVES = /^(rm|unlink)$/;
/** By tool, what its operands are, with the last name going for all the rest. */
const OPERANDS: Record<string, string[]> = {
  rm: ["path"],
  rmdir: ["path"],
  touch: ["path"],
  chmod: ["mode", "path"],
  chown: ["owner", "path"],
  sed: ["script", "path"],
  mv: ["from", "to"],
  cp: ["from", "to"],
  ln: ["from", "to"],
};
const SETTINGS_FILE = /^root\/(?!(var\/(log|tmp)|run)\/)|^home\/\.(ssh\/|aws\/|kube\/|docker\/|gitconfig$|\w+rc$)/;
/** Files that a tool reads from its folder without being told to. */
const IMPLICIT_FILE =
  /(^|\/)(\.env|[\w.-]+\.tf(vars)?|(docker-)?compose\.ya?ml|kustomization\.ya?ml|Dockerfile|ansible\.cfg)$/;
const SERVER_PATH = /(?<=^|[\s'"‘])\/(?!(?:skill|plugin|tmp|dev|proc|usr\/(?:bin|lib))\b)\w[^\s'"’:,]*/;
const LACKING = /No such file or directory|Read-only file system/i;

/** Names the operands of a tool that has no verbs, and spells its switches one way. A removal is a step for each path. */
export function withNamedOperands(parts: Parts): Parts[] {
  const program = REMOVES.test(parts.program) ? "rm" : parts.program;
  const names = OPERANDS[program];
  if (!names) return [parts];
  const flags = parts.flags
    .flatMap((flag) => (/^-[a-z]+$/i.test(flag) ? [...flag.slice(1)].map((letter) => `-${letter}`) : flag))
    .map((flag) => SHORT_FORMS.find(([programs, short]) => programs.test(program) && short === flag)?.[2] ?? flag)
    .filter((flag) => !/^-[ve]$/.test(flag) && !(program === "rm" && flag === "--force"));
  const isOperand = ({ flag = "-" }: Word) => flag.startsWith("-");
  const operands = parts.words
    .filter((word) => isOperand(word) && word.text)
    .map(({ text }, n) => ({ text: text.replace(/^0(?=\d{3}$)/, ""), flag: names[n] ?? names.at(-1) }));
  const fields = parts.words.filter((word) => !isOperand(word));
  const groups = program === "rm" ? operands.map((operand) => [operand]) : [operands];
  return groups.map((group) => ({ ...parts, program, flags: [...flags, ...names], words: [...group, ...fields] }));
}

/** A log, a file that the call made or passed to another command, a stray file: what a skill keeps for itself. */
export function isHousekeeping({ program, flags, words }: Parts, { effects, files }: Observation): boolean {
  const paths = words.map(({ text }) => text);
  // What tee writes shows as an edit, which does not say whether it adds to the file.
  if (program === "tee") return !flags.some((flag) => /^--?a/.test(flag)) || paths.some((path) => /\blog\b/.test(path));
  if (program === "chmod") return paths.includes("+x");
  if (program !== "rm") return false;
  const [path = ""] = paths;
  if (path.startsWith("/") || words.some(({ flag }) => flag === "cwd")) return false;
  const isPassedOn = effects.some(
    (effect) =>
      effect.type === "command" && !REMOVES.test(effect.argv[0] ?? "") && effect.argv.some((arg) => arg.includes(path)),
  );
  const isMade = Object.keys(files).some((file) => file.includes(path.replace(/^~/, "")));
  return isPassedOn || isMade || !(flags.includes("--recursive") || path.startsWith("~"));
}

/** What a call did to a server's files other than by a recorded command. It is as much a step as reloading a service. */
export function fileSteps(observation: Observation, recorded: Parts[]): Parts[] {
  const isNamed = (path: string, steps: Parts[]) =>
    steps.some(({ words }) => words.some(({ text }) => text.includes(path)));
  const byFileTools = recorded.filter(({ program }) => FILE_TOOLS.includes(program) && program !== "tee");
  const edits = resultFiles(observation)
    .filter(([file]) => SETTINGS_FILE.test(file) || (file.startsWith("work/") && IMPLICIT_FILE.test(file)))
    .map(([file, text]) => [pathOf(file), text.trim()] as const)
    .filter(([path]) => !isNamed(path, byFileTools))
    .map(([path, text]) => stepOn(path, "edit", `an edit of ${path}: ${text}`, { text, flag: "text" }));
  const folders = Object.keys(observation.files)
    .filter((file) => file.endsWith("/") && SETTINGS_FILE.test(file))
    .map((folder) => pathOf(folder).slice(0, -1))
    .filter((path) => !isNamed(path, recorded))
    .map((path) => stepOn(path, "mkdir", `mkdir ${path}`));
  const unseen = observation.stderr
    .split("\n")
    .flatMap((line) => (LACKING.test(line) ? (SERVER_PATH.exec(line)?.[0] ?? []) : []))
    .map((path) => stepOn(path, UNSEEN, `something on ${path}, which the sandbox lacks`));
  return [...edits, ...folders, ...unseen, ...repositorySteps(observation)];
}
