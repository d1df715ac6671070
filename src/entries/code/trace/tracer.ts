import type { SourceFile } from "../../entry.js";
import { type FunctionNode, type Node, walk } from "../languages/syntax.js";
import { newParser, runParser } from "../parsers/argparse.js";
import { decorate } from "../parsers/click.js";
import { callParser, parserCall } from "../parsers/dispatch.js";
import { argumentAt, argumentMethod, argumentsAfter, compare, declaredOption, gatheredOption } from "./arguments.js";
import { Command } from "./command.js";
import { type Context, Findings } from "./findings.js";
import { concatenate, either, isTable, noteChoices, operate } from "./operations.js";
import { runProgram } from "./programs.js";
import { Scope } from "./scope.js";
import { libraryCall, noteDefault } from "./uses.js";
import {
  type Closure,
  fieldsOf,
  type Invocation,
  itemsOf,
  known,
  numberOf,
  textOf,
  textsOf,
  type Value,
} from "./values.js";

/** The skill's other files, as a trace needs them. */
export interface Library {
  bodyOf(source: SourceFile): Node;
  resolve(module: string, from: SourceFile): SourceFile | undefined;
  scriptNamed(fileName: string): SourceFile | undefined;
  /** Whether the text stands anywhere in the code or the instructions. */
  mentions(text: string): boolean;
}

