import path from "node:path";
import { choicesIn } from "../analysis/arguments/names.js";
import { type Parameter, parameterAt } from "../analysis/arguments/signature.js";
import { parametersOfCall } from "./instructions/call-parameters.js";
import { readUsageLine, type UsageWord } from "./instructions/usage-line.js";
import { FUNCTION_WORD } from "./slots/vocabulary.js";

/** What a help text or a refusal lists. */
export interface Help {
  /** The arguments of each usage line and example, without the program. */
  usages: UsageWord[][];
  /** Each listed subcommand, followed by the arguments shown beside it. */
  commands: UsageWord[][];
  options: Parameter[];
  /** The values that each sentence quotes as examples. */
  quoted: UsageWord[][];
}

const MAX_LINES = 400;
const USAGE = /^\W*(?:error\W+)?(?:usage|用法|使用方法|使用方式|使用|examples?|示例)\s*[:：]\s*(.*)$/i;
const COMMANDS =
  /^\W*(?:(?:available|valid|supported|sub|可用|支持的|子)\s?)?(?:commands?|actions?|operations?|命令|操作)(?:列表| are)?\s*(?:[:：]\s*(.*)|\W*)$/i;
const INLINE_CHOICES =
  /(?:choose from|(?:available|valid|supported)(?: (?:sub)?commands| actions)?|(?:commands?|actions?) must be(?: one of)?|可用命令|支持的命令)\s*[:：]?\s*((?:['"`]?[a-z][\w:-]*['"`]?(?:\s*[,，、|]\s*(?:or )?| or ))+['"`]?[a-z][\w:-]*)/i;
const SHOWS_FORM = /\b(in the form(at)?|e\.g\.|such as|for example|like)[:,]? ["']/i;
const HEADING = /^\W*[\p{L} ]{2,30}[:：]\s*$|^╭/u;

export function readHelp(text: string, script: string): Help {
  const { name, base } = path.posix.parse(script);
  const isProgram = (word: string) => [name, base].includes(path.posix.basename(word));
  const help: Help = { usages: [], commands: [], options: [], quoted: [] };
  const lines = text
    // biome-ignore lint/suspicious/noControlCharactersInRegex: colour codes start with ESC
    .replace(/\x1b\[[\d;]*m/g, "")
    .split("\n", MAX_LINES)
    .map((line) =>
      line
        .slice(0, 600)
        .replace(/\\+$/, "")
        .replace(/^[│|] ?\*?|\s*│$/g, " ")
        .trimEnd(),
    );
  let section: "usage" | "commands" | "other" = "other";
  for (let index = 0; index < lines.length; index++) {
    let line = lines[index] ?? "";
    const usage = USAGE.exec(line);
    const commands = COMMANDS.exec(line);
    if (usage) {
      section = "usage";
      line = usage[1] ?? "";
      // argparse wraps a long usage line under its own start.
      while (/^\s{7,}([[{(-]|\.{3}|\w+( \w+)*$)/.test(lines[index + 1] ?? "") && /\[-h\]/.test(line))
        line += ` ${lines[++index]?.trim()}`;
    } else if (commands) section = "commands";
    else if (HEADING.test(line)) section = "other";

    if ((usage || SHOWS_FORM.test(line)) && isSentence(line, isProgram)) {
      const quoted = Array.from(line.matchAll(/(?<![\w"'])(["'])(.+?)\1(?!\w)/g), ([, , text = ""]) => text);
      if (quoted.length > 0)
        help.quoted.push(quoted.map((text) => ({ text, quoted: true, group: 0, variadic: false })));
      if (usage) continue;
    }

    const listed = commands?.[1] ?? (/command|action|命令/i.test(line) ? INLINE_CHOICES.exec(line)?.[1] : undefined);
    const [shown = "", ...remarks] = line
      .trim()
      .replace(/^[$*•-] /, "")
      .split(/\s{2,}|\s+[-–—#:]\s+|\t|[:：]\s/);
    if (listed) {
      help.commands.push(
        ...listed
          .split(/\s*[,，、|]\s*(?:or )?| or /)
          .map(wordsIn)
          .filter(startsWithCommand),
      );
    } else if (/^--?[A-Za-z]/.test(shown) && !usage)
      help.options.push(...optionIn(shown, remarks, lines[index + 1] ?? ""));
    else if (shown && !commands) {
      const words = withoutRemark(wordsIn(shown));
      const program = words.slice(0, 4).findIndex((word) => isProgram(word.text));
      const isCalled = program === 0 || /^(python|node|bash|sh|uv|npx|bun|tsx)/.test(shown);
      if (program >= 0 && isCalled && (section !== "other" || words.length > program + 1))
        help.usages.push(words.slice(program + 1));
      else if (usage && /^usage|^用法/i.test(usage[0].trim()) && words.length > 0)
        help.usages.push(words.slice(/^[<[-]/.test(shown) ? 0 : 1));
      else if (section === "commands" && startsWithCommand(words) && (/^\s/.test(line) || remarks.length > 0)) {
        if (words.slice(1).every((word) => word.group > 0 || !/^[a-z]+$/.test(word.text)) || words.length < 3)
          help.commands.push(words);
      }
    }
  }
  return help;
}

/** Whether a line asks in words, as "please give a list" does, and shows no call or option. */
function isSentence(line: string, isProgram: (word: string) => boolean): boolean {
  const words = line
    .replace(/"[^"]*"/g, "")
    .trim()
    .split(/\s+/);
  const isNotation = words.slice(0, 4).some((word) => /^[<[{-]/.test(word) || isProgram(word));
  return !isNotation && words.some((word) => FUNCTION_WORD.test(word) || /^please$/i.test(word));
}

/** A call may run on into a remark: "--page N, from 1 to 99". */
function withoutRemark(words: UsageWord[]): UsageWord[] {
  const last = words.findIndex(
    ({ text, quoted }, n) => !quoted && text.endsWith(",") && FUNCTION_WORD.test(words[n + 1]?.text ?? ""),
  );
  const word = words[last];
  return word ? [...words.slice(0, last), { ...word, text: word.text.slice(0, -1) }] : words;
}

const wordsIn = (text: string) =>
  readUsageLine(
    `x ${text.replace(/^(['"`])([\w:-]+)\1?/, "$2").replace(/^([\w-]+)(, ?|\|)[\w-]+/, "$1")}`,
  )?.[0]?.words.slice(1) ?? [];
const startsWithCommand = (words: UsageWord[]) => /^[a-z][\w:-]*$/.test(words[0]?.text ?? "");

function optionIn(shown: string, remarks: string[], nextLine: string): Parameter[] {
  // Typer sets the spellings and the type in columns of their own.
  const columns = remarks.findIndex(
    (remark) => !/^(-\S+|[A-Z]+|[<[]\S+[>\]])$/.test(remark) || /^\[(required|string|number|boolean)/.test(remark),
  );
  const head = [shown, ...remarks.slice(0, columns < 0 ? undefined : columns)].join(" ");
  const wrapped = /^\s{12,}[^\s-]/.test(nextLine) ? nextLine.trim() : "";
  const help = columns >= 0 ? remarks.slice(columns).join(" ") : wrapped;
  const spellings = Array.from(head.matchAll(/(?<=^|[\s,|/])--?[A-Za-z][\w-]*/g), ([flag]) => flag);
  const flag = spellings.find((spelling) => spelling.length > 2) ?? spellings[0] ?? "";
  const metavar = /[\s=](\{[^{}]+\}|<[^<>]+>|\[[^[\]]+\]|[A-Z][A-Z\d_]*|[a-z]+(?:\|[a-z]+)+)(?=[\s,.]|$)/.exec(
    head,
  )?.[1];
  if (/^--(help|version)$/.test(flag) || flag === "-h") return [];
  const listed = /\[choices: ([^\]]+)\]|\(choices: ([^)]+?)(?:, default.*)?\)/.exec(help);
  const typed = /\[(string|number|array)\]/.exec(help)?.[1];
  const [valued] = parametersOfCall(
    { words: wordsIn(`${flag} <${metavar?.replace(/^[<[]|[>\]]$/g, "") ?? typed ?? ""}>`), env: [] },
    [],
  );
  return [
    parameterAt(
      { at: "flag", flag },
      {
        spellings,
        help,
        names: metavar || typed ? (valued?.names ?? []) : [],
        takesValue: !!(metavar ?? typed ?? listed),
        joined: (head.includes(`${flag}=`) && !!metavar) || undefined,
        required: /[[(]required[\])]|必填|必需/i.test(help),
        choices: (listed?.[1] ?? listed?.[2])?.match(/[\w.-]+/g) ?? choicesIn(metavar?.replace(/^\[|\]$/g, "") ?? ""),
        default: /(?:default|默认)[:：]?\s*["']?([^\s"')\],]+)/i.exec(help)?.[1],
      },
    ),
  ];
}
