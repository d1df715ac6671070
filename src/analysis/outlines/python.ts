import type { Reach } from "../../sandbox/contract.js";
import type { Code } from "../../syntax/parse-once.js";
import { childNamed, childrenNamed, type PythonNode, parsePython, splitAt } from "../../syntax/python.js";
import { Lines } from "../lines.js";
import { call, NOTHING, type Node, operation } from "../tree/node.js";
import { Lowering } from "../tree/python.js";
import { unquote } from "../tree/python-strings.js";
import { type Block, noneOf, plain, type Statement, type Token, waysOf } from "./outline.js";

export function outlinePython(code: Code, reaches: Reach[]): Statement[] {
  return new Outliner(code.text, new Set(reaches.flatMap(({ lines }) => lines))).statements(parsePython(code).root);
}

/** A keyword, what follows it, and its body. */
interface Clause {
  head: PythonNode[];
  body: PythonNode;
}

function clausesOf(node: PythonNode): Clause[] {
  const bodies = childrenNamed(node, "Body");
  const heads = splitAt(node.children, "Body");
  return bodies.map((body, at) => ({ head: heads[at] ?? [], body }));
}

const isDocstring = ({ name, children }: PythonNode) =>
  name === "ExpressionStatement" && children.length === 1 && children[0]?.name === "String";

class Outliner {
  readonly #lowering: Lowering;
  readonly #lines: Lines;
  #isInSubclass = false;

  constructor(
    readonly text: string,
    readonly reached: Set<number>,
  ) {
    this.#lowering = new Lowering(text);
    this.#lines = new Lines(text);
  }

  statements(parent: PythonNode): Statement[] {
    return parent.children.flatMap((node) => {
      if (node.name === "StatementGroup") return this.statements(node);
      return node.children.length === 0 || isDocstring(node) ? [] : this.#statement(node);
    });
  }

