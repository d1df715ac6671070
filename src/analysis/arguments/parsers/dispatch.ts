import type { Tracer } from "../trace/tracer.js";
import { type Invocation, textOf, type Value } from "../trace/values.js";
import { argparseMethod, newParser, runParser } from "./argparse.js";
import { addCommand, declareTyper, handleWith, typerCommand } from "./click.js";
import { commanderMethod, parseArgs, yargsMethod } from "./node.js";

/** Follows a call into an argument-parsing library. Undefined when it is none. */
export function parserCall(tracer: Tracer, call: Invocation): { result: Value } | undefined {
  const { path, method, receiver, args, named } = call;
  const [first] = args;
  if (receiver?.is === "parser") {
    if (receiver.library === "argparse") return { result: argparseMethod(tracer, receiver, call) };
    if (receiver.library === "commander") return { result: commanderMethod(tracer, receiver, call) };
    if (receiver.library === "yargs") return { result: yargsMethod(tracer, receiver, call) };
    if (/^add_(command|typer)$/.test(method) && first?.is === "parser") {
      const name = textOf(args[1] ?? named.get("name"));
      if (name) first.command.names = [name];
      addCommand(tracer, receiver.command, first.command);
    }
    return { result: undefined };
  }
  if (/^argparse\.ArgumentParser$/.test(path)) return { result: newParser(tracer, "argparse", named) };
  if (/^(commander\.Command|cac(\.cac)?|typer\.Typer)$/.test(path)) {
    const parser = newParser(tracer, path.startsWith("typer") ? "typer" : "commander");
    parser.command.names = [textOf(first ?? named.get("name")) ?? ""];
    return { result: parser };
  }
  if (/^yargs(\/yargs)?$/.test(path)) return { result: newParser(tracer, "yargs") };
  if (path === "util.parseArgs") return { result: parseArgs(tracer, call) };
  if (/^(minimist|mri|yargs-parser)$/.test(path))
    return { result: { is: "record", options: true, fields: new Map([["_", first]]) } };
  if (/^click\.Choice$/.test(path)) return { result: first };
  if (/^(click|argparse)\.(Path|File|FileType|\w+Range|DateTime)$/.test(path))
    return { result: { is: "global", path } };
  if (path === "typer.run" && first?.is === "function") {
    const { command } = newParser(tracer, "typer");
    declareTyper(tracer, command, first);
    handleWith(tracer, command, first);
    return { result: runParser(tracer, command) };
  }
  return undefined;
}

/** A Click or Typer application is run by calling it. */
export function callParser(tracer: Tracer, parser: Extract<Value, { is: "parser" }>): Value {
  if (parser.library === "yargs") return parser;
  return runParser(tracer, parser.library === "typer" ? typerCommand(tracer, parser.command) : parser.command);
}
