import { type Command, parse, type Word } from "unbash";
import { wordsOf } from "../../analysis/arguments/names.js";
import { nodesOfType } from "../../syntax/shell-tree.js";
import { hintOfNoun } from "../slots/vocabulary.js";

/** One word of a documented command, without its quotes and brackets. */
export interface UsageWord {
  text: string;
  quoted: boolean;
  /** The pair of square brackets that it stands in, counted from 1. 0 outside any. */
  group: number;
  /** Followed by "...". */
  variadic: boolean;
  /** Set where more than its spelling tells what it is. */
  meant?: "literal" | "placeholder";
}

export interface UsageCommand {
  words: UsageWord[];
  env: [name: string, value: string][];
  /** What is piped or redirected into it: text, or a file's name. Empty text when it is another program's output. */
  stdin?: { text: string } | { file: string; content?: string };
}

// Usage notation is not shell. Its punctuation is swapped for Unicode noncharacters while the shell parser runs.
const NOTATION = `<>|() '"&;#`;
const hide = (text: string, characters = NOTATION) =>
  text.replace(/./g, (one) => (characters.includes(one) ? String.fromCharCode(0xfdd0 + NOTATION.indexOf(one)) : one));
const reveal = (text: string) => text.replace(/[\ufdd0-\ufdda]/g, (one) => NOTATION.charAt(one.charCodeAt(0) - 0xfdd0));

/** `<name>` or `<two words>`, but not `<in >out`, `<<EOF` or `<(list)`. */
export const ANGLE_PLACEHOLDER = /(?<!<)<(?![\s(<&/!])[^<>\n]{0,60}[^\s<>=-]>/g;

function hideNotation(line: string): string {
  return line
    .replace(ANGLE_PLACEHOLDER, (placeholder) => hide(placeholder))
    .replace(/\{\{ [\w .-]{1,60} \}\}/g, (placeholder) => hide(placeholder))
    .replace(/(?<=\s)\[[^[\]\n]{1,200}\]|(?<=\s)\{[\w\s|,-]{1,200}\}/g, (group) => hide(group, "|()"))
    .replace(/"[^"]*"|'[^']*'|(?<=\s)\((-[^()\n]{1,200})\)/g, (quoted, flags) =>
      flags ? `[${hide(flags, "|")}]` : quoted,
    )
    .replace(/(?<=\s)[\w.-]+(\|[\w.-]+)+(?=\s|$)/g, (choices) => hide(choices));
}

/** The commands of a usage line or an example. Undefined when the text is cut short, as inside quotes. */
export function readUsageLine(line: string): UsageCommand[] | undefined {
  const script = parse(hideNotation(line));
  if (script.errors?.some(({ message }) => /unterminated|unclosed/i.test(message))) return undefined;
  if (nodesOfType(script, "HereDoc").some((document) => !document.closing)) return undefined;
  const feeders = new Map<unknown, unknown>();
  for (const { commands } of nodesOfType(script, "Pipeline")) {
    for (const [index, command] of commands.entries()) if (index > 0) feeders.set(command, commands[index - 1]);
  }
  const commands = nodesOfType(script, "Command");
  return commands.map((command) => ({
    words: groupWords(plainWords(command)),
    env: [...command.prefix, ...(command.name?.value === "export" ? command.args : [])].flatMap((part) =>
      part.type === "Assignment" && part.value.type === "Word"
        ? [[part.name, reveal(part.value.value)] as [string, string]]
        : [],
    ),
    stdin: feeders.has(command) ? outputOf(commands.find((one) => one === feeders.get(command))) : inputOf(command),
  }));
}

function plainWords(command: Command): Pick<Word, "text" | "value">[] {
  const args = command.args.map((arg) => (arg.type === "Word" ? arg : { text: arg.text, value: arg.text }));
  return command.name ? [command.name, ...args] : [];
}

function inputOf(command: Command): UsageCommand["stdin"] {
  for (const redirect of command.redirects) {
    if (redirect.type === "HereDoc") return { text: reveal(redirect.body.text) };
    if (redirect.operator === "<<<") return { text: reveal(redirect.target?.value ?? "") };
    if (redirect.operator === "<") return { file: reveal(redirect.target?.value ?? "") };
  }
  return undefined;
}

function outputOf(command: Command | undefined): UsageCommand["stdin"] {
  const [name, ...args] = command ? plainWords(command).map((word) => reveal(word.value)) : [];
  const last = args.at(-1) ?? "";
  if (name === "echo" || name === "printf") return { text: printedBy(name, args).replace(/\n$/, "") };
  return (command && inputOf(command)) ?? (name === "cat" && last ? { file: last } : { text: "" });
}

