import { checkDepth } from "../../syntax/nesting.js";

/** The little that Python, JavaScript and shell have in common, which is enough to follow an input through a script. */
export type Node =
  | { is: "literal"; value: string | number | boolean | null }
  | { is: "name"; name: string }
  /** `isAttribute`: Python's `a.b`, which is never a key of data. */
  | { is: "index"; of: Node; key: Node; isAttribute?: boolean }
  | { is: "slice"; of: Node; from: Node }
  | { is: "call"; callee: Node; args: Node[]; named?: [string, Node][] }
  /** `globs`: the patterns of a shell `case` or test that are not plain words. */
  | { is: "list"; items: Node[]; globs?: string[]; isTuple?: boolean }
  | { is: "spread"; of: Node }
  | { is: "record"; fields: [string, Node][] }
  | { is: "template"; parts: Node[] }
  /** One of == != < in or and not + /, or any other. `<` stands for every order comparison. */
  | { is: "operation"; operator: string; operands: Node[] }
  | FunctionNode
  | { is: "class"; methods: FunctionNode[] }
  /** A target is a name, an index, a list or record of targets, a spread, or `target or default`. */
  | { is: "assign"; target: Node; value: Node; declares: boolean }
  | { is: "if"; test: Node; body: Node; otherwise?: Node }
  | { is: "loop"; target?: Node; over?: Node; test?: Node; body: Node }
  /** `fed`: its standard input comes from a pipe or a file, not from the caller. `captured`: its output is a value. */
  | { is: "block"; items: Node[]; fed?: boolean; captured?: boolean }
  | { is: "return"; value: Node }
  | { is: "import"; module: string };

export type NodeOf<Kind extends Node["is"]> = Extract<Node, { is: Kind }>;

export interface FunctionNode {
  is: "function";
  name: string;
  params: { target: Node; annotation?: Node }[];
  body: Node;
  decorators?: Node[];
}

/** One parsed file. */
export interface Module {
  body: Node;
  /** Its code without comments and blank lines. */
  bare: string;
}

export interface Span {
  from: number;
  to: number;
}

export const NOTHING: Node = { is: "block", items: [] };

export const literal = (value: string | number | boolean | null): Node => ({ is: "literal", value });
export const name = (name: string): Node => ({ is: "name", name });
export const member = (of: Node, key: string | number): Node => ({ is: "index", of, key: literal(key) });
export const attribute = (of: Node, key: string): Node => ({ is: "index", of, key: literal(key), isAttribute: true });
export const call = (callee: string, ...args: Node[]): Node => ({ is: "call", callee: name(callee), args });
export const list = (items: Node[]): Node => ({ is: "list", items });
export const block = (items: Node[]): Node => ({ is: "block", items });
export const operation = (operator: string, ...operands: Node[]): Node => ({ is: "operation", operator, operands });
export const assign = (target: Node, value: Node, declares = true): Node => ({ is: "assign", target, value, declares });

/** A `switch`, `match` or `case` as a chain of conditions. A branch with no test is the default. */
export function branches(cases: { test?: Node; body: Node }[]): Node {
  return block(cases.map(({ test, body }) => ({ is: "if", test: test ?? NOTHING, body })));
}

export function walk(node: Node, visit: (node: Node) => void, depth = 0): void {
  checkDepth(depth);
  visit(node);
  if (node.is === "literal" || node.is === "name") return;
  for (const child of childrenOf(node)) if (child) walk(child, visit, depth + 1);
}

export function childrenOf(node: Node): (Node | undefined)[] {
  switch (node.is) {
    case "index":
      return [node.of, node.key];
    case "slice":
    case "spread":
      return [node.of];
    case "call":
      return [node.callee].concat(node.args, node.named?.map((pair) => pair[1]) ?? []);
    case "list":
    case "block":
      return node.items;
    case "record":
      return node.fields.map(([, value]) => value);
    case "template":
      return node.parts;
    case "operation":
      return node.operands;
    case "function":
      return [node.body];
    case "class":
      return node.methods;
    case "assign":
      return [node.target, node.value];
    case "if":
      return [node.test, node.body, node.otherwise];
    case "loop":
      return [node.over, node.test, node.body];
    case "return":
      return [node.value];
    default:
      return [];
  }
}

/** Drops comments, trailing spaces and blank lines, but leaves what is inside strings as it is. */
export function withoutComments(text: string, comments: Span[], strings: Span[]): string {
  const tidy = (code: string) => code.replace(/(?<![^\S\n])[^\S\n]+\n/g, "\n").replace(/\n{2,}/g, "\n");
  let bare = "";
  let code = "";
  let at = 0;
  const commentSpans = new Set(comments);
  for (const span of [...comments, ...strings].sort((a, b) => a.from - b.from)) {
    const { from, to } = span;
    if (from < at) continue;
    code += text.slice(at, from);
    at = to;
    if (commentSpans.has(span)) continue;
    bare += tidy(code) + text.slice(from, to);
    code = "";
  }
  return (bare + tidy(code + text.slice(at))).trim();
}

/** A callee as it is written: `os.path.join`. */
export function pathOf(node: Node): string {
  if (node.is === "index") return `${pathOf(node.of)}.${node.key.is === "literal" ? node.key.value : ""}`;
  if (node.is === "name") return node.name;
  return node.is === "import" ? node.module : "?";
}
