import { type Node, operation, type Span } from "../tree/node.js";

/** A piece of code as written, without its layout. A name may be a local one; a string is its value. */
export interface Token {
  text: string;
  role?: "name" | "string";
}

/** A statement as far as it runs in one go. What it may or may not run is in its blocks. */
export interface Statement extends Span {
  tokens: Token[];
  /** The same in the common tree, which has no places and keeps less detail. */
  does: Node;
  /** Undefined when it leaves no mark of having run, as a definition or a `try`. */
  ran: boolean | undefined;
  blocks: Block[];
  /** Where a shell sends what it prints, when not to the caller. */
  output?: "stderr" | "elsewhere";
}

export interface Block {
  /** A plain block runs whenever its statement does. */
  kind: "plain" | "branch" | "handler" | "loop" | "function";
  /** What leads into it, for a reader. */
  label: string;
  guard: Token[];
  /** What is true inside a branch. */
  holds?: Node;
  /** The targets of its parameters, or of what it catches. */
  params?: Node[];
  /** The name of a function. */
  name?: string;
  /** Whether a function may be called with no use of its name: it is exported, decorated or overrides another. */
  isHandedOver?: boolean;
  statements: Statement[];
}

export const plain = (statements: Statement[]): Block => ({ kind: "plain", label: "", guard: [], statements });

/** The two ways of an `if`. `before` is what the earlier tests of an `elif` chain have ruled out. */
export function waysOf(
  test: { label: string; tokens: Token[]; node: Node },
  body: Statement[],
  otherwise: (ruledOut: Node) => Statement[],
  before?: Node,
): Block[] {
  const { label, tokens, node } = test;
  const ruledOut = before ? operation("and", before, operation("not", node)) : operation("not", node);
  const guard = [{ text: "else" }, ...tokens];
  return [
    { kind: "branch", label: `if ${label}`, guard: tokens, holds: node, statements: body },
    { kind: "branch", label: `unless ${label}`, guard, holds: ruledOut, statements: otherwise(ruledOut) },
  ];
}

/** The guard of a `case` that is taken when no other is. */
export const noneOf = (tests: Node[]): Node => operation("not", { is: "operation", operator: "or", operands: tests });
