import { type FunctionNode, NOTHING, type Node, type NodeOf, pathOf, walk } from "../tree/node.js";
import type { Flow } from "./flow.js";
import { evaluateCall, operate, subscript } from "./operations.js";
import { Scope, Value } from "./value.js";

/** Attributes that are the text of a response or of a finished process. */
const SAME_VALUE = /^(?:stdout|text|content)$/;
const COUNTER = /^(?:[ijn]|\w*(?:idx|[iI]ndex))$/;
const HTTP_METHOD = /^(?:get|post|put|patch|delete|request|axios)$/;
const PARSES_JSON = /^JSON\.parse$|json\.loads?$|^loads$/;
const LOADS_DOCUMENT = /^(?:DictReader|read_csv|safe_load)$/;
const FILE_HANDLE = /^(?:f|fh|fp|\w*file\w*|handle)(?:\.read)?$/;
const LOCAL_TEXT = /read_text|readFile|(?:^|\.)open$|^process\.(?:argv|env)/;

/** Adds to the flow how values move through one file's tree. */
export class Interpreter {
  #usesAxios = false;
  /** The bodies of named functions, which may use names that are bound further on. */
  readonly #postponed: (() => void)[] = [];

  constructor(protected readonly flow: Flow) {}

  run(body: Node, scope = new Scope()): void {
    this.evaluate(body, scope);
    for (const evaluateBody of this.#postponed) evaluateBody();
  }

  protected all(nodes: Node[], scope: Scope): Value[] {
    return nodes.map((node) => this.evaluate(node, scope));
  }

  protected evaluate(node: Node, scope: Scope): Value {
    switch (node.is) {
      case "literal":
        return node.value === null || Number.isNaN(node.value) ? new Value() : Value.of(node.value);
      case "name":
        return scope.find(node.name);
      case "index":
        return this.#member(node, scope);
      case "slice":
        return this.evaluate(node.of, scope).expect("sized");
      case "call":
        return this.#call(node, scope);
      case "list":
        return (node.isTuple ? Value.tupleOf : Value.listOf)(this.all(node.items, scope));
      case "spread":
        return this.evaluate(node.of, scope).read("[]");
      case "record":
        return this.#record(node, scope);
      case "template": {
        const parts = this.all(node.parts, scope).map((part) => part.expect("inlined"));
        return parts.length === 1 && parts[0] ? parts[0] : Value.madeFrom(parts);
      }
      case "operation": {
        const [left = new Value(), right = new Value()] = this.all(node.operands, scope);
        return operate(node.operator, left, right);
      }
      case "function":
        return this.#function(node, scope);
      case "class":
        this.all(node.methods, scope);
        return new Value();
      case "assign":
        return this.bind(node.target, this.evaluate(node.value, scope), scope, node.declares);
      case "if":
        this.evaluate(node.test, scope).expect("tested");
        return Value.either(...this.all([node.body, node.otherwise ?? NOTHING], scope));
      case "loop":
        if (node.test) this.evaluate(node.test, scope).expect("tested");
        if (node.target && node.over) this.bind(node.target, this.evaluate(node.over, scope).read("[]"), scope);
        return this.evaluate(node.body, scope);
      case "block":
        return this.all(node.items, scope).at(-1) ?? new Value();
      case "return":
        this.evaluate(node.value, scope).flowInto(scope.returned);
        return new Value();
      case "import":
        this.#usesAxios ||= node.module === "axios";
        return new Value();
    }
  }

  protected bind(target: Node, value: Value, scope: Scope, declares = true): Value {
    if (target.is === "name") {
      value.assignTo(declares ? scope.declare(target.name) : scope.find(target.name));
      this.flow.define(target.name, value);
    } else if (target.is === "operation") {
      const [inner = NOTHING, fallback = NOTHING] = target.operands;
      this.bind(inner, operate("or", value, this.evaluate(fallback, scope)), scope, declares);
    } else if (target.is === "spread") this.bind(target.of, value, scope, declares);
    else if (target.is === "list") {
      for (const [at, item] of target.items.entries()) this.bind(item, value.unpack(at), scope, declares);
    } else if (target.is === "record") {
      for (const [key, field] of target.fields)
        this.bind(field, key === "..." ? value : value.read(`.${key}`), scope, declares);
    } else if (target.is === "index" && isAttribute(target)) value.assignTo(this.#member(target, scope));
    else if (target.is === "index") {
      const { literal } = this.evaluate(target.key, scope);
      this.evaluate(target.of, scope).hold(typeof literal === "string" ? `.${literal}` : "*", value);
    }
    return value;
  }

  #member(node: NodeOf<"index">, scope: Scope): Value {
    const owner = this.evaluate(node.of, scope);
    const key = this.evaluate(node.key, scope);
    const name = String(key.literal);
    if (node.isAttribute && SAME_VALUE.test(name)) return owner;
    if (isAttribute(node)) return this.flow.attributes.find(name);
    if (name === "length") return Value.madeFrom([owner.expect("sized")]);
    const isCounter = node.key.is === "operation" || (node.key.is === "name" && COUNTER.test(node.key.name));
    return isCounter ? owner.read("[]") : subscript(owner, key);
  }

  #record({ fields }: NodeOf<"record">, scope: Scope): Value {
    const record = new Value().expect("object");
    for (const [key, field] of fields) {
      const value = this.evaluate(field, scope);
      if (key === "...") value.flowInto(record);
      else record.hold(`.${key}`, value);
      this.flow.define(key, value);
      if (/ur[li]|path|endpoint/i.test(key)) record.route ??= value.route;
    }
    return record;
  }

