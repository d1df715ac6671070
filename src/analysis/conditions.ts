import path from "node:path";
import { SKILL_PATH } from "../sandbox/contract.js";
import { unlessTooDeep } from "../syntax/nesting.js";
import { EXITS } from "./calls.js";
import { bothWays, comparisonOf, isAboutTheProgram } from "./comparisons.js";
import { type Constant, constantsOf, MAX_CONSTANTS, splitterOf } from "./constants.js";
import { Definitions } from "./definitions.js";
import type { SourceFile } from "./source-file.js";
import { lookupOf, readsHour, readsWeekday, testedPathOf, variableOf } from "./surroundings.js";
import { block, NOTHING, type Node, pathOf, walk } from "./tree/node.js";
import { parseFile } from "./tree/parsed-file.js";

/** What a skill's code looks at to choose its way. */
export interface Conditions {
  /** Environment variables, with the values that they are compared with; "1" for one that only needs to be set. */
  variables: { name: string; values: string[] }[];
  /** Absolute, under "~/", or relative to the work folder. One that is tested as a folder ends in "/". */
  paths: string[];
  /** Whether it reads the weekday. */
  readsCalendar: boolean;
  /** The hours of the day at and beside those that it compares the time with. */
  hours: number[];
  /** What it compares values with, then what it looks them up by. */
  strings: string[];
  numbers: number[];
  /** The signs at which it cuts a text up. */
  separators: string[];
}

interface Found {
  variables: Map<string, Set<string>>;
  paths: Set<string>;
  readsCalendar: boolean;
  hours: Set<number>;
  compared: Set<Constant>;
  keys: Set<Constant>;
  separators: Set<string>;
}

export function conditionsIn(sources: SourceFile[]): Conditions {
  const found: Found = {
    variables: new Map(),
    paths: new Set(),
    readsCalendar: false,
    hours: new Set(),
    compared: new Set(),
    keys: new Set(),
    separators: new Set(),
  };
  const bodies = sources.map((source) => parseFile(source).structure().body);
  const shared = unlessTooDeep(() => new Definitions(block(bodies)));
  for (const body of bodies) {
    unlessTooDeep(() => {
      const names = new Definitions(body, shared);
      walk(body, (node) => read(node, names, found));
    });
  }
  const constants = [...found.compared, ...found.keys].filter((one) => one !== "" && !`${one}`.includes("{{"));
  const isNumber = (one: Constant) => typeof one === "number" || /^-?\d+(\.\d+)?$/.test(one);
  const first = <T>(items: T[]) => [...new Set(items)].slice(0, MAX_CONSTANTS);
  const own = new Set(sources.map((source) => source.path.split("/")[0]));
  return {
    variables: first([...found.variables]).map(([name, values]) => ({
      name,
      values: values.size > 0 ? first([...values]) : ["1"],
    })),
    paths: first([...found.paths].filter((one) => !isSkillsOwn(one, own))),
    readsCalendar: found.readsCalendar,
    hours: [...found.hours].filter((hour) => hour >= 0 && hour < 24).sort((a, b) => a - b),
    strings: first(constants.filter((one) => !isNumber(one)).map(String)),
    numbers: first(constants.filter(isNumber).map(Number)),
    separators: first([...found.separators]),
  };
}

