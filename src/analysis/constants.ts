import type { Definitions } from "./definitions.js";
import { variableOf } from "./surroundings.js";
import { literal, type Node, pathOf } from "./tree/node.js";

export type Constant = string | number;

export const MAX_CONSTANTS = 60;
const MAX_LENGTH = 200;
/** How many times over a constant may be made of others. */
const MAX_DEPTH = 4;

const JOINS_PATHS = /(^|\.)(path\.(join|resolve)|(Pure)?Path|expanduser|expandvars|abspath)$|^(join|resolve)$/;
const FOLDERS: [RegExp, string][] = [
  [/(^|\.)(Path\.home|homedir)$|^HOME$/, "~"],
  [/(^|\.)(cwd|getcwd|pwd)$|^PWD$/, "."],
];

const known = new WeakMap<Node, Constant[]>();

/** The strings and numbers that an expression may be, or that it holds as members or keys. The home folder is "~". */
export function constantsOf(node: Node, names: Definitions, depth = 0): Constant[] {
  if (depth > MAX_DEPTH) return [];
  const found = names.rootsOf(node).flatMap((root) => {
    if (!known.has(root)) known.set(root, []).set(root, few(constantsOfRoot(root, names, depth + 1)));
    return known.get(root) ?? [];
  });
  return few(found);
}

const few = (constants: Constant[]) =>
  [...new Set(constants)].filter((one) => `${one}`.length <= MAX_LENGTH).slice(0, MAX_CONSTANTS);

function constantsOfRoot(root: Node, names: Definitions, depth: number): Constant[] {
  const of = (node: Node) => constantsOf(node, names, depth);
  const combined = (parts: Node[], combine: (a: Constant, b: Constant) => Constant) =>
    parts.length === 0
      ? []
      : parts.map(of).reduce((left, right) => few(left.flatMap((a) => right.map((b) => combine(a, b)))));
  const named = variableOf(root, names) ?? (root.is === "call" ? pathOf(root.callee) : "");
  const folder = FOLDERS.find(([pattern]) => pattern.test(named));
  if (folder) return [folder[1]];
  switch (root.is) {
    case "literal":
      return typeof root.value === "string" || Number.isFinite(root.value) ? [root.value as Constant] : [];
    case "list":
      return [...root.items.flatMap(of), ...(root.globs ?? []).map(filledIn)];
    case "spread":
      return of(root.of);
    case "record":
      return root.fields.map(([key]) => key).filter((key) => !/^(\.\.\.|\*\*|)$/.test(key));
    case "template":
      return combined([literal(""), ...root.parts], (a, b) => `${a}${b}`);
    case "operation": {
      const combine = OPERATIONS[root.operator];
      return combine ? combined(root.operands, combine).filter((one) => !Number.isNaN(one)) : [];
    }
    case "call":
      if (JOINS_PATHS.test(pathOf(root.callee))) return combined(root.args, (a, b) => `${a}/${b}`);
      if (root.callee.is === "index" && splitterOf(root) !== undefined)
        return of(root.callee.of).flatMap((list) => `${list}`.trim().split(splitterOf(root) || /\s+/));
      // The bounds of a range, and the default of a setting.
      if (pathOf(root.callee) === "range") return root.args.flatMap(of);
      return variableOf(root, names) ? root.args.slice(1).flatMap(of) : [];
    default:
      return [];
  }
}

/** The fixed text at which a call cuts a string up: "" for white space. Undefined for any other node. */
export function splitterOf(node: Node): string | undefined {
  if (node.is !== "call" || !/\.r?(split|partition)$/.test(pathOf(node.callee))) return undefined;
  const [sign = literal("")] = node.args;
  return sign.is === "literal" && typeof sign.value === "string" ? sign.value : undefined;
}

const OPERATIONS: Record<string, (a: Constant, b: Constant) => Constant> = {
  "+": (a, b) => (typeof a === "number" && typeof b === "number" ? a + b : `${a}${b}`),
  "/": (a, b) => (typeof a === "number" ? a / Number(b) : `${a}/${b}`),
  "*": (a, b) => Number(a) * Number(b),
  "**": (a, b) => Number(a) ** Number(b),
};

/** A word that the glob matches. One that asks for no letter in particular gives "". */
function filledIn(glob: string): string {
  if (!/[^*?]/.test(glob) || /\[[!^]/.test(glob)) return "";
  return glob.replace(/\[(.)[^\]]*\]|[*?]/g, (_, first = "x") => first);
}
