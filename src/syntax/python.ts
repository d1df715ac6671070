import type { TreeCursor } from "@lezer/common";
import { parser } from "@lezer/python";
import { checkBrackets } from "./nesting.js";
import type { Code } from "./parse-once.js";

/** A node of Lezer's Python grammar. Lezer's own nodes are made anew at each step of a walk, which is slow. */
export interface PythonNode {
  readonly name: string;
  readonly from: number;
  readonly to: number;
  /** With punctuation and keywords, and without comments. */
  readonly children: readonly PythonNode[];
}

export interface PythonTree {
  root: PythonNode;
  comments: PythonNode[];
  strings: PythonNode[];
}

const NO_CHILDREN: readonly PythonNode[] = [];

export function parsePython({ text }: Code): PythonTree {
  checkBrackets(text);
  const comments: PythonNode[] = [];
  const strings: PythonNode[] = [];
  const copy = (cursor: TreeCursor): PythonNode => {
    const { name, from, to } = cursor;
    const node = { name, from, to, children: cursor.firstChild() ? copySiblings(cursor) : NO_CHILDREN };
    if (name === "String" || name === "FormatString") strings.push(node);
    return node;
  };
  const copySiblings = (cursor: TreeCursor): PythonNode[] => {
    const siblings: PythonNode[] = [];
    do (cursor.name === "Comment" ? comments : siblings).push(copy(cursor));
    while (cursor.nextSibling());
    cursor.parent();
    return siblings;
  };
  return { root: copy(parser.parse(text).cursor()), comments, strings };
}

export const childNamed = (node: PythonNode, name: string) => node.children.find((child) => child.name === name);

export const childrenNamed = (node: PythonNode, name: string) => node.children.filter((child) => child.name === name);

/** The grammar is flat: a node's parts lie side by side, between the tokens that separate them. */
export function splitAt(nodes: readonly PythonNode[], ...separators: string[]): PythonNode[][] {
  let part: PythonNode[] = [];
  const parts = [part];
  for (const node of nodes) {
    if (separators.includes(node.name)) {
      part = [];
      parts.push(part);
    } else part.push(node);
  }
  return parts;
}
