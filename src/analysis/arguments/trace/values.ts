import type { SourceFile } from "../../source-file.js";
import type { FunctionNode } from "../../tree/node.js";
import type { Parameter } from "../signature.js";
import type { Command } from "./command.js";
import type { Stored } from "./home-files.js";

/** What is known of an expression without running it. Undefined is a value of which nothing is known. */
export type Value =
  | undefined
  | { is: "literal"; value: string | number | boolean | null }
  /** Text with holes in it. */
  | { is: "template"; parts: Value[] }
  /** Something that the script does not define, by its dotted path: `os.path.join`. */
  | { is: "global"; path: string }
  | { is: "list"; items: Value[] }
  /** `options`: it is filled from the command line, and any key of it may be a flag. */
  | { is: "record"; fields: Map<string, Value>; options?: boolean }
  | Closure
  | { is: "class"; methods: Closure[] }
  | Arguments
  /** The argument that a loop is looking at, or the one `ahead` of it. */
  | { is: "word"; from: number; ahead: number; each?: boolean; letter?: boolean; cut?: boolean }
  /** An index into the arguments: a loop's counter, or where a flag was found. */
  | { is: "cursor"; ahead: number; flag?: Input }
  | { is: "count" }
  | Input
  | Stored
  | Test
  /** What a parser returned, and the parser itself. */
  | { is: "options"; command: Command }
  | {
      is: "parser";
      library: "argparse" | "click" | "typer" | "commander" | "yargs";
      command: Command;
      exclusive?: boolean;
    }
  /** What a table holds for each subcommand. */
  | { is: "dispatch"; cases: [Command, Value][] };

export class Scope {
  readonly variables = new Map<string, Value>();

  constructor(
    readonly source: SourceFile,
    readonly parent?: Scope,
  ) {}

  /** The nearest scope that defines the name. */
  holderOf(name: string): Scope | undefined {
    return this.variables.has(name) ? this : this.parent?.holderOf(name);
  }

  get outermost(): Scope {
    return this.parent?.outermost ?? this;
  }
}

export interface Closure {
  is: "function";
  node: FunctionNode;
  scope: Scope;
  self?: Value;
}

/** The arguments from a position on. Negative positions are the interpreter and the script. */
export interface Arguments {
  is: "arguments";
  from: number;
  /** Set while a loop consumes them: how far past the current one they start. */
  ahead?: number;
}

export interface Input {
  is: "input";
  /** Says which input it is. What is learned goes to the same input of the subcommand being traced. */
  key: Parameter;
  /** Where that goes instead, when the input belongs to other subcommands. */
  owners?: Parameter[];
  /** content: what was read from it. inside: a path below it. */
  form?: "content" | "inside";
}

/** A condition on the command line. */
export interface Test {
  is: "test";
  /** True when this flag is at hand. "any" is a flag of any name. */
  flag?: Input | "any";
  /** True under this subcommand. */
  command?: Command;
  /** True when one of these is absent. */
  missing?: Input[];
  /** True or false by how many arguments there are. */
  counts?: boolean;
}

/** How many items of a list are followed. */
export const MAX_ITEMS = 64;

export const known = (value: string | number | boolean | null): Value => ({ is: "literal", value });

export function textOf(value: Value): string | undefined {
  return value?.is === "literal" && typeof value.value === "string" ? value.value : undefined;
}

export function numberOf(value: Value): number | undefined {
  return value?.is === "literal" && typeof value.value === "number" ? value.value : undefined;
}

/** A string or number as it would be typed. */
export function typedOf(value: Value): string | undefined {
  return textOf(value) ?? numberOf(value)?.toString();
}

export const isTrue = (value: Value) => value?.is === "literal" && value.value === true;

export function itemsOf(value: Value): Value[] {
  if (value?.is === "list") return value.items;
  return value?.is === "record" ? [...value.fields.keys()].map(known) : [];
}

export const textsOf = (values: Value[]) => values.flatMap((value) => typedOf(value) ?? []);

/** The fields of a record, or the keyword arguments of a call. */
export type Named = ReadonlyMap<string, Value>;

export const UNNAMED: Named = new Map();

export const fieldsOf = (value: Value): Named => (value?.is === "record" ? value.fields : UNNAMED);

/** The key "..." spreads its value. A record that the options are spread into stands for the options. */
export function recordOf(fields: [string, Value][]): Value {
  const isOptions = (value: Value) => value?.is === "options" || (value?.is === "record" && value.options);
  const options = fields.find(([key, value]) => key === "..." && isOptions(value))?.[1];
  return (
    options ?? {
      is: "record",
      fields: new Map(fields.flatMap((field) => (field[0] === "..." ? [...fieldsOf(field[1])] : [field]))),
    }
  );
}

/** Text with `hole` for whatever is not known. */
export function sketchOf(value: Value, hole = "\0"): string {
  return value?.is === "template"
    ? value.parts.map((part) => typedOf(part) ?? hole).join("")
    : (typedOf(value) ?? hole);
}

/** A call whose callee the script does not define. */
export interface Invocation {
  /** The last name of the callee. */
  method: string;
  /** Its dotted path, when it is a global. */
  path: string;
  receiver: Value;
  args: Value[];
  /** Keyword arguments, or the fields of a last argument that is a record. */
  named: Named;
}

/** Of two values that an expression may have, the one that says more about the inputs. */
export function likelier(one: Value, other: Value): Value {
  return rankOf(other) > rankOf(one) ? other : one;
}

function rankOf(value: Value): number {
  if (!value) return 0;
  if (value.is === "literal") return value.value ? 2 : 1;
  return value.is === "global" || value.is === "template" ? 2 : 3;
}

export function elementOf(source: Value): Value {
  if (source?.is === "arguments") return { is: "word", from: Math.max(source.from, 0), ahead: 0, each: true };
  return source?.is === "input" ? source : undefined;
}
