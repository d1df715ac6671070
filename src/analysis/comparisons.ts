import { type Node, pathOf } from "./tree/node.js";

export interface Comparison {
  /** match: one is part of the other, or among its members. */
  kind: "equal" | "order" | "match";
  sides: [Node, Node];
  isNegated: boolean;
}

const KINDS: Record<string, Comparison["kind"]> = { "==": "equal", "!=": "equal", "<": "order", in: "match" };

export function comparisonOf(node: Node): Comparison | undefined {
  if (node.is === "operation") {
    const kind = KINDS[node.operator];
    const [left, right] = node.operands;
    if (!kind || !left || !right) return undefined;
    // Python's `a < b < c`.
    const middle = kind === "order" && left.is === "operation" && left.operator === "<" ? left.operands[1] : undefined;
    return { kind, sides: [middle ?? left, right], isNegated: node.operator === "!=" };
  }
  if (node.is !== "call" || node.callee.is !== "index" || !node.args[0]) return undefined;
  const isMatch = /\.((starts|ends)with|includes|has)$/i.test(pathOf(node.callee));
  return isMatch ? { kind: "match", sides: [node.callee.of, node.args[0]], isNegated: false } : undefined;
}

/** Each side with the other. */
export const bothWays = ({ sides: [a, b] }: Comparison): [Node, Node][] => [
  [a, b],
  [b, a],
];

/** Whether it asks how the file was started, or what type a value has. */
export const isAboutTheProgram = ({ sides }: Comparison) =>
  sides.some(
    (side) =>
      /^(__name__|require\.main)$/.test(pathOf(side)) || (side.is === "operation" && side.operator === "typeof"),
  );