  #call({ callee, args: nodes, named = [] }: NodeOf<"call">, scope: Scope): Value {
    const receiver =
      callee.is === "name" ? undefined : this.evaluate(callee.is === "index" ? callee.of : callee, scope);
    const args = this.all(nodes, scope);
    const keywords = new Map(named.map(([keyword, value]) => [keyword, this.evaluate(value, scope)]));
    const path = pathOf(callee);
    const name = path.slice(path.lastIndexOf(".") + 1);
    const [first = new Value()] = args;
    if (PARSES_JSON.test(path) && nodes[0]) return isLocal(nodes[0], path) ? this.flow.load() : this.flow.parse(first);
    if (LOADS_DOCUMENT.test(name)) return this.flow.load();
    if (path === "Promise.all") return first.elements ? Value.tupleOf(first.elements) : first;
    if (path === "Promise") return first.signature?.parameters[0]?.[1] ?? new Value();
    // What is passed to `resolve` is what its promise yields.
    if (path === "resolve") first.flowInto(scope.find(path));
    if (this.#usesAxios && HTTP_METHOD.test(name)) {
      const body = this.flow.call({ name, args });
      return Value.either(body).hold(".data", this.flow.parse(body));
    }
    return evaluateCall({ name, receiver, args, keywords }, this.flow);
  }

  #function({ name, params, body }: FunctionNode, outer: Scope): Value {
    const scope = new Scope(outer);
    const parameters = params
      .map(({ target }): [string, Value] => {
        const value = target.is === "name" ? scope.declare(target.name) : this.bind(target, new Value(), scope);
        return [pathOf(target.is === "operation" ? (target.operands[0] ?? target) : target), value];
      })
      .filter(([keyword]) => keyword !== "self" && keyword !== "cls");
    const definition = new Value();
    definition.signature = { parameters, returned: scope.returned };
    if (name) {
      this.flow.define(name, definition);
      this.#postponed.push(() => this.evaluate(body, scope));
    } else this.evaluate(body, scope);
    return definition;
  }
}

/** A part of one of the code's own objects, and so no field of a reply. */
const isAttribute = (node: NodeOf<"index">) => node.isAttribute || pathOf(node.of) === "this";

/** Whether the text that is parsed comes from a file or from the command line. */
function isLocal(text: Node, parser: string): boolean {
  let isLocal = parser !== "JSON.parse" && FILE_HANDLE.test(pathOf(text.is === "call" ? text.callee : text));
  walk(text, (node) => {
    isLocal ||= LOCAL_TEXT.test(pathOf(node));
  });
  return isLocal;
}