  #statement(node: PythonNode, decorators: PythonNode[] = []): Statement {
    const clauses = clausesOf(node);
    const head = clauses[0]?.head ?? [node];
    const others = () => clauses.slice(1).map((clause) => this.#block("branch", clause));
    switch (node.name) {
      case "DecoratedStatement":
        return this.#statement(node.children.at(-1) ?? node, childrenNamed(node, "Decorator"));
      case "FunctionDefinition": {
        const { name, params } = this.#lowering.function({ ...node, children: [...head, { ...node, children: [] }] });
        const isHandedOver = decorators.length > 0 || this.#isInSubclass || name.startsWith("__");
        const blocks = clauses.map((clause) => ({
          ...this.#block("function", clause),
          guard: this.#tokens([...decorators, ...childrenNamed(node, "ParamList")]),
          params: params.map(({ target }) => target),
          ...{ name, isHandedOver },
        }));
        return { from: node.from, to: node.to, tokens: [], does: NOTHING, ran: undefined, blocks };
      }
      case "ClassDefinition": {
        const outer = this.#isInSubclass;
        this.#isInSubclass = !!childNamed(node, "ArgList");
        const blocks = clauses.map(({ body }) => plain(this.statements(body)));
        this.#isInSubclass = outer;
        return this.#made(node, head, NOTHING, blocks);
      }
      case "IfStatement":
        return this.#chain(node, clauses);
      case "MatchStatement":
        return this.#match(node);
      case "TryStatement": {
        const blocks = clauses.map((clause) =>
          this.#block(clause.head[0]?.name === "except" ? "handler" : "plain", clause),
        );
        return this.#made(node, head, NOTHING, blocks);
      }
      case "ForStatement":
      case "WhileStatement":
      case "WithStatement": {
        const emptied = { ...node, children: [...head, { ...node, name: "Body", children: [] }] };
        const own = clauses
          .slice(0, 1)
          .map((one) => this.#block(node.name === "WithStatement" ? "plain" : "loop", one));
        return this.#made(node, head, this.#lowering.lower(emptied), [...own, ...others()]);
      }
      case "BreakStatement":
      case "ContinueStatement":
      case "DeleteStatement":
        return this.#made(node, head, call(node.name));
      default:
        return this.#made(node, head, this.#lowering.lower(node));
    }
  }

  #made({ from, to }: PythonNode, head: readonly PythonNode[], does: Node, blocks: Block[] = []): Statement {
    const span = { from: head[0]?.from ?? from, to: head.at(-1)?.to ?? to };
    const ran = this.#lines.of(span).some((line) => this.reached.has(line));
    return { from: span.from, to, tokens: this.#tokens(head), does, ran, blocks };
  }

  #block(kind: Block["kind"], { head, body }: Clause): Block {
    const caught = kind === "handler" && head.at(-2)?.name === "as" ? head.slice(-1) : [];
    const params = caught.map((node) => this.#lowering.lower(node));
    return { kind, label: this.#textOf(head), guard: this.#tokens(head), params, statements: this.statements(body) };
  }

  #chain(node: PythonNode, clauses: Clause[], at = 0, before?: Node): Statement {
    const { head, body } = clauses[at] ?? { head: [], body: node };
    const written = head.slice(1);
    const test = {
      label: this.#textOf(written),
      tokens: this.#tokens(written),
      node: this.#lowering.lower(written[0]),
    };
    const otherwise = (ruledOut: Node) => {
      const next = clauses[at + 1];
      if (next?.head[0]?.name === "elif") return [this.#chain(node, clauses, at + 1, ruledOut)];
      return next ? this.statements(next.body) : [];
    };
    const made = this.#made(node, written, test.node, waysOf(test, this.statements(body), otherwise, before));
    return { ...made, from: head[0]?.from ?? made.from };
  }

  #match(node: PythonNode): Statement {
    const head = node.children.slice(0, -1);
    const subject = this.#lowering.lower(head[1]);
    const tests: Node[] = [];
    const blocks = (node.children.at(-1)?.children ?? []).flatMap(clausesOf).map((clause) => {
      const [, pattern, guard] = clause.head;
      const matches = operation("in", subject, this.#lowering.lower(pattern));
      const holds = pattern?.name === "CapturePattern" ? noneOf([...tests]) : matches;
      tests.push(matches);
      const made = this.#block("branch", clause);
      const extra = guard ? this.#lowering.lower(guard.children.at(-1)) : NOTHING;
      return { ...made, guard: [...this.#tokens(head), ...made.guard], holds: operation("and", holds, extra) };
    });
    return this.#made(node, head, subject, blocks);
  }

  #textOf(nodes: readonly PythonNode[]): string {
    return this.text.slice(nodes[0]?.from ?? 0, nodes.at(-1)?.to ?? 0);
  }

  #tokens(nodes: readonly PythonNode[], tokens: Token[] = [], parent = ""): Token[] {
    for (const [at, node] of nodes.entries()) {
      const { name, children } = node;
      const text =
        children.length === 0 || name.endsWith("String") || name === "FormatSpec" ? this.#textOf([node]) : "";
      const isKeyword = parent === "ArgList" && nodes[at + 1]?.name === "AssignOp";
      if (/^([(),]|TypeDef)$/.test(name)) continue;
      if (name === "VariableName" && !isKeyword) tokens.push({ text, role: "name" });
      else if (name === "String") tokens.push({ text: unquote(text), role: "string" });
      else if (name === "FormatString") this.#formatted(node, tokens);
      else if (/^(ParenthesizedExpression|ContinuedString)$/.test(name)) this.#tokens(children, tokens);
      else if (text) tokens.push({ text });
      else {
        tokens.push({ text: name });
        this.#tokens(children, tokens, name).push({ text: ")" });
      }
    }
    return tokens;
  }

  #formatted(node: PythonNode, tokens: Token[]): void {
    const [opening = "", quote = ""] = /^\w*("""|'''|.)/.exec(this.#textOf([node])) ?? [];
    let from = node.from + opening.length;
    const textUpTo = (to: number) =>
      tokens.push({ text: unquote(`"""${this.text.slice(from, to)}"""`), role: "string" });
    for (const replacement of childrenNamed(node, "FormatReplacement")) {
      textUpTo(replacement.from);
      this.#tokens(replacement.children, tokens);
      from = replacement.to;
    }
    textUpTo(node.to - quote.length);
  }
}
