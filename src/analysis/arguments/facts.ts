import path from "node:path";
import { memoize } from "../../base/memoize.js";
import type { SourceFile } from "../source-file.js";
import { NOTHING, type Node, walk } from "../tree/node.js";
import { promptsIn } from "./prompts.js";
import type { Parameter, Parser, Signature } from "./signature.js";
import { MAX_SIGNATURES } from "./trace/command.js";
import type { Findings } from "./trace/findings.js";
import type { Keys } from "./trace/home-files.js";
import type { Tracer } from "./trace/tracer.js";
import { targetsIn, variablesIn } from "./untraced.js";

/** What is known of a script's command line, from its code or from its help text. */
export interface Interface {
  /** Its own inputs first, then one signature for each subcommand, with what that inherits. */
  signatures: Signature[];
  parser?: Parser;
  /** Whether a subcommand must be given. */
  needsSubcommand: boolean;
  /** The environment variables that it reads. */
  variables: Parameter[];
  /** What must be typed at each confirmation that it asks for. */
  prompts?: string[];
  /** Whether its code holds the word. */
  hasWord(word: string): boolean;
  /** Whether the word stands where a subcommand's name would. */
  mayBeSubcommand(word: string): boolean;
}

/** What reading one script, with the skill's files that it loads, tells. */
export interface ScriptFacts extends Interface, Pick<Findings, "commands" | "paths" | "serves" | "workFolder"> {
  /** The files that it reads under "~/", with the keys that it reads of each. */
  homeFiles: Keys;
  /** Whether running it does anything but define things. */
  acts: boolean;
  /** Whether it was followed to its end, with all its subcommands. */
  isWhole: boolean;
  /** Its usage texts, from strings and from the comment at its top. */
  usage: string;
}

/** Compared with, a case label, a table's key for code, a declared command, or a function's name. */
function subcommandPattern(word: string): RegExp {
  const name = word.replaceAll("-", "[-_]");
  const forms = [
    `(?:[=(,[] ?|case )["']${name}["']`,
    `^[ \\t]*(?:[\\w"-]+ ?\\| ?)*["']?${name}["']?(?:\\)| ?\\||: [({a-z_]|\\(\\w*\\) ?\\{)`,
    `^[ \\t]*(?:async )?${name}(?:,$|\\()`,
    `(?:def |function |\\b(?:cmd|do|handle)_)${name}\\b`,
  ];
  return new RegExp(forms.join("|"), "m");
}

const BROWSER = /\b(document\.(getElement|querySelector|addEventListener|createElement)|window\.\w+|chrome\.runtime)/;

export function factsFrom({ found, isSpent }: Tracer, script: SourceFile, body: Node, loaded: string[]): ScriptFacts {
  const { root, parser, commands, paths, serves, workFolder } = found;
  const variables = [...found.variables, ...variablesIn(script)];
  const targets = script.language === "make" && targetsIn(script);
  const [bare = ""] = loaded;
  const isForBrowser =
    script.language === "javascript" && BROWSER.test(bare) && !/\bprocess\.|\brequire\(|\bfrom ['"]/.test(bare);
  const signatures = root.signatures();
  return {
    signatures,
    isWhole: !isSpent && signatures.length <= MAX_SIGNATURES,
    needsSubcommand: root.children.some((child) => child.declared) && root.parameters.every((one) => !one.declared),
    hasWord: memoize((word) =>
      loaded.some(
        (text) => text.includes(word) && new RegExp(`(?<![\\w-])${word.replace(/\W/g, "\\$&")}(?![\\w-])`).test(text),
      ),
    ),
    mayBeSubcommand: memoize((word) => {
      if (targets) return targets.has(word);
      const [stem = ""] = word.split("-");
      return bare === "" || loaded.some((text) => text.includes(stem) && subcommandPattern(word).test(text));
    }),
    acts: (found.acts && !isForBrowser) || body === NOTHING,
    homeFiles: found.home.keys,
    prompts: loaded.flatMap(promptsIn),
    usage: usageOf(script, body),
    ...{ parser, variables, commands, paths, serves, workFolder },
  };
}

const ANNOUNCES_USAGE = /usage|用法|in the form|\be\.g\.,? ["']|commands:|命令[:：]/i;

/** The comment at the top, and the texts that the code prints, from each one that announces a usage. */
function usageOf(script: SourceFile, body: Node): string {
  const fileName = path.posix.basename(script.path);
  const header =
    /^(?:#!.*\n)?((?:[^\S\n]*(?:#|\/\/|\/?\*).*\n|\n(?=\s{0,200}[#/])){0,80})(?=\s{0,200}\S)/.exec(script.text)?.[1] ??
    "";
  const texts = [header.replace(/^[^\S\n]*(#+|\/\/|\/?\*+\/?) ?/gm, "")];
  const textOf = (node: Node): string => {
    if (node.is === "template")
      return node.parts.map((part) => (part.is === "literal" ? part.value : fileName)).join("");
    return node.is === "literal" && typeof node.value === "string" ? node.value : "";
  };
  const printed = (node: Node, depth = 0): string => {
    if (node.is === "call")
      return (
        [...node.args, ...(node.named?.map(([, value]) => value) ?? [])]
          .map(textOf)
          .findLast((text) => text && !text.startsWith("-e")) ?? ""
      );
    return node.is === "block" && node.items.length < 4 && depth < 4
      ? (node.items.map((item) => printed(item, depth + 1)).findLast(Boolean) ?? "")
      : textOf(node.is === "assign" ? node.value : node);
  };
  const collect = (node: Node) => {
    const lines = node.is === "block" ? node.items.map((item) => printed(item)) : [printed(node)];
    const start = lines.findIndex((line) => line && ANNOUNCES_USAGE.test(line));
    if (start >= 0 && texts.length < 60) texts.push(lines.slice(start, start + 60).join("\n"));
  };
  // A quote may be escaped in the text of the code.
  if (ANNOUNCES_USAGE.test(script.text.replaceAll("\\", ""))) walk(body, collect);
  return [...new Set(texts)].join("\nEnd:\n").replace(/%\(prog\)s|script\b(?!\.)(?<=(?:[:：]|^)\s*script)/gm, fileName);
}
