import type { Call, Flow } from "./flow.js";
import { Value } from "./value.js";

const names = (text: string) => new Set(text.trim().split(/\s+/));

// Python's and JavaScript's built-in names hardly clash, so one table serves both.
const TEXT_METHODS = names(`
  strip lstrip rstrip lower upper title capitalize replace replaceAll trim trimEnd trimStart toLowerCase toUpperCase
  encode ljust rjust zfill padEnd padStart substring substr charAt`);
const SPLITTERS = names("split rsplit splitlines partition match localeCompare");
const SAME_VALUE = names("read decode text toString copy catch finally");
const SEARCHES = names("includes startswith startsWith endswith endsWith indexOf");
const SAME_LIST = names("filter sort toSorted reverse flat concat");
const ITERATORS = names("map flatMap forEach some every find findIndex findLast reduce");
const NUMERIC = names(`
  int float round abs Number parseInt parseFloat BigInt Decimal floor ceil range fromtimestamp utcfromtimestamp sleep`);
const RUNNERS = names("run check_output getoutput Popen popen execSync execFileSync spawnSync execAsync execFileAsync");

export function operate(operator: string, left: Value, right: Value): Value {
  if (operator === "not") return Value.madeFrom([left.expect("tested")]);
  if (operator === "and" || operator === "or") return withFallback(left, right);
  for (const [value, { literal, elements }] of [
    [left, right],
    [right, left],
  ] as const) {
    if (/^[=!]=$/.test(operator) && literal !== undefined) value.expect(`= ${JSON.stringify(literal)}`);
    else if (/^[<>]=?$/.test(operator) && typeof literal === "number") value.expect(`> ${literal}`);
    else if (/^(?:-|\*\*?|\/\/?)$/.test(operator) && typeof literal !== "string") value.expect("number");
    else if (operator === "+" && (elements || literal !== undefined)) {
      value.expect(elements ? "list" : typeof literal === "number" ? "number" : "text");
    }
  }
  if (operator === "in") search(right, left);
  const result = Value.madeFrom([left, right]);
  if (operator !== "+") return result;
  // A body is gathered piece by piece, and a command is a list or string that grows.
  for (const part of [left, right]) part.flowsTo.add(result);
  result.elements = left.elements && [...left.elements, ...(right.elements ?? [])];
  return result;
}

export function subscript(container: Value, { literal }: Value): Value {
  if (typeof literal === "string") return container.read(`.${literal}`);
  if (typeof literal === "number") return container.expect(`index ${literal}`).read("[]");
  return container.read("*");
}

export function evaluateCall(call: Call, flow: Flow): Value {
  return (call.receiver && callMethod(call, call.receiver, flow)) ?? callFunction(call, flow) ?? flow.call(call);
}

function callMethod({ name, args }: Call, receiver: Value, flow: Flow): Value | undefined {
  const [first = new Value(), second] = args;
  if (name === "json" && args.length === 0) return flow.parse(receiver);
  if (name === "get" && !first.route && !/^https?:/.test(String(first.literal))) {
    const field = subscript(receiver, first);
    if (first.literal !== undefined || second) return second ? withFallback(field, second) : field;
  }
  if (TEXT_METHODS.has(name)) return receiver.expect("text");
  if (name === "split" && /^[:,~|;]$/.test(String(first.literal))) receiver.expect(`split ${first.literal}`);
  if (SPLITTERS.has(name)) return Value.listOf([Value.either(receiver.expect("text"))]);
  if (SAME_VALUE.has(name)) return receiver;
  if (name === "slice") return receiver.expect("sized");
  if (SEARCHES.has(name)) return search(receiver, first);
  if (name === "toFixed" || name === "toLocaleString") return Value.madeFrom([receiver.expect("number")]);
  if (name === "then") return apply(first, [receiver]);
  if (SAME_LIST.has(name) || ITERATORS.has(name)) return iterate(name, receiver, first);
  if (name === "append" || name === "push") return receiver.hold("[]", first);
  if (name === "extend") return receiver.hold("[]", first.read("[]"));
  if (name === "join") (typeof receiver.literal === "string" ? first : receiver).read("[]").expect("text");
  if (!/^(?:items|entries|values|keys)$/.test(name)) return undefined;
  const member = (args.length ? first : receiver).expect("object").read("*");
  return Value.listOf(name === "keys" ? [] : [name === "values" ? member : Value.tupleOf([new Value(), member])]);
}

function callFunction({ name, args, keywords }: Call, flow: Flow): Value | undefined {
  const [first = new Value(), second] = args;
  if (NUMERIC.has(name)) return first.expect("number");
  if (name === "len") return Value.madeFrom([first.expect("sized")]);
  if (name === "sum") return first.read("[]").expect("number");
  if (name === "b64decode" || name === "atob" || second?.literal === "base64")
    return Value.madeFrom([first.expect("base64")]);
  if (name === "enumerate") return Value.listOf([Value.tupleOf([new Value(), first.read("[]")])]);
  if (name === "zip") return Value.listOf([Value.tupleOf(args.map((list) => list.read("[]")))]);
  if (/^(?:sorted|reversed|list|set|next|choice|min|max)$/.test(name) && args.length > 0) {
    if (second && /min|max/.test(name)) return Value.either(...args).expect("number");
    apply(keywords?.get("key"), [first.read("[]")]);
    return /next|choice|min|max/.test(name) ? first.read("[]") : first;
  }
  if (!RUNNERS.has(name)) return undefined;
  const words = (value?: Value) =>
    value?.elements?.map(({ literal }) => literal?.toString()) ?? value?.literal?.toString().trim().split(/\s+/) ?? [];
  const output = flow.outputOf([...words(first), ...(second?.elements ? words(second) : [])]);
  if (!/^(?:run|Popen)$/.test(name) || keywords?.has("capture_output") || keywords?.has("stdout"))
    output.expect("captured");
  return Value.either(output, flow.call({ name, args, keywords })).hold(".stdout", output);
}

function iterate(method: string, list: Value, callback: Value): Value {
  const item = list.read("[]");
  const returned = apply(
    callback,
    method === "reduce" ? [new Value(), item] : /sort/i.test(method) ? [item, item] : [item],
  );
  if (method === "filter") returned.expect("tested");
  if (SAME_LIST.has(method)) return list;
  if (method === "flatMap") return Value.either(returned);
  return method === "find" || method === "findLast" ? item : Value.listOf([returned]);
}

function apply(callback: Value | undefined, args: Value[]): Value {
  for (const [index, [, parameter]] of (callback?.signature?.parameters ?? []).entries())
    args[index]?.flowInto(parameter);
  return callback?.signature?.returned ?? new Value();
}

function search(container: Value, sought: Value): Value {
  if (typeof sought.literal === "string") container.expect(`has ${sought.literal}`);
  for (const element of container.elements ?? []) operate("==", sought, element);
  return new Value();
}

/** The default in `reply.get("items", [])` or `reply.total || 0` tells the type. */
function withFallback(value: Value, fallback: Value): Value {
  if (typeof fallback.literal === "number") value.expect("number");
  for (const fact of ["list", "object"] as const) if (fallback.facts.has(fact)) value.expect(fact);
  return Value.either(value, fallback);
}