export function printedBy(name: "echo" | "printf", args: string[]): string {
  const unescaped = (text: string) => text.replaceAll("\\n", "\n").replaceAll("\\t", "\t");
  const [first = "", ...rest] = args;
  if (name === "echo") {
    if (!/^-[neE]+$/.test(first)) return args.join(" ");
    return first.includes("e") ? unescaped(rest.join(" ")) : rest.join(" ");
  }
  // printf uses its format again until the values run out.
  let printed = "";
  do printed += unescaped(first).replace(/%[sdb%]/g, (gap) => (gap === "%%" ? "%" : (rest.shift() ?? "")));
  while (rest.length > 0 && /%[sdb]/.test(first.replaceAll("%%", "")));
  return printed;
}

function groupWords(words: Pick<Word, "text" | "value">[]): UsageWord[] {
  const grouped: UsageWord[] = [];
  let depth = 0;
  let groups = 0;
  for (const word of words) {
    const quoted = /^\[*["']/.test(word.text);
    let text = reveal(word.value);
    const bare = word.text.replace(/(\.{3}|…)$/, "");
    const opens = /^\[*/.exec(bare)?.[0].length ?? 0;
    const closes = Math.min(/\]*$/.exec(bare)?.[0].length ?? 0, depth + opens);
    const isBar = text === "|" && !quoted;
    if (opens > 0 || isBar) groups++;
    depth += opens;
    const variadic = !/["']\]*$/.test(word.text) && /(\.{3}|…)\]*$/.test(text);
    if (!quoted || opens + closes > 0) {
      text = text.slice(opens).replace(new RegExp(`(\\.{3}|…)?\\]{0,${closes}}(\\.{3}|…)?$`), "");
    }
    const previous = grouped.at(-1);
    // In single quotes a dollar sign is only itself.
    const meant = /^'.+\$|^'\$\W/.test(word.text) ? { meant: "literal" as const } : {};
    if (quoted || (text && text !== "|"))
      grouped.push({ text, quoted, group: depth > 0 ? groups : 0, variadic, ...meant });
    else if (previous && variadic) previous.variadic = true;
    depth -= closes;
  }
  return grouped;
}

export const isFlag = (word: Pick<UsageWord, "text">) => /^--?[A-Za-z][\w.-]*(=|\||$)/.test(word.text);

const NAMES_ITSELF =
  /^((some|my|the|search) )?(url|link|text|query|question|prompt|message|title|content|description|keywords?|topic|expression|file|path|(搜索)?关键词|(你的)?问题|内容|标题|文本)$/i;

/** The name in a word that stands for a value. Undefined for a literal. */
export function placeholderName({
  text,
  group,
  quoted,
  meant,
}: Pick<UsageWord, "text"> & Partial<UsageWord>): string | undefined {
  if (meant) return meant === "placeholder" ? text : undefined;
  // Brackets, numbers and Morse code name nothing, and a document of several lines is no name.
  if (text.trim().includes("\n") || (quoted && !/\p{L}|^\$|^(\.{3}|…)$/u.test(text))) return undefined;
  if (/^(?!\{\{ ?\w)\s*[[{]\s*["{[]/.test(text)) return undefined;
  const whole = /^(?:<([^<>]+)>|\{\{?\s*([^{}]+?)\s*\}?\}|\$\{?(\w+)[^\s/]*|\[([^[\]]+)\])$/.exec(text);
  if (whole) return whole.slice(1).find(Boolean);
  // A sentence works as typed, gaps and all, unless the shell would fill them.
  if (quoted && /\p{L}[,:]? /u.test(text.replace(/<[^<>]*>/g, "")) && /[<{]/.test(text) && !text.includes("$"))
    return undefined;
  if (/<[^<>/]+>(?!.*<\/)|\$[{(A-Za-z]|\{\w+\}/.test(text))
    return text.replace(/^\w+:\/\/.*/, "url").replace(/[<>${}]/g, "");
  if (/^(\.{3}|…|x{3,})$/i.test(text)) return "";
  if (/^\S+\.{3}\w*$/.test(text) && !text.includes("/")) return "";
  if (/^your[-_ ]|[-_ ]here$/i.test(text) && !text.includes("@")) return text.replace(/^your.|.here$/gi, "");
  if (
    /^(?!(.*\d[A-Z]){2})[A-Z][A-Z\d_-]*$/.test(text) &&
    (text.includes("_") || wordsOf(text).some(hintOfNoun) || group)
  )
    return text;
  if (/^(FIRST|SECOND|THIRD|START|END|FROM|TO|VALUE|TYPE|MODE|FORMAT|COMMAND|ARGS?|OPTIONS?|[A-Z])$/.test(text))
    return text;
  if (/^@\S+\.\w+$/.test(text)) return "";
  if (NAMES_ITSELF.test(text)) return text;
  // In brackets, or made of nouns such as "target_url", a word names its value.
  const isNoun =
    /^[a-z]+(_[a-z]+)+$/.test(text) &&
    hintOfNoun(wordsOf(text).at(-1) ?? "") &&
    /_(url|id|path|file|dir|name|text)$/.test(text);
  return isNoun || (group && !quoted && /^\p{L}[\p{L}\d_-]*$/u.test(text)) ? text : undefined;
}
