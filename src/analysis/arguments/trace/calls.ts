import type { NodeOf } from "../../tree/node.js";
import { callParser, parserCall } from "../parsers/dispatch.js";
import { argumentMethod, argumentsAfter, compare } from "./arguments.js";
import { bind } from "./binding.js";
import { branch } from "./control.js";
import { sliceOf } from "./members.js";
import { runProgram } from "./programs.js";
import type { Tracer } from "./tracer.js";
import { libraryCall, noteDefault } from "./uses.js";
import {
  type Closure,
  elementOf,
  fieldsOf,
  type Invocation,
  itemsOf,
  known,
  MAX_ITEMS,
  type Named,
  numberOf,
  Scope,
  textOf,
  textsOf,
  UNNAMED,
  type Value,
} from "./values.js";

// Calls: the script's own functions are entered, and the rest are looked up by name.

const MAX_CALL_DEPTH = 10;
const MAX_CALLS = 60;
const HAS_MEMBERS = new Set<string>(["global", "class", "dispatch"]);

export function invocationOf(
  tracer: Tracer,
  { callee, args: nodes, named: keywords }: NodeOf<"call">,
  scope: Scope,
): Invocation & { callee: Value } {
  const receiver = callee.is === "index" ? tracer.evaluate(callee.of, scope) : undefined;
  const key = callee.is === "index" ? tracer.evaluate(callee.key, scope) : undefined;
  const isPlain = receiver?.is === "record" ? !receiver.options : receiver && HAS_MEMBERS.has(receiver.is);
  const member = isPlain ? tracer.index(receiver, key) : undefined;
  const target = callee.is === "index" ? member : tracer.evaluate(callee, scope);
  const args = tracer.values(nodes, scope);
  const named = keywords?.length
    ? new Map(keywords.map(([name, value]) => [name, tracer.evaluate(value, scope)]))
    : fieldsOf(args.at(-1));
  const path = target?.is === "global" ? target.path : `.${textOf(key)}`;
  tracer.scope = scope;
  return {
    callee: target,
    receiver,
    args,
    path,
    method: path.slice(path.lastIndexOf(".") + 1),
    named,
  };
}

export function traceCall(tracer: Tracer, node: NodeOf<"call">, scope: Scope): Value {
  const call = invocationOf(tracer, node, scope);
  const { callee, receiver, method, args } = call;
  if (callee && callee.is !== "global") return tracer.apply(callee, args, node.named ? call.named : undefined);
  if (receiver?.is === "arguments" && /^(shift|pop)$/.test(method) && node.callee.is === "index") {
    if (method === "pop" && numberOf(args[0]) !== 0)
      return args[0]?.is === "cursor" ? tracer.index(receiver, { ...args[0], ahead: 1 }) : undefined;
    const first = tracer.index(receiver, known(0));
    bind(tracer, node.callee.of, argumentsAfter(receiver, 1), scope, false);
    return first;
  }
  if (receiver?.is === "arguments" || receiver?.is === "word") return argumentMethod(tracer, call);
  if (callee?.is === "global" && scope.source.language === "shell") return shellCommand(tracer, call, scope);
  return outsideCall(tracer, call);
}

function shellCommand(tracer: Tracer, { path, args, named }: Invocation, scope: Scope): Value {
  const { found } = tracer;
  if (path === "exit" || (path === "return" && textOf(args[0]) === "1")) found.exits++;
  if (path !== "getopts")
    return runProgram(
      tracer,
      [known(path), ...args],
      undefined,
      found.context.fed ? (named.get("<<") ?? tracer.lookUp("$|", scope)) : undefined,
    );
  found.parser = "getopts";
  for (const [, letter, colon] of textOf(args[0])?.matchAll(/(\w)(:?)/g) ?? [])
    found.flag([`-${letter}`], { takesValue: !!colon });
  return { is: "word", from: 0, ahead: 0, letter: true };
}

