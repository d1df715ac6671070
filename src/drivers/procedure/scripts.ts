import { ANY_INPUT } from "../../compare/steps/diff.js";
import { stepsInShell, stepsOfCommand } from "./commands.js";
import type { ReadStep } from "./procedure.js";
import { shorthandsIn } from "./shorthands.js";

const ORIGIN = { source: "script", standing: "main", isOrdered: true } as const;
const SHELL = /^#!.*\b(ba|z|da|k)?sh\b/;
/** What starts a program, in the languages that skills are written in. */
const SPAWNS = /\b(subprocess|child_process|system|exec\w*|spawn\w*|popen|Command|Open3|passthru|shell_exec)\b/;
const ITEM = `(?:f?"[^"\\n]*"|f?'[^'\\n]*'|\`[^\`\\n]*\`|[$@*]?[\\w.]+(?:\\[\\w*\\]|\\([\\w.]*\\))?)`;
/** A list, or the arguments of a call that starts a program, which opens with a program's name. */
const ARGUMENTS = new RegExp(
  `(?:(?<!\\bin |=|[\\w\\])])\\[|\\b(?:system|exec\\w*|spawn\\w*|Command|capture3) ?\\(?)\\s*(["'][a-z][\\w.-]*["'](?:\\s*,\\s*\\[?${ITEM}){1,40})`,
  "g",
);
const COMMAND_LINE =
  /\b(?:system|exec|execSync|popen|shell_exec|passthru|run|call|check_call|check_output|Popen) ?\(\s*f?(["'`])([a-z][\w.-]* [^\n]{1,400}?)\1/g;

/** The commands that a script would run. Outside shell, they are told by their shape, which is alike in most languages. */
export function stepsInScript(text: string, file: string, isOwn: (word: string) => boolean): ReadStep[] {
  const context = { ...shorthandsIn(text, true), isOwn };
  if (/\.(ba|z)?sh$/.test(file) || SHELL.test(text)) return stepsInShell({ file, line: 1, text }, ORIGIN, context);
  if (!SPAWNS.test(text)) return [];
  const lineAt = (at: number) => text.slice(0, at).split("\n").length;
  const filled = (string: string) => string.replace(/[$#]?\{[^{}]*\}|\$\w+|%s/g, ANY_INPUT);
  const lists = [...text.matchAll(ARGUMENTS)].flatMap(({ 1: list = "", index }) => {
    const items = list.match(new RegExp(ITEM, "g")) ?? [];
    const words = items.map((item) => filled(/^f?["'`](.*).$/.exec(item)?.[1] ?? ANY_INPUT));
    return stepsOfCommand(words, { file, line: lineAt(index), text: list.replace(/\s+/g, " ") }, ORIGIN);
  });
  const lines = [...text.matchAll(COMMAND_LINE)].flatMap(({ 2: line = "", index }) =>
    stepsInShell({ file, line: lineAt(index), text: line }, ORIGIN, context),
  );
  return [...lists, ...lines].sort((a, b) => a.quote.line - b.quote.line);
}
