import type { SourceFile } from "../../source-file.js";
import { type FunctionNode, type Node, type NodeOf, pathOf } from "../../tree/node.js";
import { runParser } from "../parsers/argparse.js";
import { decorate } from "../parsers/click.js";
import { bind } from "./binding.js";
import { applyValue, invocationOf, traceCall } from "./calls.js";
import { Command } from "./command.js";
import { looping, traceIf, traceLogic, traceLoop } from "./control.js";
import { memberOf, sliceOf } from "./members.js";
import { concatenate, operate } from "./operations.js";
import { Tracer } from "./tracer.js";
import {
  type Closure,
  type Invocation,
  likelier,
  type Named,
  numberOf,
  recordOf,
  Scope,
  type Value,
} from "./values.js";

/** Calls that a library makes as it loads. */
const QUIET =
  /^(sys\.path\.|sys\.std\w+\.reconfigure|logging\.|warnings\.|(dotenv\.)?load_dotenv|dotenv|Object\.|matplotlib\.|os\.environ|set$|shopt$|source$|\.$|#)/;

/**
 * Walks a script the way it would run, with every branch taken and nothing executed, and follows each input to
 * where it is used.
 */
export class Interpreter extends Tracer {
  readonly #closures = new Map<FunctionNode, Closure>();

  trace(): void {
    const { found } = this;
    this.#load(this.script, this.scope);
    const { acts, serves, workFolder } = found;
    // What nothing was seen to call may still run, and its variables and commands count.
    for (const [node, closure] of this.#closures) {
      const isOwn =
        closure.scope.source === this.script && found.root.parameters.length + found.root.children.length === 0;
      if (!this.calls.has(node))
        found.within({ command: isOwn ? found.root : new Command(), conditions: 1, fed: true }, () =>
          this.apply(closure, []),
        );
    }
    const unrun = [...found.parsers].find((parser) => parser.parameters.length + parser.children.length > 0);
    if (unrun && !found.parser && acts) runParser(this, unrun);
    Object.assign(found, { acts, serves, workFolder });
  }

  runScript(fileName: string, args: Value[], isSourced: boolean): Value {
    const source = this.library.scriptNamed(fileName);
    if (!source || this.modules.has(source.path)) return undefined;
    if (isSourced) return this.#load(source, this.scope.outermost);
    const outer = this.arguments;
    const [first] = args;
    this.arguments = first?.is === "arguments" ? first : { is: "list", items: args };
    this.#load(source, new Scope(source));
    this.arguments = outer;
    return undefined;
  }

  #load(source: SourceFile, scope: Scope, isMain = true): Value {
    const exported: Value = { is: "record", fields: scope.variables };
    this.modules.set(source.path, exported);
    const wasMain = this.isMain;
    this.isMain = isMain;
    if (source.language === "shell" && !scope.variables.has("$@")) scope.variables.set("$@", this.arguments);
    const { acts } = this.found;
    this.block([this.library.bodyOf(source)], scope);
    if (!isMain) this.found.acts = acts;
    this.isMain = wasMain;
    return exported;
  }

  evaluate(node: Node, scope: Scope): Value {
    this.steps++;
    if (this.isSpent) return undefined;
    this.scope = scope;
    const { found } = this;
    switch (node.is) {
      case "literal":
        return node;
      case "name":
        return this.lookUp(node.name, scope);
      case "index":
        return this.index(this.evaluate(node.of, scope), this.evaluate(node.key, scope));
      case "slice":
        return sliceOf(this.evaluate(node.of, scope), numberOf(this.evaluate(node.from, scope)));
      case "call":
        return traceCall(this, node, scope);
      case "list": {
        const items = this.values(node.items, scope);
        return node.items.length === 1 && node.items[0]?.is === "spread" && items[0]?.is === "arguments"
          ? items[0]
          : { is: "list", items };
      }
      case "spread":
        return this.evaluate(node.of, scope);
      case "record":
        return recordOf(node.fields.map(([key, field]) => [key, this.evaluate(field, scope)]));
      case "template":
        return concatenate(
          found,
          node.parts.map((part) => this.evaluate(part, scope)),
        );
      case "operation":
        if (node.operator === "or" || node.operator === "and") return traceLogic(this, node, scope);
        return operate(
          found,
          node.operator,
          node.operands.map((operand) => this.evaluate(operand, scope)),
        );
      case "function": {
        const closure = this.#closure(node, scope);
        const decorators = node.decorators?.flatMap((decorator) =>
          decorator.is === "call" ? [invocationOf(this, decorator, scope)] : [],
        );
        return decorators?.length ? decorate(this, closure, decorators) : closure;
      }
      case "class":
        return { is: "class", methods: node.methods.map((method) => this.#closure(method, scope)) };
      case "assign":
        return bind(this, node.target, this.evaluate(node.value, scope), scope, node.declares);
      case "if":
        return traceIf(this, node, scope);
      case "loop":
        return traceLoop(this, node, scope);
      case "block":
        return node.fed
          ? found.within({ fed: true }, () => this.block(node.items, scope))
          : this.block(node.items, scope);
      case "return": {
        const value = this.evaluate(node.value, scope);
        const frame = this.stack.at(-1);
        if (frame) frame.result = likelier(frame.result, found.context.flag ? (found.inputOf(value) ?? value) : value);
        if (numberOf(value)) found.exits++;
        return undefined;
      }
      case "import":
        return this.#import(node.module, scope);
    }
  }

  block(items: Node[], scope: Scope): Value {
    let last: Value;
    for (const item of items) {
      if (item.is === "call" && this.stack.length === 0 && !QUIET.test(pathOf(item.callee))) this.found.acts = true;
      last = this.evaluate(item, scope);
    }
    return last;
  }

  #closure(node: FunctionNode, scope: Scope): Closure {
    const closure: Closure = { is: "function", node, scope };
    this.#closures.set(node, closure);
    return closure;
  }

  index(of: Value, key: Value): Value {
    return memberOf(this, of, key);
  }

  looping(run: () => Value): Value {
    return looping(this, run);
  }

  invocation(node: NodeOf<"call">, scope: Scope): Invocation {
    return invocationOf(this, node, scope);
  }

  apply(callee: Value, args: Value[], named?: Named): Value {
    return applyValue(this, callee, args, named);
  }

  #import(module: string, scope: Scope): Value {
    const source = this.library.resolve(module, scope.source);
    if (!source) return { is: "global", path: module.replace(/^node:|\/promises$/g, "").replace(/^fs-extra$/, "fs") };
    return this.modules.get(source.path) ?? this.#load(source, new Scope(source), false);
  }
}
