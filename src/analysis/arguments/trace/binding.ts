import type { Node } from "../../tree/node.js";
import { sliceOf } from "./members.js";
import type { Tracer } from "./tracer.js";
import { noteDefault } from "./uses.js";
import type { Scope } from "./values.js";
import { fieldsOf, known, textOf, type Value } from "./values.js";

// What an assignment says of the value assigned.

export function bind(tracer: Tracer, target: Node, value: Value, scope: Scope, declares: boolean): Value {
  const { found } = tracer;
  if (target.is === "operation") {
    const [inner, fallback] = target.operands;
    const standIn = fallback && tracer.evaluate(fallback, scope);
    if (value?.is === "input" && tracer.stack.at(-1)?.node.params.every((param) => param.target !== target) !== false)
      noteDefault(found, value, standIn);
    if (inner) bind(tracer, inner, value ?? standIn, scope, declares);
  } else if (target.is === "list") {
    if (value?.is === "arguments" && target.items.every((item) => item.is === "name"))
      found.unpack(value.from, target.items.length);
    for (const [at, item] of target.items.entries()) {
      if (item.is === "spread") bind(tracer, item.of, sliceOf(value, at), scope, declares);
      else if (item.is !== "block") bind(tracer, item, tracer.index(value, known(at)), scope, declares);
    }
  } else if (target.is === "record") {
    for (const [key, field] of target.fields)
      bind(tracer, field, key === "..." ? value : tracer.index(value, known(key)), scope, declares);
  } else if (target.is === "name" && target.name === "*") {
    for (const [name, field] of fieldsOf(value)) scope.variables.set(name, field);
  } else if (target.is === "name") {
    const holder = declares ? scope : (scope.holderOf(target.name) ?? scope.outermost);
    return store(tracer, holder.variables, target.name, value);
  } else if (target.is === "index") {
    const record = tracer.evaluate(target.of, scope);
    const key = tracer.evaluate(target.key, scope);
    if (record?.is === "record" && key?.is === "word") record.options = true;
    else if (record?.is === "record" && textOf(key)) store(tracer, record.fields, textOf(key) ?? "", value);
  }
  return value;
}

export function store(tracer: Tracer, variables: Map<string, Value>, name: string, given: Value): Value {
  const { found } = tracer;
  const { flag, loop, conditions } = found.context;
  const before = variables.get(name);
  let value = given;
  if (given?.is === "word" && !flag && loop && conditions > loop.conditions && given.ahead === 0 && !given.cut) {
    // In a loop over the arguments, what is kept that is no flag is the next positional.
    if (!loop.positionals.includes(name)) loop.positionals.push(name);
    value = found.positional(given.from + loop.positionals.indexOf(name));
  } else if (given?.is === "word" && flag) value = found.inputOf(given) ?? given;
  if (before?.is === "arguments" || before?.is === "cursor") tracer.moves.push(() => variables.set(name, before));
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