/** A call of something that the script does not define. */
function outsideCall(tracer: Tracer, call: Invocation): Value {
  const { found } = tracer;
  const { receiver, method, args } = call;
  const [first, second] = args;
  const parsed = parserCall(tracer, call);
  if (parsed) return parsed.result;
  if (receiver?.is === "list" && /^(includes|has|indexOf)$/.test(method))
    return compare(found, first, textsOf(receiver.items));
  if (receiver?.is === "list" && /^(push|append|extend)$/.test(method)) {
    if (first?.is === "word" && first.ahead === 0 && !first.cut && !found.context.flag)
      Object.assign(receiver, { is: "arguments", from: first.from });
    else if (receiver.items.length < MAX_ITEMS) receiver.items.push(...(method === "extend" ? itemsOf(first) : args));
    return undefined;
  }
  if ((receiver?.is === "record" || receiver?.is === "options" || receiver?.is === "stored") && method === "get") {
    const value = tracer.index(receiver, first);
    if (args.length > 1) noteDefault(found, value, second);
    return value ?? second;
  }
  if (receiver?.is === "record" && method === "set" && first?.is === "word") receiver.options = true;
  if (call.path === "Map" && !first) return { is: "record", fields: new Map() };
  if (receiver?.is === "record" && method === "keys") return receiver;
  if (/^configparser\.\w*ConfigParser$/.test(call.path)) return { is: "global", path: call.path };
  for (const arg of [...args, ...call.named.values()])
    if (arg?.is === "input" && !arg.form)
      found.note(arg, { takesValue: /^(bool|Boolean)$/.test(method) ? undefined : true });
  const result = libraryCall(tracer, call);
  for (const arg of args)
    if (arg?.is === "function" && !tracer.calls.has(arg.node))
      branch(tracer, undefined, () => tracer.apply(arg, [elementOf(receiver)]));
  return result;
}

export function applyValue(tracer: Tracer, callee: Value, args: Value[], named = UNNAMED): Value {
  switch (callee?.is) {
    case "function":
      return enter(tracer, callee, args, named);
    case "class": {
      const self: Value = {
        is: "record",
        fields: new Map(callee.methods.map((method) => [method.node.name, method])),
      };
      tracer.apply(tracer.index(self, known(self.fields.has("__init__") ? "__init__" : "constructor")), args, named);
      return self;
    }
    case "dispatch":
      for (const [command, handler] of callee.cases)
        branch(tracer, { is: "test", command }, () => tracer.apply(handler, args, named));
      return undefined;
    case "parser":
      return callParser(tracer, callee);
    case "global":
      return outsideCall(tracer, {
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

function enter(tracer: Tracer, { node, scope: outer, self }: Closure, given: Value[], named: Named): Value {
  const { found } = tracer;
  if (tracer.stack.length > MAX_CALL_DEPTH || tracer.stack.some((frame) => frame.node === node)) return undefined;
  const calls = tracer.calls.get(node) ?? new Map<string, { result: Value; exits: number }>();
  tracer.calls.set(node, calls);
  const key = [found.context.command, found.context.flag, outer, ...given, ...named.values()]
    .map((value) => idOf(tracer, value))
    .join();
  const made = calls.get(key);
  if (made) found.exits += made.exits;
  // A helper that is called from everywhere has shown what it does long before its last call.
  if (made || calls.size > MAX_CALLS) return made?.result;

  const scope = new Scope(outer.source, outer);
  const [firstParam] = node.params;
  const args =
    firstParam?.target.is === "name" && /^(self|cls)$/.test(firstParam.target.name) ? [self, ...given] : given;
  if (self) scope.variables.set("this", self);
  const frame = { node, result: undefined };
  tracer.stack.push(frame);
  const { exits } = found;
  for (const [at, { target }] of node.params.entries()) {
    const inner = target.is === "operation" ? target.operands[0] : target;
    if (target.is === "spread") bind(tracer, target.of, sliceOf({ is: "list", items: args }, at), scope, true);
    else bind(tracer, target, (inner?.is === "name" ? named.get(inner.name) : undefined) ?? args[at], scope, true);
  }
  tracer.evaluate(node.body, scope);
  tracer.stack.pop();
  calls.set(key, { result: frame.result, exits: found.exits - exits });
  return frame.result;
}

function idOf(tracer: Tracer, value: unknown): string {
  const typed = value as Value;
  if (typed?.is === "literal") return `${typed.value}`.slice(0, 40);
  if (typed?.is === "template" || typed?.is === "global") return "";
  const identity =
    typed?.is === "input" ? `${typed.key.position}${typed.key.spellings}${typed.key.place.at}${typed.form}` : value;
  return `#${tracer.ids.get(identity) ?? tracer.ids.set(identity, tracer.ids.size).get(identity)}`;
}
