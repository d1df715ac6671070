import { parseArgs } from "node:util";
import { ANY_INPUT } from "../../compare/steps/diff.js";
import type { Effect } from "../../sandbox/contract.js";
import { parseShell } from "../../syntax/shell.js";
import { nodesOfType, programOf } from "../../syntax/shell-tree.js";
import { inSeconds } from "../../trace/equivalences.js";
import { type Step, stepsOfEffect } from "../../trace/steps.js";
import type { Quote, ReadStep } from "./procedure.js";
import type { Shorthands } from "./shorthands.js";

const PLACEHOLDER = /<[\p{L}\d][^<>\n]{0,60}(?<! )>|\{\{[^{}\n]{1,60}\}\}|(?<![$%])\{[\p{L}_][\p{L}\w-]{0,40}\}/gu;
const VARIABLE = /\$\{[^{}]{1,80}\}|\$\([^()]{0,200}\)|\$\w+|\b(?:YOUR|your)[-_][\w-]+/g;
/** They shape text or move about, and do no job of their own. */
const PLUMBING =
  /^(echo|printf|cat|grep|egrep|rg|awk|jq|yq|head|tail|sort|uniq|wc|cut|tr|ls|pwd|mkdir|mktemp|date|sleep|test|true|false|tee|column|basename|dirname|which|seq|base64|watch|tree|diff|sed|touch|bc)$/;
const INTERPRETER = /^(python[\d.]*|node|bash|sh|zsh|perl|ruby|php|tsx|ts-node|deno|bun|uv|pwsh)$/;
/** Other spellings of a word, by program. */
const ALIASES: [program: RegExp, words: Record<string, string>][] = [
  [
    /^(kubectl|oc)$/,
    {
      deploy: "deployment",
      deployments: "deployment",
      po: "pod",
      pods: "pod",
      svc: "service",
      services: "service",
      ns: "namespace",
      sts: "statefulset",
      no: "node",
      nodes: "node",
      cm: "configmap",
      secrets: "secret",
      jobs: "job",
      cj: "cronjob",
      ds: "daemonset",
      "--namespace": "-n",
    },
  ],
];
const CURL_OPTIONS = {
  request: { type: "string", short: "X" },
  data: { type: "string", short: "d" },
  "data-raw": { type: "string" },
  "data-binary": { type: "string" },
  json: { type: "string" },
} as const;
const SSH_VALUE = /^-[ilpoFJLRD]$/;
const LONGEST_SHELL = 40_000;

type Origin = Pick<ReadStep, "source" | "standing" | "isOrdered">;

/** What the shell of one skill is read with. */
export interface ShellContext extends Shorthands {
  /** Tells the skill's own scripts, whose steps are read from their files. */
  isOwn: (word: string) => boolean;
}

