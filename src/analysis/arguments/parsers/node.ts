import { choicesIn } from "../names.js";
import { type Parameter, parameterAt } from "../signature.js";
import type { Command } from "../trace/command.js";
import type { Tracer } from "../trace/tracer.js";
import {
  fieldsOf,
  type Invocation,
  isTrue,
  itemsOf,
  type Named,
  sketchOf,
  textOf,
  textsOf,
  typedOf,
  type Value,
} from "../trace/values.js";
import { declaredParameter, newParser, runParser } from "./argparse.js";
import { addCommand } from "./click.js";

// Commander (and cac, which speaks the same way), yargs and Node's own parseArgs.

type Parser = Extract<Value, { is: "parser" }>;

const camelCase = (flag: string) =>
  flag.replace(/^-+(no-)?/, "").replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());

export function commanderMethod(tracer: Tracer, parser: Parser, { method, args }: Invocation): Value {
  const { command } = parser;
  const [first, second, third, fourth] = args;
  switch (method) {
    case "command":
      return { ...parser, command: subcommand(command, textOf(first) ?? "") };
    case "addCommand":
      if (first?.is === "parser") addCommand(tracer, command, first.command);
      return parser;
    case "argument":
    case "arguments":
      declarePositionals(command, textOf(first) ?? "", sketchOf(second, ""), typedOf(third));
      return parser;
    case "option":
    case "requiredOption": {
      const spec = textOf(first) ?? "";
      const fallback = fieldsOf(third).get("default") ?? (third?.is === "literal" ? third : fourth);
      const parameter = declaredParameter(
        spec.split(/[\s,|]+/),
        new Map([
          ["help", second],
          ["default", fallback],
        ]),
      );
      const metavar = /[<[](.*?)(\.{3})?[>\]]/.exec(spec);
      if (parameter.place.at !== "flag") return parser;
      command.declare(parameter, camelCase(parameter.place.flag));
      Object.assign(parameter, {
        names: metavar?.[1] ? [metavar[1]] : [],
        takesValue: !!metavar,
        choices: choicesIn(metavar?.[1] ?? ""),
        required: method === "requiredOption" && !parameter.default,
        hasFallback: undefined,
      });
      command.handlers.push(() => tracer.apply(third, [{ is: "input", key: parameter }]));
      return parser;
    }
    case "action":
      command.handlers.push(() => {
        const owner = tracer.found.context.command;
        const positionals = owner.parameters.filter((one) => one.declared && one.place.at === "positional");
        tracer.apply(first, [
          ...positionals.map((key): Value => ({ is: "input", key })),
          { is: "options", command: owner },
        ]);
      });
      return parser;
    case "parse":
    case "parseAsync":
      runParser(tracer, command);
      return parser;
    case "opts":
      return { is: "options", command: tracer.found.root };
    default:
      return parser;
  }
}

export function yargsMethod(tracer: Tracer, parser: Parser, { method, args }: Invocation): Value {
  const { command } = parser;
  const [first, second] = args;
  if (method === "option" && textOf(first)) declareOption(command, textOf(first) ?? "", fieldsOf(second));
  else if (method === "options" || method === "option")
    for (const [name, spec] of fieldsOf(first)) declareOption(command, name, fieldsOf(spec));
  else if (method === "parse" || method === "parseSync" || method === "parseAsync") return runParser(tracer, command);
  else if (method === "command") {
    const fields = fieldsOf(first);
    const [spec, , builder, handler] =
      fields.size > 0 ? ["command", "", "builder", "handler"].map((key) => fields.get(key)) : args;
    const child = subcommand(command, textOf(spec) ?? textOf(itemsOf(spec)[0]) ?? "");
    tracer.apply(builder, [{ ...parser, command: child }]);
    for (const [name, option] of fieldsOf(builder)) declareOption(child, name, fieldsOf(option));
    child.handlers.push(() => tracer.apply(handler, [{ is: "options", command: tracer.found.context.command }]));
  }
  return parser;
}

export function parseArgs(tracer: Tracer, { named }: Invocation): Value {
  const { command } = newParser(tracer, "yargs");
  for (const [name, spec] of fieldsOf(named.get("options"))) declareOption(command, name, fieldsOf(spec));
  const args = named.get("args");
  const positionals: Value = args?.is === "arguments" ? args : { is: "arguments", from: 0 };
  return {
    is: "record",
    fields: new Map([
      ["values", runParser(tracer, command)],
      ["positionals", positionals],
    ]),
  };
}

/** From "add <name> [note]". A spec with no name, or "$0", describes the command itself. */
function subcommand(parent: Command, spec: string): Command {
  const name = /^[a-z][\w:-]*/i.exec(spec)?.[0];
  const command = name ? parent.child([name]) : parent;
  command.declared = true;
  declarePositionals(command, spec);
  return command;
}

function declarePositionals(command: Command, spec: string, help = "", fallback?: string): void {
  for (const [, bracket, name = "", dots] of spec.matchAll(/([<[])(.*?)(\.{2,3})?[>\]]/g)) {
    const known: Partial<Parameter> = {
      names: [name],
      help,
      required: bracket === "<",
      takesValue: true,
      variadic: !!dots || undefined,
      default: fallback,
    };
    command.declare(parameterAt({ at: "positional" }, known), camelCase(name));
  }
}

function declareOption(command: Command, name: string, spec: Named): void {
  const spelled = [name, ...textsOf([spec.get("short"), spec.get("alias")])].map((word) =>
    word.length > 1 ? `--${word}` : `-${word}`,
  );
  const parameter = declaredParameter(
    spelled,
    new Map([...spec, ["help", spec.get("describe") ?? spec.get("description")]]),
  );
  parameter.takesValue = textOf(spec.get("type")) !== "boolean";
  parameter.required = isTrue(spec.get("demandOption") ?? spec.get("required"));
  parameter.repeated = isTrue(spec.get("multiple")) || undefined;
  if (textOf(spec.get("type")) === "number") parameter.hints.push({ role: "value", kinds: ["count"] });
  command.declare(parameter, name);
  command.byVariable.set(camelCase(name), parameter);
}