function read(node: Node, names: Definitions, found: Found): void {
  found.readsCalendar ||= readsWeekday(node);
  readComparison(node, names, found);
  const separator = splitterOf(node) ?? "";
  if (/^[^\p{L}\p{N}\s]$/u.test(separator)) found.separators.add(separator);
  for (const variable of switchesIn(node, names)) valuesOf(variable, found);

  const [table, key] = lookupOf(node) ?? [];
  const tables = table && key?.is !== "literal" ? names.rootsOf(table) : [];
  const keyed = tables.filter(({ is }) => is === "record" || (is === "list" && node.is === "call"));
  for (const constant of keyed.flatMap((one) => constantsOf(one, names))) {
    found.keys.add(constant);
    for (const variable of variablesOf(key ?? NOTHING, names)) valuesOf(variable, found).add(`${constant}`);
  }

  const tested = testedPathOf(node);
  for (const constant of tested ? constantsOf(tested.path, names) : []) {
    const tidy = path.posix.normalize(`${constant}${tested?.isFolder ? "/" : ""}`.replace(/^\$\{?HOME\}?/, "~"));
    if (constant !== "" && !/^[.~]?\/?$|^\.\.|^\/(dev|proc)\/|[*$\n]|\{\{/.test(tidy)) found.paths.add(tidy);
  }
}

function readComparison(node: Node, names: Definitions, found: Found): void {
  if (node.is === "call" && /^(Math\.)?(min|max)$/.test(pathOf(node.callee)) && node.args.length > 1)
    for (const bound of node.args.flatMap((arg) => constantsOf(arg, names))) found.compared.add(bound);
  const comparison = comparisonOf(node);
  if (!comparison || isAboutTheProgram(comparison)) return;
  for (const [subject, other] of bothWays(comparison)) {
    const constants = constantsOf(other, names).filter((one) => one !== "");
    const variables = constants.length > 0 ? variablesOf(subject, names) : [];
    const isHour = constants.length > 0 && names.mentions(subject, readsHour);
    for (const constant of constants) {
      found.compared.add(constant);
      const isBound = comparison.kind === "order" && Number.isFinite(Number(constant));
      const values = isBound ? beside(Number(constant)) : [constant];
      for (const variable of variables) for (const value of values) valuesOf(variable, found).add(`${value}`);
      // "0930" and "09:30" are in the hour 9.
      const hour = Number.parseInt(`${constant}`.replace(/(?<=\d):?\d\d$/, ""), 10);
      if (isHour) for (const one of beside(hour)) found.hours.add(one);
    }
  }
}

const beside = (number: number) => [number, number + 1, number - 1];

function valuesOf(variable: string, { variables }: Found): Set<string> {
  const values = variables.get(variable) ?? new Set();
  variables.set(variable, values);
  return values;
}

const variablesOf = (node: Node, names: Definitions) =>
  names.rootsOf(node).flatMap((root) => variableOf(root, names) ?? []);

/** The variables whose being set chooses between the ways of a branch, other than those that the code cannot do without. */
function switchesIn(node: Node, names: Definitions): string[] {
  const branch = branchOf(node);
  if (!branch) return [];
  const inTest = (test: Node, ifTrue?: Node, ifFalse?: Node): string[] => {
    if (test.is === "block") return inTest(test.items.at(-1) ?? { is: "literal", value: null }, ifTrue, ifFalse);
    if (test.is === "operation" && /^(not|and|or)$/.test(test.operator)) {
      const [a, b] = test.operator === "not" ? [ifFalse, ifTrue] : [ifTrue, ifFalse];
      return test.operands.flatMap((operand) => inTest(operand, a, b));
    }
    const comparison = variableOf(test, names) ? undefined : comparisonOf(test);
    if (!comparison) return ifFalse && endsInExit(ifFalse, names) ? [] : variablesOf(test, names);
    const [subject] = bothWays(comparison).find(([, other]) => isEmpty(other)) ?? [];
    if (!subject) return [];
    return comparison.isNegated ? inTest(subject, ifTrue, ifFalse) : inTest(subject, ifFalse, ifTrue);
  };
  return inTest(...branch);
}

const isEmpty = (node: Node): boolean =>
  node.is === "list"
    ? node.items.length === 1 && node.items.every(isEmpty)
    : (node.is === "literal" && !node.value && node.value !== 0) || (node.is === "template" && node.parts.length === 0);

/** A test, what follows when it holds, and what follows when it does not. `a or "default"` is no branch. */
function branchOf(node: Node): [Node, Node | undefined, Node | undefined] | undefined {
  if (node.is === "if") return [node.test, node.body, node.otherwise];
  const [left, right] = node.is === "operation" ? node.operands : [];
  if (node.is !== "operation" || !left || (right?.is !== "block" && right?.is !== "call")) return undefined;
  if (node.operator === "and") return [left, right, undefined];
  return node.operator === "or" ? [left, undefined, right] : undefined;
}

function endsInExit(node: Node | undefined, names: Definitions, mayFollow = true): boolean {
  if (node?.is === "block") return endsInExit(node.items.at(-1), names, mayFollow);
  if (node?.is === "return")
    return node.value.is === "literal" ? Number(node.value.value) > 0 : endsInExit(node.value, names, mayFollow);
  if (node?.is !== "call") return false;
  const [helper] = mayFollow ? names.valuesOf(pathOf(node.callee)) : [];
  return helper?.is === "function" ? endsInExit(helper.body, names, false) : EXITS.test(pathOf(node.callee));
}

/** The common tree has a shell's `$0` as "script". */
function isSkillsOwn(file: string, ownTops: Set<string | undefined>): boolean {
  const [top] = file.split("/");
  return (
    file.startsWith(`${SKILL_PATH}/`) || file.includes("/skills/") || top === "script" || (!!top && ownTops.has(top))
  );
}
