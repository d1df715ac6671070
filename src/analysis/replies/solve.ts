import { groupBy } from "../../base/group-by.js";
import { compareText } from "../../base/order.js";
import { type Access, type Expectation, type Expectations, makeExpectation } from "./expectation.js";
import type { Flow } from "./flow.js";
import type { Value } from "./value.js";

const MAX_DEPTH = 9;
const MIN_DEPTH = 3;
/** How often a value may be packed into a container and taken out again. */
const UNPACKING_ROUNDS = 4;
/** A name with more definitions than this says nothing about which one is called. */
const MAX_NAMESAKES = 6;
/** Visits to values, for each of unpacking and describing: a bound on time that does not depend on the machine. */
const MAX_VISITS = 300_000;

/** What each value in a shape is charged, so that the shape stays small too. */
const VISITS_PER_EXPECTATION = 50;

interface Budget {
  visits: number;
  depth: number;
}

export function solve(flow: Flow): Expectations {
  linkCalls(flow);
  unpack([...flow.replies, ...flow.outputs.values()]);
  return asDeepAsFits((budget) => describeFlow(flow, budget));
}

/** Text that is parsed may come from a file or from a server, so the replies count too. */
export function solveDocuments(flow: Flow): Expectation {
  const sources = [...flow.documents, ...flow.replies];
  linkCalls(flow);
  unpack(sources);
  return asDeepAsFits((budget) => describe(sources, budget));
}

/** Helpers that everything passes through can make a shape explode. A shallower whole beats a deep part. */
function asDeepAsFits<Shape>(describeWithin: (budget: Budget) => Shape): Shape {
  for (let depth = MAX_DEPTH; ; depth -= 2) {
    const budget = { visits: MAX_VISITS, depth };
    const shape = describeWithin(budget);
    if (budget.visits > 0 || depth <= MIN_DEPTH) return shape;
  }
}

function describeFlow(flow: Flow, budget: Budget): Expectations {
  const describeAll = (groups: [string, Value[]][]) =>
    groups.sort(([a], [b]) => compareText(a, b)).map(([key, values]) => [key, describe(values, budget)] as const);
  const reached = reach(flow.replies, budget);
  const results = [...flow.replies, ...flow.calls.map(({ result }) => result)];
  const endpoints = results.filter((value) => value.route && reached.has(value));
  const json = describe([...flow.replies], budget);
  const outputs = describeAll([...flow.outputs].map(([key, output]) => [key, [output]]));
  return {
    ...(flow.replies.size > 0 && { json }),
    routes: Object.fromEntries(describeAll([...groupBy(endpoints, ({ route }) => route as string)])),
    outputs: Object.fromEntries(outputs.filter(([, { facts, steps }]) => facts || steps)),
  };
}

function linkCalls({ calls, functions }: Flow): void {
  for (const { name, args, keywords, result } of calls) {
    const definitions = [...(functions.get(name) ?? [])];
    for (const { parameters, returned } of definitions.length > MAX_NAMESAKES ? [] : definitions) {
      returned.flowsTo.add(result);
      for (const [index, [keyword, parameter]] of parameters.entries()) {
        (keywords?.get(keyword) ?? args[index])?.flowsTo.add(parameter);
      }
    }
  }
}

/** Lets what the code put into a container of its own reach whatever reads it out again. */
function unpack(sources: Value[]): void {
  const budget = { visits: MAX_VISITS };
  for (let round = 0; round < UNPACKING_ROUNDS; round++) {
    const carried = new Set(sources);
    for (const { flowsTo, reads, heldBy } of carried) {
      for (const next of [...flowsTo, ...reads.values(), ...heldBy.map(([, container]) => container)])
        carried.add(next);
    }
    for (const value of carried) {
      for (const [step, container] of value.heldBy) {
        for (const reader of reach([container], budget)) {
          const part = reader.reads.get(step);
          if (part) value.flowsTo.add(part);
        }
      }
    }
  }
}

function reach(values: Iterable<Value>, budget: Pick<Budget, "visits">): Set<Value> {
  const reached = new Set(budget.visits > 0 ? values : []);
  for (const value of reached) for (const next of value.flowsTo) reached.add(next);
  budget.visits -= reached.size;
  return reached;
}

/** A read that is already on the way here is a recursion, such as a walk over a tree, and ends the shape. */
function describe(values: Value[], budget: Budget, above: Value[][] = []): Expectation {
  const reached = [...reach(values, budget)];
  budget.visits -= VISITS_PER_EXPECTATION;
  const reads = reached
    .flatMap((value) => [...value.reads])
    .filter(([step, part]) => !step.startsWith("#") && !above.some((level) => level.includes(part)));
  const steps = [...groupBy(above.length < budget.depth ? reads : [], ([step]) => step)].sort(([a], [b]) =>
    compareText(a, b),
  );
  return makeExpectation(
    reached.flatMap(({ facts }) => [...facts]),
    steps.map(([step, group]): [Access, Expectation] => {
      const parts = group.map(([, part]) => part);
      return [step as Access, describe(parts, budget, [...above, parts])];
    }),
  );
}
