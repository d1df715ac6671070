import { type Node, walk } from "../../tree/node.js";
import type { Parameter } from "../signature.js";
import type { Command } from "../trace/command.js";
import type { Tracer } from "../trace/tracer.js";
import {
  type Closure,
  type Invocation,
  isTrue,
  itemsOf,
  known,
  numberOf,
  textOf,
  textsOf,
  type Value,
} from "../trace/values.js";
import { declaredParameter, hintsOfType, newParser } from "./argparse.js";

// Click and Typer, which declare a command by decorating its function.

/** The command that the decorators make of a function, or the function itself. */
export function decorate(tracer: Tracer, handler: Closure, decorators: Invocation[]): Value {
  const maker = decorators.find(
    ({ method, path, receiver }) =>
      /^(command|group|callback)$/.test(method) && (path.includes("click.") || receiver?.is === "parser"),
  );
  if (!maker) return handler;
  const group = maker.receiver?.is === "parser" ? maker.receiver : undefined;
  const parser = group && maker.method === "callback" ? group : newParser(tracer, group?.library ?? "click");
  const { command } = parser;
  if (parser !== group)
    command.names = [
      textOf(maker.args[0] ?? maker.named.get("name")) ?? handler.node.name.toLowerCase().replaceAll("_", "-"),
    ];
  if (group && parser !== group) addCommand(tracer, group.command, command);
  for (const decorator of decorators)
    if (/click\.(option|argument)$/.test(decorator.path)) declareClick(command, decorator);
  if (parser.library === "typer") declareTyper(tracer, command, handler);
  handleWith(tracer, command, handler);
  return parser.library === "typer" ? handler : parser;
}

export function handleWith(tracer: Tracer, command: Command, handler: Closure): void {
  command.handlers.push(() =>
    tracer.apply(handler, [], new Map([...command.byVariable].map(([name, key]) => [name, { is: "input", key }]))),
  );
}

export function addCommand({ found }: Tracer, group: Command, command: Command): void {
  found.parsers.delete(command);
  if (!command.parent) group.add(command);
}

/** Typer runs an application's only command with no subcommand. */
export function typerCommand(tracer: Tracer, app: Command): Command {
  const [only, second] = app.children;
  if (!only || second || app.handlers.length > 0 || only.children.length > 0) return app;
  tracer.found.parsers.delete(app);
  tracer.found.parsers.add(only);
  return only;
}

function declareClick(command: Command, { method, args, named }: Invocation): void {
  const spelled = textsOf(args);
  const parameter = declaredParameter(spelled, named);
  const label =
    spelled.find((word) => !word.startsWith("-")) ?? (parameter.place.at === "flag" ? parameter.place.flag : "");
  const variable = label.replace(/^-+/, "").replaceAll("-", "_").toLowerCase();
  const choices = textsOf(itemsOf(named.get("type")));
  const variadic = numberOf(named.get("nargs")) === -1;
  const isNeeded = method === "argument" ? !variadic && !named.has("default") : named.has("prompt");
  const required = named.has("required") ? isTrue(named.get("required")) : isNeeded;
  command.declare(
    {
      ...parameter,
      names: [variable],
      required,
      takesValue: !(
        isTrue(named.get("is_flag")) ||
        named.has("count") ||
        named.has("flag_value") ||
        spelled.some((word) => word.includes("/"))
      ),
      variadic: variadic || undefined,
      repeated: isTrue(named.get("multiple")) || undefined,
      choices: choices.length > 0 ? choices : undefined,
    },
    variable,
  );
}

export function declareTyper(tracer: Tracer, command: Command, { node, scope }: Closure): void {
  for (const { target, annotation } of node.params) {
    const [variable, fallback] = target.is === "operation" ? target.operands : [target];
    if (variable?.is !== "name" || variable.name === "ctx") continue;
    const types: string[] = [];
    let marker: Invocation | undefined;
    for (const part of [annotation, fallback].filter((one) => one !== undefined)) {
      walk(part, (inner: Node) => {
        if (inner.is === "name") types.push(inner.name);
        const call = inner.is === "call" ? tracer.invocation(inner, scope) : undefined;
        if (call && /^(Option|Argument)$/.test(call.method)) marker = call;
      });
    }
    const isMarked = marker && fallback?.is === "call";
    const given = isMarked
      ? (marker?.named.get("default") ?? marker?.args[0])
      : fallback && tracer.evaluate(fallback, scope);
    const isOption = marker ? marker.method === "Option" : !!fallback;
    const flags = textsOf(marker?.args ?? []).filter((word) => word.startsWith("-"));
    const spelled = isOption ? (flags.length > 0 ? flags : [`--${variable.name.replaceAll("_", "-")}`]) : [];
    const parameter: Parameter = declaredParameter(
      spelled,
      new Map([...(marker?.named ?? []), ["default", given ?? known(null)]]),
    );
    parameter.names = [variable.name];
    parameter.hints = types.flatMap((type) => hintsOfType({ is: "global", path: `typing.${type}` }));
    parameter.takesValue = !types.includes("bool");
    parameter.required = isMarked ? given === undefined : !fallback;
    if (types.includes("List") || types.includes("list")) parameter[isOption ? "repeated" : "variadic"] = true;
    command.declare(parameter, variable.name);
  }
}
