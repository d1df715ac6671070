import { type Node, type NodeOf, pathOf, walk } from "../../tree/node.js";
import { bind, store } from "./binding.js";
import type { Context } from "./findings.js";
import { either } from "./operations.js";
import type { Tracer } from "./tracer.js";
import { noteDefault } from "./uses.js";
import type { Scope } from "./values.js";
import { elementOf, itemsOf, likelier, numberOf, type Value } from "./values.js";

// Conditions and loops: every branch is taken, knowing what its test says of the command line.

const MAX_UNROLLED = 24;

export function branch(tracer: Tracer, test: Value, run: () => Value): Value {
  const { found } = tracer;
  const changes: Partial<Context> = { conditions: found.context.conditions + 1 };
  if (test?.is === "test") {
    if (test.command) Object.assign(changes, { command: test.command, conditions: 0, loop: undefined });
    if (test.flag) changes.flag = test.flag;
    if (test.counts) changes.counted = true;
    changes.missing = test.missing;
  }
  const { exits } = found;
  const result = unmoved(tracer, () => found.within(changes, run));
  if (found.exits > exits && test?.is === "test") found.require(test.missing ?? []);
  found.exits = exits;
  return result;
}

function unmoved(tracer: Tracer, run: () => Value): Value {
  const mark = tracer.moves.length;
  const result = run();
  for (const undo of tracer.moves.splice(mark).reverse()) undo();
  return result;
}

export function traceIf(tracer: Tracer, { test, body, otherwise }: NodeOf<"if">, scope: Scope): Value {
  if (isMainGuard(test)) return tracer.isMain ? tracer.block([body], scope) : undefined;
  const tested = tracer.evaluate(test, scope);
  const taken = branch(tracer, tested, () => tracer.block([body], scope));
  if (!otherwise) return taken;
  // The rest of a chain of subcommands, or of checks that each end the script, is under no further condition.
  const isChain = tested?.is === "test" && !tested.flag && (!!tested.command || otherwise.is === "if");
  const opposite: Value = tested?.is === "input" ? { is: "test", missing: [tested] } : undefined;
  const other = isChain
    ? tracer.evaluate(otherwise, scope)
    : branch(tracer, opposite, () => tracer.block([otherwise], scope));
  // `x if x else 5` gives an input a default.
  if (otherwise.is !== "block" && taken?.is === "input" && !tracer.found.context.flag)
    noteDefault(tracer.found, taken, other);
  return likelier(taken, other);
}

export function traceLogic(
  tracer: Tracer,
  { operator, operands: [first, second] }: NodeOf<"operation">,
  scope: Scope,
): Value {
  if (!first || !second) return undefined;
  const left = tracer.evaluate(first, scope);
  const isAction = second.is === "block" || second.is === "call" || second.is === "assign";
  if (operator === "and") {
    const right = branch(tracer, isAction || (left?.is === "test" && !left.missing) ? left : undefined, () =>
      tracer.evaluate(second, scope),
    );
    if (left?.is === "test") {
      const defersToRight = left.missing || (left.counts && right?.is === "test");
      if (!defersToRight) return left;
      return right?.is === "test" && !right.missing ? right : undefined;
    }
    return right?.is === "test" && right.missing ? undefined : right;
  }
  const missing = [left, ...itemsOf(left)].flatMap((value) => (value?.is === "input" ? [value] : []));
  let exited = false;
  const right = branch(tracer, { is: "test", missing }, () => {
    const { exits } = tracer.found;
    const value = tracer.evaluate(second, scope);
    exited = tracer.found.exits > exits;
    return value;
  });
  if (!exited) noteDefault(tracer.found, left, right);
  if (left?.is === "test") return either(tracer.found, left, right);
  return left?.is === "literal" && left.value ? left : likelier(left, right);
}

export function traceLoop(tracer: Tracer, loop: NodeOf<"loop">, scope: Scope): undefined {
  const { target, over, test, body } = loop;
  const source = over && tracer.evaluate(over, scope);
  const items = itemsOf(source);
  const isUnrolled =
    items.length > 0 &&
    items.length <= MAX_UNROLLED &&
    tracer.hasTimeToSpare &&
    items.every((item) => item && item.is !== "arguments");
  looping(tracer, () => {
    if (!over) loosen(tracer, loop, scope);
    for (const item of isUnrolled ? items : [elementOf(source)]) {
      if (target) bind(tracer, target, item, scope, true);
      tracer.block(test ? [test, body] : [body], scope);
    }
    return undefined;
  });
}

export function looping(tracer: Tracer, run: () => Value): Value {
  const { found } = tracer;
  const { exits } = found;
  const result = unmoved(tracer, () =>
    found.within({ loop: { conditions: found.context.conditions, positionals: [] } }, run),
  );
  found.exits = exits;
  return result;
}

/** What a loop changes has no fixed value in it: a number becomes a cursor, and the arguments start anywhere. */
function loosen(tracer: Tracer, loop: Node, scope: Scope): void {
  walk(loop, (node) => {
    const name = variableChangedBy(node);
    const variables = name ? scope.holderOf(name)?.variables : undefined;
    const value = variables?.get(name ?? "");
    if (!name || !variables) return;
    if (value?.is === "arguments" && value.ahead === undefined)
      store(tracer, variables, name, { ...value, from: Math.max(value.from, 0), ahead: 0 });
    else if (node.is === "assign" && node.value.is === "operation" && numberOf(value) !== undefined)
      variables.set(name, { is: "cursor", ahead: 0 });
  });
}

function isMainGuard(test: Node): boolean {
  const operands = test.is === "operation" ? test.operands : [test];
  return operands.some((operand) => /^(__name__|require\.main|import\.meta\.(main|url))$/.test(pathOf(operand)));
}

function variableChangedBy(node: Node): string | undefined {
  if (node.is === "assign" && node.target.is === "name") return node.target.name;
  const isShift = node.is === "call" && /\.(shift|pop)$/.test(pathOf(node.callee));
  return isShift ? pathOf(node.callee).split(".")[0] : undefined;
}
