import path from "node:path";
import type { SourceFile } from "../../analysis/source-file.js";
import { shellLine } from "../../base/shell-line.js";
import { Cuts } from "../cuts.js";
import { findScriptCalls } from "../instructions/script-calls.js";
import { ScriptFinder } from "../instructions/script-finder.js";
import type { Call } from "./subcommands.js";

const MAX_CALLS = 40;
const MAX_LINE = 500;
const STRING = String.raw`"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'`;
const STRINGS = String.raw`((?:\s*(?:${STRING})\s*,?){1,20})\s*`;
const PIPED = String.raw`(?:[^\n]{0,120}?\b(?:input|stdin)\s*[=:]\s*(${STRING}))?`;

/** Calls of a script in its own comments and texts, and then in the skill's tests. They give examples and nothing else. */
export function furtherCalls(script: SourceFile, tests: string[]): Call[] {
  const base = path.posix.basename(script.path);
  const shown = script.text
    .split("\n")
    .filter((line) => line.length < MAX_LINE && line.includes(base))
    .map((line) => line.replace(/^\s*(?:(?:echo|print|console\.\w+)[ (]+(["'])(.*)\1[^"']*$|"""|''')/, "$2"))
    .map((line) => line.replace(/"""\s*$/, "").replaceAll('\\"', '"'));
  const tested = tests.filter((text) => text.includes(base)).flatMap((text) => commandsInTest(text, base));
  const finder = new ScriptFinder([script]);
  return [...shown, ...tested]
    .slice(0, MAX_CALLS)
    .flatMap((line) => findScriptCalls(line, finder, new Cuts()))
    .filter(
      (call, index) => call.launched || call.stdin || index >= shown.length || call.words.some((word) => word.quoted),
    )
    .map((call) => ({ ...call, isFurther: true }));
}

/** As lines of shell, whether the test is written in shell, Python or JavaScript. */
function commandsInTest(text: string, base: string): string[] {
  const lines = text.split("\n").filter((line) => line.length < MAX_LINE);
  const holders = lines.flatMap((line) =>
    line.includes(base)
      ? (/^\s*(?:const |let |var |readonly )?(\w+)\s*=(?!.*(\brun|output|Sync)\()/.exec(line)?.[1] ?? [])
      : [],
  );
  const names = [...new Set(holders)].slice(0, 3).join("|") || "(?!)";
  const file = base.replace(/\W/g, "\\$&");
  const script = String.raw`(?:${file}["']|\b(?:${names})\b)\)?`;
  const wrappers = text
    .split(/^(?=\s{0,8}(?:def|function|const) \w+(?: = )?\()/m)
    .filter((body) => new RegExp(String.raw`${script}\]?\s*[,+]\s*(\*|\.{3}|list\(|arg)`).test(body))
    .flatMap((body) => /^\s*\w+ (\w+)/.exec(body)?.[1] ?? []);
  const opening = [String.raw`${script},\s*\[?`, ...wrappers.slice(0, 3).map((name) => String.raw`\b${name}\(\[?`)];
  const listed = text.matchAll(
    new RegExp(String.raw`(?:${opening.join("|")})${STRINGS}(?:[\])]|(?=\w+=))${PIPED}`, "g"),
  );
  const fromLists = Array.from(listed, ([, strings = "", piped]) => {
    const call = shellLine([base, ...(strings.match(new RegExp(STRING, "g")) ?? []).map(unquoted)]);
    return `env ${call}${piped ? ` <<< ${shellLine([unquoted(piped)])}` : ""}`;
  });
  const variable = new RegExp(String.raw`"?\$\{?(?:${names})\b\}?"?|\{(?:${names})\}`, "g");
  const fromLines = lines
    .map((line) => line.replace(variable, base))
    .filter((line) => new RegExp(`${file}"? `).test(line) || line.includes(`| ${base}`))
    .map((line) => /\(f?(["'`])(.*)\1[,)]/.exec(line)?.[2] ?? line.replace(/^\s*run /, ""))
    .map((line) => line.replace(new RegExp(`^\\s*(?=\\S*${file})`), "env "));
  return [...fromLists, ...fromLines];
}

const unquoted = (literal: string) =>
  literal.slice(1, -1).replace(/\\([nt"'\\])/g, (_, one: string) => ({ n: "\n", t: "\t" })[one] ?? one);