const MAX_STEPS = 150_000;
const MAX_CALL_DEPTH = 10;
const MAX_UNROLLED = 24;
/** Calls that a library makes as it loads. */
const QUIET =
  /^(sys\.path\.|sys\.std\w+\.reconfigure|logging\.|warnings\.|(dotenv\.)?load_dotenv|dotenv|Object\.|matplotlib\.|os\.environ|set$|shopt$|source$|\.$|#|tee$)/;

/**
 * Walks a script the way it would run, with every branch taken and nothing executed, and follows each input to
 * where it is used.
 */
export class Tracer {
  readonly found = new Findings();
  #steps = 0;
  #scope: Scope;
  /** Undoes the moves through the arguments that the current branches made. */
  readonly #moves: (() => void)[] = [];
  readonly #stack: { node: FunctionNode; result: Value }[] = [];
  readonly #modules = new Map<string, Value>();
  readonly #closures = new Map<FunctionNode, Closure>();
  readonly #calls = new Map<FunctionNode, Map<string, { result: Value; exits: number }>>();
  readonly #ids = new Map<unknown, number>();
  #arguments: Value = { is: "arguments", from: 0 };
  #isMain = true;

  constructor(
    readonly library: Library,
    readonly script: SourceFile,
  ) {
    this.#scope = new Scope(script);
  }

  get isInShell(): boolean {
    return this.#scope.source.language === "shell";
  }

  trace(): Findings {
    const { found } = this;
    this.#load(this.script, this.#scope);
    const { acts, serves, workFolder } = found;
    // What nothing was seen to call may still run, and its variables and commands count.
    for (const [node, closure] of this.#closures) {
      const isOwn =
        closure.scope.source === this.script && found.root.parameters.length + found.root.children.length === 0;
      if (!this.#calls.has(node))
        found.within({ command: isOwn ? found.root : new Command(), conditions: 1, fed: true }, () =>
          this.apply(closure, []),
        );
    }
    const unrun = [...found.parsers].find((parser) => parser.parameters.length + parser.children.length > 0);
    if (unrun && !found.parser && acts) runParser(this, unrun);
    return Object.assign(found, { acts, serves, workFolder });
  }

  /** Follows a wrapper into the script that it starts, or a shell script into a file that it sources. */
  runScript(fileName: string, args: Value[], isSourced: boolean): Value {
    const source = this.library.scriptNamed(fileName);
    if (!source || this.#modules.has(source.path)) return undefined;
    if (isSourced) return this.#load(source, this.#scope.outermost);
    return this.runAsMain(source, this.library.bodyOf(source), args);
  }

  runAsMain(source: SourceFile, body: Node, args: Value[]): undefined {
    const outer = this.#arguments;
    const [first] = args;
    this.#arguments = first?.is === "arguments" ? first : { is: "list", items: args };
    this.#load(source, new Scope(source), body);
    this.#arguments = outer;
  }

  #load(source: SourceFile, scope: Scope, body = this.library.bodyOf(source), isMain = true): Value {
    const exported: Value = { is: "record", fields: scope.variables };
    this.#modules.set(source.path, exported);
    const wasMain = this.#isMain;
    this.#isMain = isMain;
    if (source.language === "shell" && !scope.variables.has("$@")) scope.variables.set("$@", this.#arguments);
    const { acts } = this.found;
    this.evaluate(body, scope);
    if (!isMain) this.found.acts = acts;
    this.#isMain = wasMain;
    return exported;
  }

  evaluate(node: Node, scope: Scope): Value {
    if (++this.#steps > MAX_STEPS) return undefined;
    this.#scope = scope;
    const { found } = this;
    switch (node.is) {
      case "literal":
        return node;
      case "name":
        return this.#lookUp(node.name, scope);
      case "index":
        return this.index(this.evaluate(node.of, scope), this.evaluate(node.key, scope));
      case "slice":
        return this.#slice(this.evaluate(node.of, scope), numberOf(this.evaluate(node.from, scope)));
      case "call":
        return this.#call(node, scope);
      case "list": {
        const items = this.#values(node.items, scope);
        return node.items.length === 1 && node.items[0]?.is === "spread" && items[0]?.is === "arguments"
          ? items[0]
          : { is: "list", items };
      }
      case "spread":
        return this.evaluate(node.of, scope);
      case "record": {
        const fields = node.fields.map(([key, field]) => [key, this.evaluate(field, scope)] as const);
        const spread = fields.find(
          ([key, value]) => key === "..." && (value?.is === "options" || (value?.is === "record" && value.options)),
        );
        return spread
          ? spread[1]
          : {
              is: "record",
              fields: new Map(fields.flatMap((field) => (field[0] === "..." ? [...fieldsOf(field[1])] : [field]))),
            };
      }
      case "template":
        return concatenate(
          found,
          node.parts.map((part) => this.evaluate(part, scope)),
        );
      case "operation":
        if (node.operator === "or" || node.operator === "and") return this.#logic(node, scope);
        return operate(
          found,
          node.operator,
          node.operands.map((operand) => this.evaluate(operand, scope)),
        );
      case "function": {
        const closure = this.#closure(node, scope);
        const decorators = node.decorators?.flatMap((decorator) =>
          decorator.is === "call" ? [this.invocation(decorator, scope)] : [],
        );
        return decorators?.length ? decorate(this, closure, decorators) : closure;
      }
      case "class":
        return { is: "class", methods: node.methods.map((method) => this.#closure(method, scope)) };
      case "assign":
        return this.#bind(node.target, this.evaluate(node.value, scope), scope, node.declares);
      case "if":
        return this.#if(node, scope);
      case "loop":
        return this.#loop(node, scope);
      case "block":
        return node.fed
          ? found.within({ fed: true }, () => this.#block(node.items, scope))
          : this.#block(node.items, scope);
      case "return": {
        const value = this.evaluate(node.value, scope);
        const frame = this.#stack.at(-1);
        if (frame) frame.result = likelier(frame.result, found.context.flag ? (found.inputOf(value) ?? value) : value);
        if (numberOf(value)) found.exits++;
        return undefined;
      }
      case "import":
        return this.#import(node.module, scope);
    }
  }

  #block(items: Node[], scope: Scope): Value {
    let last: Value;
    for (const item of items) {
      if (item.is === "call" && this.#stack.length === 0 && !QUIET.test(pathOf(item.callee))) this.found.acts = true;
      last = this.evaluate(item, scope);
    }
    return last;
  }

  #closure(node: FunctionNode, scope: Scope): Closure {
    const closure: Closure = { is: "function", node, scope };
    this.#closures.set(node, closure);
    return closure;
  }

  #values(nodes: Node[], scope: Scope): Value[] {
    return nodes.flatMap((node) => {
      const value = this.evaluate(node, scope);
      if (node.is === "spread") return value?.is === "list" ? value.items.slice(0, 64) : [value];
      return [value?.is === "word" && value.ahead > 0 ? (this.found.inputOf(value) ?? value) : value];
    });
  }

  #lookUp(name: string, scope: Scope): Value {
    const holder = scope.holderOf(name);
    const value = holder?.variables.get(name);
    // A positional belongs to each subcommand that touches it.
    if (value?.is === "input" && value.key.position !== undefined) this.found.note(value, {});
    if (holder) return value;
    if (name === "$OPTARG") return { is: "word", from: 0, ahead: 1 };
    if (/^\$[A-Z][A-Z\d_]+$/.test(name)) return this.found.variable(name.slice(1));
    return name.startsWith("$") ? undefined : { is: "global", path: name };
  }

  #import(module: string, scope: Scope): Value {
    const source = this.library.resolve(module, scope.source);
    if (!source) return { is: "global", path: module.replace(/^node:|\/promises$/g, "").replace(/^fs-extra$/, "fs") };
    return this.#modules.get(source.path) ?? this.#load(source, new Scope(source), undefined, false);
  }

  index(of: Value, key: Value): Value {
    const { found } = this;
    const name = textOf(key);
    switch (of?.is) {
      case "global":
        return this.#globalMember(of.path, name);
      case "arguments":
        found.acts ||= this.#stack.length === 0;
        return argumentAt(found, of, key);
      case "word":
        return of.cut ? { ...of, ahead: numberOf(key) ? 1 : of.ahead } : undefined;
      case "list":
        return of.items.at(numberOf(key) ?? of.items.length);
      case "options":
        return name === "_" ? { is: "arguments", from: 0 } : declaredOption(found, of.command, name ?? "");
      case "parser":
        if (name === "argv") return runParser(this, of.command);
        return name === "args" ? { is: "arguments", from: 0 } : undefined;
      case "input":
        if (of.form === "content" && name === "buffer") return of;
        return of.key.place.at === "flag" && numberOf(key) === 1 ? of : undefined;
      case "dispatch":
        return { is: "dispatch", cases: of.cases.map(([command, value]) => [command, this.index(value, key)]) };
      case "class":
        return of.methods.find((method) => method.node.name === name);
      case "record": {
        if (key?.is === "input" && !isTable(of)) return noteChoices(found, key, [...of.fields.keys()]);
        if (key?.is === "input") {
          const cases = [...of.fields].flatMap(([word, value]): [Command, Value][] => {
            const command = compare(found, key, [word])?.command;
            return command ? [[command, value]] : [];
          });
          return { is: "dispatch", cases };
        }
        const field = of.fields.get(name ?? "");
        if (of.options && name && (!field || field.is === "literal")) {
          const option = gatheredOption(this, name);
          if (field) noteDefault(found, option, field);
          return option;
        }
        return field?.is === "function" ? { ...field, self: of } : field;
      }
      default:
        return undefined;
    }
  }

  #globalMember(of: string, name: string | undefined): Value {
    if (name === undefined) return undefined;
    const path = name === "default" || name === "promises" ? of : `${of}.${name}`;
    if (/^(process\.env|Bun\.env|os\.environ)$/.test(of) && /^[A-Z_][A-Z\d_]*$/.test(name)) {
      const input = this.found.variable(name);
      if (of === "os.environ") this.found.require([input]);
      return input;
    }
    const skipped = { "sys.argv": 1, "process.argv": 2, "Bun.argv": 2, "Deno.args": 0 }[path];
    if (skipped !== undefined) {
      const given = this.#arguments;
      return given?.is === "arguments"
        ? argumentsAfter(given, -skipped)
        : { is: "list", items: [...Array<Value>(skipped).fill(undefined), ...itemsOf(given)] };
    }
    if (/^(sys|process|Bun)\.stdin$/.test(path)) return this.found.context.fed ? undefined : this.found.stdin();
    if (path === "commander.program")
      return this.#modules.get(path) ?? this.#modules.set(path, newParser(this, "commander")).get(path);
    return { is: "global", path };
  }

  #slice(of: Value, from: number | undefined): Value {
    if (of?.is === "arguments") return argumentsAfter(of, from ?? 0);
    if (of?.is === "word") return { ...of, cut: true };
    if (of?.is !== "list" || from === undefined) return undefined;
    const items = of.items.slice(from);
    return items[0]?.is === "arguments" ? items[0] : { is: "list", items };
  }

  #bind(target: Node, value: Value, scope: Scope, declares: boolean): Value {
    const { found } = this;
    if (target.is === "operation") {
      const [inner, fallback] = target.operands;
      const standIn = fallback && this.evaluate(fallback, scope);
      if (value?.is === "input" && this.#stack.at(-1)?.node.params.every((param) => param.target !== target) !== false)
        noteDefault(found, value, standIn);
      if (inner) this.#bind(inner, value ?? standIn, scope, declares);
    } else if (target.is === "list") {
      if (value?.is === "arguments" && target.items.every((item) => item.is === "name"))
        found.unpack(value.from, target.items.length);
      for (const [at, item] of target.items.entries()) {
        if (item.is === "spread") this.#bind(item.of, this.#slice(value, at), scope, declares);
        else if (item.is !== "block") this.#bind(item, this.index(value, known(at)), scope, declares);
      }
    } else if (target.is === "record") {
      for (const [key, field] of target.fields)
        this.#bind(field, key === "..." ? value : this.index(value, known(key)), scope, declares);
    } else if (target.is === "name" && target.name === "*") {
      for (const [name, field] of fieldsOf(value)) scope.variables.set(name, field);
    } else if (target.is === "name") {
      const holder = declares ? scope : (scope.holderOf(target.name) ?? scope.outermost);
      return this.#store(holder.variables, target.name, value);
    } else if (target.is === "index") {
      const record = this.evaluate(target.of, scope);
      const key = this.evaluate(target.key, scope);
      if (record?.is === "record" && key?.is === "word") record.options = true;
      else if (record?.is === "record" && textOf(key)) this.#store(record.fields, textOf(key) ?? "", value);
    }
    return value;
  }

  #store(variables: Map<string, Value>, name: string, given: Value): Value {
    const { found } = this;
    const { flag, loop, conditions } = found.context;
    const before = variables.get(name);
    let value = given;
    if (given?.is === "word" && !flag && loop && conditions > loop.conditions && given.ahead === 0 && !given.cut) {
      // In a loop over the arguments, what is kept that is no flag is the next positional.
      if (!loop.positionals.includes(name)) loop.positionals.push(name);
      value = found.positional(given.from + loop.positionals.indexOf(name));
    } else if (given?.is === "word" && flag) value = found.inputOf(given) ?? given;
    if (before?.is === "arguments" || before?.is === "cursor") this.#moves.push(() => variables.set(name, before));
    if (value?.is === "input") {
      found.name(value, name);
      if (before && before.is !== "input" && (flag || loop)) noteDefault(found, value, before);
    } else if (before?.is === "input" && conditions > 0 && name !== "$|") {
      if (found.context.missing?.includes(before)) noteDefault(found, before, value);
      return value;
    }
    variables.set(name, value);
    return value;
  }

  #branch(test: Value, run: () => Value): Value {
    const { found } = this;
    const changes: Partial<Context> = { conditions: found.context.conditions + 1 };
    if (test?.is === "test") {
      if (test.command) Object.assign(changes, { command: test.command, conditions: 0, loop: undefined });
      if (test.flag) changes.flag = test.flag;
      if (test.counts) changes.counted = true;
      changes.missing = test.missing;
    }
    const { exits } = found;
    const result = this.#unmoved(() => found.within(changes, run));
    if (found.exits > exits && test?.is === "test") found.require(test.missing ?? []);
    found.exits = exits;
    return result;
  }

  #unmoved(run: () => Value): Value {
    const mark = this.#moves.length;
    const result = run();
    for (const undo of this.#moves.splice(mark).reverse()) undo();
    return result;
  }

  #if({ test, body, otherwise }: Extract<Node, { is: "if" }>, scope: Scope): Value {
    if (isMainGuard(test)) return this.#isMain ? this.#block([body], scope) : undefined;
    const tested = this.evaluate(test, scope);
    const taken = this.#branch(tested, () => this.#block([body], scope));
    if (!otherwise) return taken;
    // The rest of a chain of subcommands, or of checks that each end the script, is under no further condition.
    const isChain = tested?.is === "test" && !tested.flag && (!!tested.command || otherwise.is === "if");
    const opposite: Value = tested?.is === "input" ? { is: "test", missing: [tested] } : undefined;
    const other = isChain
      ? this.evaluate(otherwise, scope)
      : this.#branch(opposite, () => this.#block([otherwise], scope));
    if (otherwise.is !== "block")
      noteDefault(this.found, this.found.context.flag ? undefined : taken?.is === "input" ? taken : undefined, other);
    return likelier(taken, other);
  }

  #logic({ operator, operands: [first, second] }: Extract<Node, { is: "operation" }>, scope: Scope): Value {
    if (!first || !second) return undefined;
    const left = this.evaluate(first, scope);
    const isAction = second.is === "block" || second.is === "call" || second.is === "assign";
    if (operator === "and") {
      const right = this.#branch(isAction || (left?.is === "test" && !left.missing) ? left : undefined, () =>
        this.evaluate(second, scope),
      );
      if (left?.is === "test")
        return left.missing || (left.counts && right?.is === "test")
          ? right?.is === "test" && !right.missing
            ? right
            : undefined
          : left;
      return left?.is === "input" && right?.is === "input"
        ? { is: "list", items: [left, right] }
        : right?.is === "test" && right.missing
          ? undefined
          : right;
    }
    if (left?.is === "test" && !left.counts) return either(this.found, left, this.evaluate(second, scope));
    const missing = [left, ...itemsOf(left)].flatMap((value) => (value?.is === "input" ? [value] : []));
    let exited = false;
    const right = this.#branch({ is: "test", missing }, () => {
      const { exits } = this.found;
      const value = this.evaluate(second, scope);
      exited = this.found.exits > exits;
      return value;
    });
    if (!exited) noteDefault(this.found, left, right);
    return left?.is === "test"
      ? either(this.found, left, right)
      : left?.is === "literal" && left.value
        ? left
        : likelier(left, right);
  }

  #loop({ target, over, body }: Extract<Node, { is: "loop" }>, scope: Scope): undefined {
    const source = over && this.evaluate(over, scope);
    const items = itemsOf(source);
    const isUnrolled =
      items.length > 0 &&
      items.length <= MAX_UNROLLED &&
      this.#steps < MAX_STEPS / 4 &&
      items.every((item) => item && item.is !== "arguments");
    this.looping(() => {
      if (!over) this.#loosen(body, scope);
      for (const item of isUnrolled ? items : [this.elementOf(source)]) {
        if (target) this.#bind(target, item, scope, true);
        this.evaluate(body, scope);
      }
      return undefined;
    });
  }

  looping(run: () => Value): Value {
    const { found } = this;
    const { exits } = found;
    const result = this.#unmoved(() =>
      found.within({ loop: { conditions: found.context.conditions, positionals: [] } }, run),
    );
    found.exits = exits;
    return result;
  }

  /** What a loop changes has no fixed value in it: a number becomes a cursor, and the arguments start anywhere. */
  #loosen(body: Node, scope: Scope): void {
    walk(body, (node) => {
      const isShift = node.is === "call" && /\.(shift|pop)$/.test(pathOf(node.callee));
      const name =
        node.is === "assign" && node.target.is === "name"
          ? node.target.name
          : isShift
            ? pathOf(node.callee).split(".")[0]
            : undefined;
      const variables = name ? scope.holderOf(name)?.variables : undefined;
      const value = variables?.get(name ?? "");
      if (!name || !variables) return;
      if (value?.is === "arguments" && value.ahead === undefined)
        this.#store(variables, name, { ...value, from: Math.max(value.from, 0), ahead: 0 });
      else if (node.is === "assign" && node.value.is === "operation" && numberOf(value) !== undefined)
        variables.set(name, { is: "cursor", ahead: 0 });
    });
  }

  elementOf(source: Value): Value {
    if (source?.is === "arguments") return { is: "word", from: Math.max(source.from, 0), ahead: 0, each: true };
    if (source?.is === "global" && source.path === "range") return { is: "cursor", ahead: 0 };
    return source?.is === "input"
      ? source
      : source?.is === "list" && source.items[0]?.is === "arguments"
        ? this.elementOf(source.items[0])
        : undefined;
  }

  invocation(
    { callee, args: nodes, named: keywords = [] }: Extract<Node, { is: "call" }>,
    scope: Scope,
  ): Invocation & { callee: Value } {
    const receiver = callee.is === "index" ? this.evaluate(callee.of, scope) : undefined;
    const key = callee.is === "index" ? this.evaluate(callee.key, scope) : undefined;
    const isPlain =
      /^(global|record|class|dispatch)$/.test(receiver?.is ?? "") && !(receiver?.is === "record" && receiver.options);
    const target =
      callee.is !== "index" ? this.evaluate(callee, scope) : isPlain ? this.index(receiver, key) : undefined;
    const args = this.#values(nodes, scope);
    const named = new Map(keywords.map(([name, value]) => [name, this.evaluate(value, scope)]));
    const path = target?.is === "global" ? target.path : `.${textOf(key)}`;
    this.#scope = scope;
    return {
      callee: target,
      receiver,
      args,
      path,
      method: path.slice(path.lastIndexOf(".") + 1),
      named: named.size > 0 ? named : fieldsOf(args.at(-1)),
    };
  }

  #call(node: Extract<Node, { is: "call" }>, scope: Scope): Value {
    const call = this.invocation(node, scope);
    const { callee, receiver, method, args } = call;
    if (callee && callee.is !== "global") return this.apply(callee, args, node.named ? call.named : undefined);
    if (receiver?.is === "arguments" && /^(shift|pop)$/.test(method) && node.callee.is === "index") {
      if (method === "pop" && numberOf(args[0]) !== 0)
        return args[0]?.is === "cursor" ? this.index(receiver, { ...args[0], ahead: 1 }) : undefined;
      const first = this.index(receiver, known(0));
      this.#bind(node.callee.of, argumentsAfter(receiver, 1), scope, false);
      return first;
    }
    if (receiver?.is === "arguments" || receiver?.is === "word") return argumentMethod(this, call);
    if (callee?.is === "global" && scope.source.language === "shell") return this.#command(call, scope);
    return this.#outside(call);
  }

  #command({ path, args, named }: Invocation, scope: Scope): Value {
    const { found } = this;
    if (path === "exit" || (path === "return" && textOf(args[0]) === "1")) found.exits++;
    if (path !== "getopts")
      return runProgram(
        this,
        [known(path), ...args],
        undefined,
        found.context.fed ? (named.get("<<") ?? this.#lookUp("$|", scope)) : undefined,
      );
    found.parser = "getopts";
    for (const [, letter, colon] of textOf(args[0])?.matchAll(/(\w)(:?)/g) ?? [])
      found.flag([`-${letter}`], { takesValue: !!colon });
    return { is: "word", from: 0, ahead: 0, letter: true };
  }

  /** A call of something that the script does not define. */
  #outside(call: Invocation): Value {
    const { found } = this;
    const { receiver, method, args } = call;
    const [first, second] = args;
    const parsed = parserCall(this, call);
    if (parsed) return parsed.result;
    if (receiver?.is === "list" && /^(includes|has|indexOf)$/.test(method))
      return compare(found, first, textsOf(receiver.items));
    if (receiver?.is === "list" && /^(push|append|extend)$/.test(method)) {
      if (first?.is === "word" && first.ahead === 0 && !first.cut && !found.context.flag)
        Object.assign(receiver, { is: "arguments", from: first.from });
      else if (receiver.items.length < 64) receiver.items.push(...(method === "extend" ? itemsOf(first) : args));
      return undefined;
    }
    if ((receiver?.is === "record" || receiver?.is === "options") && method === "get") {
      const value = this.index(receiver, first);
      if (args.length > 1) noteDefault(found, value, second);
      return value ?? second;
    }
    if (receiver?.is === "record" && method === "set" && first?.is === "word") receiver.options = true;
    if (receiver?.is === "record" && method === "keys") return receiver;
    if (call.path === "Map" && !first) return { is: "record", fields: new Map() };
    if (call.path === "range") return { is: "global", path: "range" };
    for (const arg of [...args, ...call.named.values()])
      if (arg?.is === "input" && !arg.form)
        found.note(arg, { takesValue: /^(bool|Boolean)$/.test(method) ? undefined : true });
    const result = libraryCall(this, call);
    for (const arg of args)
      if (arg?.is === "function" && !this.#calls.has(arg.node))
        this.#branch(undefined, () => this.apply(arg, [this.elementOf(receiver)]));
    return result;
  }

  apply(callee: Value, args: Value[], named = new Map<string, Value>()): Value {
    switch (callee?.is) {
      case "function":
        return this.#enter(callee, args, named);
      case "class": {
        const self: Value = {
          is: "record",
          fields: new Map(callee.methods.map((method) => [method.node.name, method])),
        };
        this.apply(this.index(self, known(self.fields.has("__init__") ? "__init__" : "constructor")), args, named);
        return self;
      }
      case "dispatch":
        for (const [command, handler] of callee.cases)
          this.#branch({ is: "test", command }, () => this.apply(handler, args, named));
        return undefined;
      case "parser":
        return callParser(this, callee);
      case "global":
        return this.#outside({
          path: callee.path,
          method: callee.path.split(".").at(-1) ?? "",
          receiver: undefined,
          args,
          named,
        });
      default:
        return undefined;
    }
  }

  #enter({ node, scope: outer, self }: Closure, given: Value[], named: Map<string, Value>): Value {
    const { found } = this;
    if (this.#stack.length > MAX_CALL_DEPTH || this.#stack.some((frame) => frame.node === node)) return undefined;
    const calls = this.#calls.get(node) ?? new Map<string, { result: Value; exits: number }>();
    this.#calls.set(node, calls);
    const key = [found.context.command, found.context.flag, outer, ...given, ...named.values()]
      .map((value) => this.#idOf(value))
      .join();
    const made = calls.get(key);
    if (made) found.exits += made.exits;
    // A helper that is called from everywhere has shown what it does long before its last call.
    if (made || calls.size > 60) return made?.result;

    const scope = new Scope(outer.source, outer);
    const [firstParam] = node.params;
    const args =
      firstParam?.target.is === "name" && /^(self|cls)$/.test(firstParam.target.name) ? [self, ...given] : given;
    if (self) scope.variables.set("this", self);
    const frame = { node, result: undefined };
    this.#stack.push(frame);
    const { exits } = found;
    for (const [at, { target }] of node.params.entries()) {
      const inner = target.is === "operation" ? target.operands[0] : target;
      if (target.is === "spread") this.#bind(target.of, this.#slice({ is: "list", items: args }, at), scope, true);
      else this.#bind(target, (inner?.is === "name" ? named.get(inner.name) : undefined) ?? args[at], scope, true);
    }
    this.evaluate(node.body, scope);
    this.#stack.pop();
    calls.set(key, { result: frame.result, exits: found.exits - exits });
    return frame.result;
  }

  #idOf(value: unknown): string {
    const typed = value as Value;
    if (typed?.is === "literal") return `${typed.value}`.slice(0, 40);
    if (typed?.is === "template" || typed?.is === "global") return "";
    const identity =
      typed?.is === "input" ? `${typed.key.position}${typed.key.spellings}${typed.key.place.at}${typed.form}` : value;
    return `#${this.#ids.get(identity) ?? this.#ids.set(identity, this.#ids.size).get(identity)}`;
  }
}

/** Of two values that an expression may have, the one that says more about the inputs. */
function likelier(one: Value, other: Value): Value {
  const rank = (value: Value) =>
    !value
      ? 0
      : value.is === "literal"
        ? value.value
          ? 2
          : 1
        : value.is === "global" || value.is === "template"
          ? 2
          : 3;
  return rank(other) > rank(one) ? other : one;
}

function pathOf(node: Node): string {
  if (node.is === "index") return `${pathOf(node.of)}.${node.key.is === "literal" ? node.key.value : ""}`;
  return node.is === "name" ? node.name : node.is === "import" ? node.module : "?";
}

function isMainGuard(test: Node): boolean {
  const operands = test.is === "operation" ? test.operands : [test];
  return operands.some((operand) => /^(__name__|require\.main|import\.meta\.(main|url))$/.test(pathOf(operand)));
}
