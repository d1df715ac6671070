import type { Definitions } from "./definitions.js";
import { type Node, pathOf } from "./tree/node.js";

const SHELLS_OWN = /^(BASH\w*|OPT(ARG|IND)|REPLY|RANDOM|SECONDS|LINENO|FUNCNAME|PIPESTATUS|IFS|E?UID|PPID|PATH)$/;
const ENVIRONMENT = /(^|\.)environ$|^(process|Bun|Deno)\.env$/;

const textOf = (node: Node | undefined) => (node?.is === "literal" ? `${node.value}` : undefined);

/** The environment variable that an expression reads, unless the file itself sets it. */
export function variableOf(node: Node, names: Definitions): string | undefined {
  if (node.is === "name") {
    const [, variable] = /^\$([A-Z][A-Z\d_]*)$/.exec(node.name) ?? [];
    const [first] = names.valuesOf(node.name);
    const keepsIt = first?.is === "operation" && first.operands.some((one) => pathOf(one) === node.name);
    return variable && !SHELLS_OWN.test(variable) && (!first || keepsIt) ? variable : undefined;
  }
  const [table, key] = lookupOf(node) ?? [];
  const isEnvironment = (one: Node) => ENVIRONMENT.test(pathOf(one));
  const isGetenv = node.is === "call" && /(^|\.)getenv$/.test(pathOf(node.callee));
  const named = isGetenv ? node.args[0] : table && [table, ...names.rootsOf(table)].some(isEnvironment) && key;
  const variable = named ? textOf(names.rootsOf(named)[0]) : undefined;
  const isSet = ["os.environ", "process.env"].some((owner) => names.valuesOf(`${owner}.${variable}`).length > 0);
  return isSet ? undefined : variable;
}

/** The table and the key of `table[key]`, `table.get(key)` and `key in table`. */
export function lookupOf(node: Node): [Node, Node] | undefined {
  if (node.is === "index") return [node.of, node.key];
  const [key, table] = node.is === "operation" && node.operator === "in" ? node.operands : [];
  if (key && table) return [table, key];
  if (node.is !== "call" || node.callee.is !== "index" || !node.args[0]) return undefined;
  return /\.(get|index|indexOf)$/.test(pathOf(node.callee)) ? [node.callee.of, node.args[0]] : undefined;
}

/** The path whose existence a call tests. */
export function testedPathOf(node: Node): { path: Node; isFolder: boolean } | undefined {
  if (node.is !== "call") return undefined;
  const callee = pathOf(node.callee);
  if (!/^#test-[efdrswxLh]$|(^|\.)(l?exists|is_?file|is_?dir|access|(exists|access|l?stat)Sync)$/.test(callee))
    return undefined;
  const path = node.args[0] ?? (node.callee.is === "index" ? node.callee.of : undefined);
  return path && { path, isFolder: /(-d|dir)$/.test(callee) };
}

function readsClock(node: Node, part: RegExp, format: RegExp): boolean {
  if (node.is === "index") return part.test(textOf(node.key) ?? "");
  if (node.is === "record") return node.fields.some(([key]) => part.test(key));
  if (node.is !== "call" || !/^date$|strftime$/.test(pathOf(node.callee))) return false;
  return node.args.some((arg) => format.test(textOf(arg) ?? ""));
}

export const readsWeekday = (node: Node) =>
  readsClock(node, /^((iso)?weekday|isocalendar|tm_wday|get(UTC)?Day)$/, /%-?[uwaA]/);

export const readsHour = (node: Node) => readsClock(node, /^(hour|tm_hour|get(UTC)?Hours)$/, /^\W*%[-_]?[Hk]/);
