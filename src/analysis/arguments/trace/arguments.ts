import { isCommandName, wordsOf } from "../names.js";
import { isSameInput } from "../signature.js";
import type { Command } from "./command.js";
import { type Findings, inputAt } from "./findings.js";
import type { Tracer } from "./tracer.js";
import {
  type Arguments,
  elementOf,
  type Input,
  type Invocation,
  MAX_ITEMS,
  numberOf,
  type Test,
  textOf,
  type Value,
} from "./values.js";

// How scripts read their arguments by hand.

const FLAG = /^--?[A-Za-z][\w-]*$/;
const SUBCOMMAND = /^[a-z][\w:-]{0,40}$/;

export function argumentAt(found: Findings, list: Arguments, key: Value): Value {
  const index = numberOf(key);
  if (textOf(key) === "length") return { is: "count" };
  if (key?.is === "cursor" && key.flag)
    return key.ahead > 0 ? found.flag(key.flag.key.spellings, { takesValue: true }) : undefined;
  if (index === undefined)
    return textOf(key)
      ? undefined
      : { is: "word", from: Math.max(list.from, 0), ahead: key?.is === "cursor" ? key.ahead : 0 };
  if (list.ahead !== undefined) return { is: "word", from: list.from, ahead: list.ahead + index };
  const { flag } = found.context;
  // `if $1 is --file, then $2`: the value of a flag that must come first.
  if (flag && flag !== "any" && flag.key.position !== undefined) {
    return list.from + index === flag.key.position + 1
      ? found.flag(flag.key.spellings, { takesValue: true })
      : undefined;
  }
  return index >= 0 && list.from + index >= 0 ? found.positional(list.from + index) : undefined;
}

export function argumentsAfter(list: Arguments, count: number): Arguments {
  return list.ahead === undefined ? { ...list, from: list.from + count } : { ...list, ahead: list.ahead + count };
}

/** What `subject` being one of `words` tells: a flag at hand, a subcommand, or a choice. */
export function compare(found: Findings, subject: Value, words: string[]): Test | undefined {
  if (subject?.is === "word") {
    const flags = words.map((word) => {
      if (subject.letter) return `-${word}`;
      return subject.cut ? word.replace(/^(?=\w)/, "--") : word;
    });
    const spellings = flags.filter((flag) => FLAG.test(flag));
    if (subject.ahead > 0) return undefined;
    if (spellings.length > 0) return flagTest(found, spellings);
    return found.context.flag || !words.some((word) => SUBCOMMAND.test(word))
      ? undefined
      : compare(found, found.positional(subject.from), words);
  }
  if (subject?.is !== "input" || subject.form) return undefined;
  const { key } = subject;
  const spellings = words.filter((word) => FLAG.test(word));
  const names = words.filter((word) => SUBCOMMAND.test(word) && !/^(help|true|false|yes|no|null|none)$/.test(word));
  if (spellings.length > 0 && names.length === 0 && key.position !== undefined && !key.declared) {
    found.note(subject, { isFlagSpot: true });
    const { flag } = flagTest(found, spellings);
    return { is: "test", flag: { ...flag, key: { ...flag.key, position: key.position } } };
  }
  if (words.length === 1 && words[0] === "") return { is: "test", missing: [subject] };
  if (names.length === 0 || key.place.at === "env") return undefined;
  const command = choosing(found, subject);
  if (command)
    return {
      is: "test",
      command:
        command.children.find((child) => child.declared && child.names.includes(names[0] ?? "")) ??
        command.child(names),
    };
  for (const parameter of found.parametersOf(subject))
    parameter.compared = [...new Set([...(parameter.compared ?? []), ...names])].slice(0, MAX_ITEMS);
  return undefined;
}

/** The command whose subcommand the input picks. */
function choosing(found: Findings, { key }: Input): Command | undefined {
  const { command } = found.context;
  const known =
    [...command.ancestry, ...command.descendants].find(({ chooser }) => chooser === key) ??
    command.ancestry.find(({ chooser }) => chooser && isSameInput(chooser, key));
  if (known || command.chooser) return known;
  const isNext = key.position === command.start && (!key.declared || !!key.choices || key.names.some(isCommandName));
  if (!isNext && !(key.place.at === "flag" && key.spellings.some(isCommandName) && key.takesValue !== false))
    return undefined;
  command.chooser = key;
  return command;
}

