import type { Hint } from "../hint.js";
import { type Parameter, parameterAt } from "../signature.js";
import { Command } from "../trace/command.js";
import type { Tracer } from "../trace/tracer.js";
import {
  type Invocation,
  isTrue,
  itemsOf,
  type Named,
  numberOf,
  sketchOf,
  textOf,
  textsOf,
  typedOf,
  UNNAMED,
  type Value,
} from "../trace/values.js";

type Parser = Extract<Value, { is: "parser" }>;

export function argparseMethod(tracer: Tracer, parser: Parser, { method, args, named }: Invocation): Value {
  const { command } = parser;
  switch (method) {
    case "add_argument":
      addArgument(parser, textsOf(args), named);
      return undefined;
    case "add_argument_group":
      return parser;
    case "add_mutually_exclusive_group":
      return { ...parser, exclusive: isTrue(named.get("required")) };
    case "add_subparsers":
      command.chooser = parameterAt({ at: "positional" }, { names: ["command"], declared: true });
      command.byVariable.set(textOf(named.get("dest")) ?? "", command.chooser);
      return parser;
    case "add_parser": {
      const names = textsOf([args[0], ...itemsOf(named.get("aliases"))]);
      const child = textOf(args[0]) ? command.child(names) : new Command();
      child.declared = true;
      inherit(child, named);
      return { ...parser, command: child };
    }
    case "set_defaults":
      for (const handler of named.values()) {
        if (handler?.is === "function")
          command.handlers.push(() =>
            tracer.apply(
              handler,
              handler.node.params.map(() => ({ is: "options", command })),
            ),
          );
      }
      return undefined;
    case "parse_args":
      return runParser(tracer, command);
    case "parse_known_args":
      return { is: "list", items: [runParser(tracer, command)] };
    default:
      return undefined;
  }
}

export function newParser(tracer: Tracer, library: Parser["library"], named = UNNAMED): Parser {
  const command = new Command();
  command.declared = true;
  inherit(command, named);
  tracer.found.parsers.add(command);
  return { is: "parser", library, command };
}

/** Makes what a parser declares the inputs of the command being traced, and follows each handler. */
export function runParser({ found }: Tracer, parser: Command): Value {
  const { command } = found.context;
  if (found.parsers.delete(parser)) {
    found.parser = "standard";
    found.acts = true;
    command.adopt(parser);
    for (const handler of parser.handlers) handler();
    for (const child of command.descendants) {
      for (const handler of child.handlers.splice(0)) found.within({ command: child, conditions: 0 }, handler);
    }
  }
  return { is: "options", command };
}

function inherit(command: Command, named: Named): void {
  for (const parent of itemsOf(named.get("parents"))) {
    if (parent?.is === "parser")
      for (const [variable, parameter] of parent.command.byVariable)
        command.declare(structuredClone(parameter), variable);
  }
}

function addArgument({ command, exclusive }: Parser, spelled: string[], named: Named): void {
  const [first] = spelled;
  if (!first) return;
  const action = named.get("action");
  const nargs = typedOf(named.get("nargs")) ?? (named.get("nargs") ? "*" : "");
  const parameter = declaredParameter(spelled, named);
  const variable =
    textOf(named.get("dest")) ??
    (parameter.place.at === "flag" ? parameter.place.flag : first).replace(/^-+/, "").replaceAll("-", "_");
  const isSwitch =
    /^(store_(true|false|const)|count|version|help)$/.test(textOf(action) ?? "") || action?.is === "global";
  Object.assign(parameter, {
    names: textsOf([named.get("metavar")]).concat(variable),
    takesValue: !isSwitch,
    required: parameter.place.at === "flag" ? isTrue(named.get("required")) : !/[?*]/.test(nargs),
    variadic: /[+*]/.test(nargs) || (numberOf(named.get("nargs")) ?? 1) > 1 || undefined,
    repeated: textOf(action) === "append" || undefined,
  });
  command.declare(parameter, variable);
  if (exclusive) command.alternatives.push(parameter);
}

/** What argparse, click and typer all say in the same words. */
export function declaredParameter(spelled: string[], named: Named): Parameter {
  const spellings = spelled.flatMap((word) => (word.startsWith("-") ? [word.split("/")[0] ?? ""] : []));
  const flag = spellings.find((spelling) => spelling.length > 2) ?? spellings[0];
  const fallback = named.get("default");
  const choices = textsOf(itemsOf(named.get("choices")));
  return parameterAt(flag ? { at: "flag", flag } : { at: "positional" }, {
    spellings,
    help: sketchOf(named.get("help"), "").slice(0, 200),
    hints: hintsOfType(named.get("type")),
    choices: choices.length > 0 ? choices : undefined,
    default: typedOf(fallback) || undefined,
    hasFallback: (named.has("default") && fallback?.is !== "literal") || undefined,
  });
}

const TYPES: [RegExp, Hint][] = [
  [/(^|\.)(int|INT|IntRange)$/, { role: "value", kinds: ["count"] }],
  [/(^|\.)(float|FLOAT|FloatRange)$/, { role: "value", kinds: ["number"] }],
  [/\.(Path|File|FileType)$/, { role: "either" }],
  [/\.(DateTime|datetime)$/, { role: "value", kinds: ["date"] }],
];

export function hintsOfType(type: Value): Hint[] {
  return TYPES.flatMap(([pattern, hint]) => (type?.is === "global" && pattern.test(type.path) ? [hint] : []));
}