/** The steps of some lines of shell. */
export function stepsInShell(quote: Quote, origin: Origin, context: ShellContext): ReadStep[] {
  const written = quote.text.slice(0, LONGEST_SHELL);
  const hasPrompts = /^\$ /m.test(written);
  const typed = hasPrompts
    ? written.replace(/^(?<!\\\n)(?:\$ (.*)|.*)/gm, (line, command = "") => command.padStart(line.length))
    : written;
  // Of the same length, so that a place in the tree is a place in the quote.
  const text = typed.replace(PLACEHOLDER, (label) => "$".padEnd(label.length - 1, "_").concat("_"));
  const functions = new Set(text.match(/[\w-]+(?= ?\(\) *\{)/g));
  return commandsIn(text).flatMap(({ words: spelt, pos, end }) => {
    const isDefinition =
      spelt.includes("$@") && [...context.commands.values()].some((body) => body.trim().startsWith(spelt[0] ?? ""));
    if (isDefinition || (functions.has(spelt[0] ?? "") && !context.commands.has(spelt[0] ?? ""))) return [];
    const line = quote.line + written.slice(0, pos).split("\n").length - 1;
    const shown = { file: quote.file, line, text: written.slice(pos, end).replace(/\s*\\\n\s*|\s+/g, " ") };
    return carriedOut(expanded(spelt, context))
      .filter((words) => !words.slice(0, 3).some(context.isOwn))
      .flatMap((words) => stepsOfCommand(words, shown, origin));
  });
}

function expanded([name = "", ...args]: string[], { values, commands }: Shorthands): string[] {
  const body = commands.get(name);
  const start = (body && commandsIn(body)[0]?.words) || [name];
  return [...start, ...args].flatMap((word) => {
    const filled = word.replace(VARIABLE, (variable) => values.get(variable.replace(/\W/g, "")) ?? ANY_INPUT);
    return /^\$\{?\w+(\[@\])?\}?$/.test(word) ? filled.split(" ") : filled;
  });
}

/** What `ssh` is told to run is the step, however it is quoted. */
function carriedOut(words: string[]): string[][] {
  if (words[0] !== "ssh") return [words];
  const host = words.findIndex((word, n) => n > 0 && !word.startsWith("-") && !SSH_VALUE.test(words[n - 1] ?? ""));
  const remote = commandsIn(words.slice(host + 1).join(" ")).map((command) => command.words);
  return host > 0 && remote.length > 0 ? remote : [words];
}

function commandsIn(text: string) {
  try {
    return nodesOfType(parseShell({ text }), "Command").map(({ name, args, pos, end }) => ({
      words: [name, ...args].flatMap((word) =>
        word && "value" in word && typeof word.value === "string" ? word.value : [],
      ),
      pos,
      end,
    }));
  } catch {
    // Brackets nested too deeply to be a command that anyone would type.
    return [];
  }
}

export function stepsOfCommand(words: string[], quote: Quote, origin: Origin): ReadStep[] {
  const local = /^[.\w/-]*\/([\w.-]+)$/.exec(words[0] ?? "")?.[1];
  const written = programOf(words) ?? local;
  const program = written?.replace(/^(python|pip)[\d.]+$/, "$1");
  if (!written || !program || PLUMBING.test(program) || /^[A-Z]/.test(program)) return [];
  const aliases = ALIASES.find(([programs]) => programs.test(program))?.[1] ?? {};
  const args = words
    .slice(words.findIndex((word) => word.endsWith(written)) + 1)
    .map((word) =>
      word.replace(/^[\w-]+(?=[/=]|$)/, (start) => (Object.hasOwn(aliases, start) ? `${aliases[start]}` : start)),
    )
    .map((word) =>
      word
        .replace(/(?<=^|=)\d\w*$/, inSeconds)
        .replace(/^[A-Z]+(_[A-Z]+)*_(ID|NAME|URL|HERE)$/, ANY_INPUT)
        .replace(/^0(?=[0-7]{3}$)/, "")
        .replace(/^(?:\.\/)?([\w.-]+)\/?$/, "$1"),
    );
  if (args.length === 0 || (INTERPRETER.test(program) && /^-[ce]?$/.test(args[0] ?? ""))) return [];
  const effect = (program === "curl" && requestOf(args)) || {
    type: "command" as const,
    argv: [program, ...args],
    stdin: "",
  };
  return stepsOfEffect(effect).map((step) => ({ step, quote, act: actOf(step), ...origin }));
}

function requestOf(args: string[]): Effect | undefined {
  const { values } = parseArgs({ args, options: CURL_OPTIONS, strict: false });
  const address =
    args.find((word) => /^https?:\/\//.test(word)) ?? args.find((word) => word.startsWith(`${ANY_INPUT}/`));
  const url = address?.replace(/^(?:https?:\/\/)?[^/]*/, (start) =>
    start.replace(/^◊/, "https://◊").replace(/:◊$/, "").replaceAll(ANY_INPUT, "any"),
  );
  if (!url || !URL.canParse(url)) return undefined;
  const body = String(values.data ?? values["data-raw"] ?? values["data-binary"] ?? values.json ?? "");
  const method = String(values.request ?? (body ? "POST" : "GET")).toUpperCase();
  return { type: "request", method, url, headers: {}, body: body.replace(/(?<=: ?)◊/g, '"◊"') };
}

/** The program and its verbs, or the method, host and path. */
function actOf({ program, words, request }: Step): string {
  const operands = words.filter(({ flag, text }) => !flag && /^[a-z][a-z_:.-]*$/i.test(text)).map(({ text }) => text);
  const statement = words.find(({ flag }) => flag === "statement")?.text.split(" ")[0];
  return [program, ...(statement ? [statement] : request ? operands.slice(-2) : operands.slice(0, 2))].join(" ");
}
