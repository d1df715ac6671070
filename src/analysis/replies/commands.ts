import { PURE_TOOLS } from "../../sandbox/pure-tools.js";
import { NOTHING, type Node, type NodeOf, pathOf } from "../tree/node.js";
import { parseFile } from "../tree/parsed-file.js";
import { Interpreter } from "./interpreter.js";
import { traceJq } from "./jq.js";
import { operate } from "./operations.js";
import { Scope, Value } from "./value.js";

const BUILT_IN = /^(?:|:|\.|#.*|cd|command|eval|exit|getopts|return|set|source|trap|type|unset)$/;
const SAME_TEXT = /^(?:tr|head|tail|xargs|cat|tee|sed)$/;
const JQ_FLAG_VALUES: Record<string, number> = {
  "--arg": 2,
  "--argjson": 2,
  "--slurpfile": 2,
  "--rawfile": 2,
  "--indent": 1,
};

/** For a tree of commands, where every value is text, and that of a statement is what it prints. */
export class CommandInterpreter extends Interpreter {
  /** The standard input of the command at hand. */
  #input = new Value();
  /** What the next block that is fed will read. */
  #piped?: Value;
  readonly #functions = new Map<string, { input: Value; output: Value; scope: Scope }>();

  protected override evaluate(node: Node, scope: Scope): Value {
    switch (node.is) {
      case "index":
        return pathOf(node.of) === "$@" ? scope.declare(pathOf(node)) : this.evaluate(node.of, scope);
      case "slice":
      case "spread":
        return this.evaluate(node.of, scope);
      case "template":
        return Value.madeFrom(this.all(node.parts, scope));
      case "block": {
        const input = node.fed ? (this.#piped ?? new Value()) : this.#input;
        this.#piped = undefined;
        const printed = this.#reading(input, node.items, scope);
        return node.captured ? printed.expect("captured") : printed;
      }
      case "if":
        return Value.either(...this.all([node.test, node.body, node.otherwise ?? NOTHING], scope));
      case "loop":
        return Value.either(...this.all([node.test ?? node.over ?? NOTHING, node.body], scope));
      case "operation":
        return this.#operation(node, scope);
      case "assign":
        this.#assign(node, scope);
        return new Value();
      case "return":
        return this.evaluate(node.value, scope);
      case "call":
        return node.callee.is === "name" ? this.#command(node, scope) : super.evaluate(node, scope);
      default:
        return super.evaluate(node, scope);
    }
  }

  #reading(input: Value, nodes: Node[], scope: Scope): Value {
    const outer = this.#input;
    this.#input = input;
    const printed = Value.either(...this.all(nodes, scope));
    this.#input = outer;
    return printed;
  }

  #assign({ target, value }: NodeOf<"assign">, scope: Scope): void {
    const name = pathOf(target);
    if (value.is === "function") {
      // Only its arguments are its own: a local variable is seen by whatever it calls.
      const [input, inner] = [new Value(), new Scope(scope)];
      this.#functions.set(name, { input, output: this.#reading(input, [value.body], inner), scope: inner });
    } else if (name === "$|") this.#piped = this.evaluate(value, scope).expect("captured");
    else this.evaluate(value, scope).assignTo(scope.find(name));
  }

  #operation({ operator, operands }: NodeOf<"operation">, scope: Scope): Value {
    const values = this.all(operands, scope);
    if (/^(?:and|or|not)$/.test(operator)) return Value.either(...values);
    const [left = new Value(), right = new Value()] = values;
    for (const glob of operands[1]?.is === "list" ? (operands[1].globs ?? []) : [])
      if (/^\*.+\*$/.test(glob)) left.expect(`has ${glob.slice(1, -1)}`);
    for (const other of right.elements ?? [right]) operate(operator === "in" ? "==" : operator, left, asJson(other));
    return new Value();
  }

  #command({ callee, args, named }: NodeOf<"call">, scope: Scope): Value {
    const program = pathOf(callee);
    const written: Node[] = program === "exec" ? args : [{ is: "literal", value: program }, ...args];
    const [name = "", ...words] = written.map(asWritten);
    const [first, ...values] = this.all(written, scope);
    const input = this.#input;

    const defined = this.#functions.get(name);
    if (defined) {
      input.flowInto(defined.input);
      for (const [at, value] of values.entries()) value.flowInto(defined.scope.declare(`$@.${at}`));
      return Object.assign(Value.either(defined.output), { route: Value.madeFrom(values).route, isPicked: false });
    }
    if (name === "#int") return (values[0] ?? new Value()).expect("number");
    if (name === "jq") return this.#jq(words, input, scope);
    if (name === "echo" || name === "printf") return values.at(-1) ?? new Value();
    if (name === "curl" || name === "wget") return Value.madeFrom(values);
    if (SAME_TEXT.test(name)) return input;
    if (/^e?grep$/.test(name)) {
      const pattern = words.find((word) => !word.startsWith("-")) ?? "";
      return words.some((word) => /^-\w*v/.test(word)) ? input : input.expect(`has ${pattern}`);
    }
    if (/^(?:python3?|node)$/.test(name)) {
      const inline = words[words.findIndex((word) => /^-[cep]$/.test(word)) + 1 || words.length];
      const text = inline ?? asWritten(named?.[0]?.[1] ?? { is: "literal", value: "" });
      const language = name === "node" ? "javascript" : "python";
      if (text) new Interpreter(this.flow).run(parseFile({ path: "", language, text }).structure().body);
    } else if ((name === "sudo" || !PURE_TOOLS.has(name)) && !BUILT_IN.test(name)) {
      const fixed = [first, ...values].map((value) => value?.literal?.toString());
      return this.flow.outputOf(fixed, [name, ...words]);
    }
    return new Value();
  }

  #jq(words: string[], input: Value, scope: Scope): Value {
    let at = 0;
    while (words[at]?.startsWith("-")) at += 1 + (JQ_FLAG_VALUES[words[at] as string] ?? 0);
    if (words.slice(0, at).some((flag) => /^-\w*[nR]|^--null-input/.test(flag))) return new Value();
    const filter = (words[at] ?? "").replace(/^\$\{(\w+)\}$/, (_, name) =>
      String(scope.find(`$${name}`).literal ?? ""),
    );
    // What one jq picked out of a reply is often the input of the next.
    const output = Value.either(traceJq(filter, input.isPicked ? input : Value.either(input, this.flow.parse(input))));
    output.isPicked = true;
    return output;
  }
}

/** A word's text, with `${name}` for whatever is expanded in it. */
function asWritten(word: Node): string {
  if (word.is === "literal") return `${word.value}`;
  if (word.is === "template") return word.parts.map(asWritten).join("");
  return `\${${word.is === "name" ? word.name.slice(1) : "_"}}`;
}

/** What a reply must hold for jq to print this text. An empty one and "null" are tests for a missing field. */
function asJson(value: Value): Value {
  const { literal } = value;
  if (literal === "" || literal === "null") return new Value();
  return /^(?:true|false|0|[1-9]\d*)$/.test(`${literal}`) ? Value.of(JSON.parse(`${literal}`)) : value;
}