function flagTest(found: Findings, spellings: string[], known = {}): { is: "test"; flag: Input } {
  // Several long flags in one branch are different flags that are handled alike.
  const long = spellings.filter((spelling) => spelling.length > 2);
  for (const other of long.slice(1)) found.flag([other]);
  const flag = found.flag(
    spellings.filter((spelling) => !long.slice(1).includes(spelling)),
    { isTested: true, ...known },
  );
  return { is: "test", flag };
}

export function hasArgument(found: Findings, wanted: Value): Test | undefined {
  const word = textOf(wanted) ?? "";
  return FLAG.test(word) ? flagTest(found, [word]) : undefined;
}

/** A key of options that a hand-written loop or a permissive library gathered. */
export function gatheredOption(tracer: Tracer, key: string): Value {
  if (!/^-{0,2}[A-Za-z][\w-]*$/.test(key) || /^(length|has|get|hasOwnProperty|items|keys)$/.test(key)) return undefined;
  const dashed = `--${wordsOf(key).join("-")}`;
  const dashes = key.length === 1 ? "-" : "--";
  const plain = key.startsWith("-") ? key : dashes + key;
  return tracer.found.flag([tracer.library.mentions(dashed) ? dashed : plain]);
}

/** A declared option by the name that the code reads it under. */
export function declaredOption(found: Findings, parser: Command, key: string): Value {
  const current = found.context.command;
  const inScope = (current.ancestry.includes(parser) ? current : parser).ancestry.flatMap(
    (command) => command.byVariable.get(key) ?? [],
  );
  if (inScope[0]) return inputAt(inScope[0]);
  const owners = parser.descendants.flatMap((command) => command.byVariable.get(key) ?? []);
  return owners[0] && { ...inputAt(owners[0]), owners };
}

/** Methods of the argument list, and of one word of it. */
export function argumentMethod(tracer: Tracer, { receiver, method, args }: Invocation): Value {
  const { found } = tracer;
  const [first] = args;
  if (receiver?.is === "word") return wordMethod(found, receiver, method, textOf(first) ?? "");
  if (receiver?.is !== "arguments") return undefined;
  switch (method) {
    case "slice":
      return first?.is === "cursor"
        ? argumentAt(found, receiver, first)
        : argumentsAfter(receiver, numberOf(first) ?? 0);
    case "includes":
      return hasArgument(found, first);
    case "indexOf":
    case "index": {
      const flag = hasArgument(found, first)?.flag;
      return typeof flag === "object" ? { is: "cursor", ahead: 0, flag } : undefined;
    }
    case "join":
      return joinArguments(found, receiver);
    case "find":
    case "filter":
    case "map":
    case "forEach": {
      const word = elementOf(receiver);
      const seen = tracer.looping(() => tracer.apply(first, [word, { is: "cursor", ahead: 0 }, receiver]));
      const flag = seen?.is === "test" && typeof seen.flag === "object" ? seen.flag : undefined;
      if (method === "find") return flag ?? found.positional(Math.max(receiver.from, 0));
      return flag ? undefined : receiver;
    }
    default:
      return undefined;
  }
}

function wordMethod(found: Findings, word: Extract<Value, { is: "word" }>, method: string, prefix: string): Value {
  if (/^(slice|substring|substr|split|replace|lstrip|partition|removeprefix|match|join)$/.test(method))
    return { ...word, cut: true };
  if (/^(trim|strip|lower|toLowerCase)$/.test(method)) return word;
  if (!/^starts[wW]ith$/.test(method) || word.ahead !== 0) return undefined;
  const flag = prefix.replace(/=$/, "");
  if (!FLAG.test(flag)) return prefix.startsWith("-") ? { is: "test", flag: "any" } : undefined;
  if (flag === prefix) return flagTest(found, [flag]);
  const isAlsoApart = found.context.command.parameters.some((one) => one.spellings.includes(flag) && one.takesValue);
  return flagTest(found, [flag], { takesValue: true, joined: isAlsoApart ? undefined : true });
}

export function joinArguments(found: Findings, list: Arguments): Value {
  if (list.ahead !== undefined || list.from < 0) return undefined;
  const input = found.rest(list.from);
  found.note(input, { isSentence: true });
  return input;
}
