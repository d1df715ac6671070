import { createRequire } from "node:module";
import type * as Babel from "@babel/types";
import type { Reach } from "../../sandbox/contract.js";
import { parseJavaScript } from "../../syntax/javascript.js";
import type { SourceFile } from "../source-file.js";
import { Lowering } from "../tree/javascript.js";
import { call, type FunctionNode, NOTHING, type Node, operation } from "../tree/node.js";
import { type Block, noneOf, plain, type Statement, type Token, waysOf } from "./outline.js";

const require = createRequire(import.meta.url);

/** Undefined for text that does not parse. */
export function outlineJavaScript(source: SourceFile, reaches: Reach[]): Statement[] | undefined {
  const file = parseJavaScript(source);
  return file ? new Outliner(source.text, reaches).statements(file.program) : undefined;
}

/** The body of a function is a block of its own. */
class ShallowLowering extends Lowering {
  override function(node: Babel.Function): FunctionNode {
    return { is: "function", name: "", params: node.params.map((one) => ({ target: this.lower(one) })), body: NOTHING };
  }
}

type Part = Babel.Node | null | undefined;

/** The tokens of a statement's own code, and the blocks that lie within that. */
interface Own {
  tokens: Token[];
  blocks: Block[];
}

class Outliner {
  // Slow to load, and most skills have no JavaScript.
  readonly #babel: typeof Babel = require("@babel/types");
  readonly #lowering = new ShallowLowering();
  /** For each offset, how many calls ran it. */
  readonly #runs: Int32Array;

  constructor(
    readonly text: string,
    reaches: Reach[],
  ) {
    const changes = new Int32Array(text.length + 1);
    for (const [from, to] of reaches.flatMap(({ skipped = [] }) => skipped)) {
      changes[from] = (changes[from] ?? 0) - 1;
      changes[to] = (changes[to] ?? 0) + 1;
    }
    let runs = reaches.length;
    this.#runs = changes.map((change) => (runs += change));
  }

  statements(node: Part): Statement[] {
    if (!node || /^(EmptyStatement|TS(Interface|TypeAlias)Declaration)$/.test(node.type)) return [];
    if (node.type === "Program" || node.type === "BlockStatement")
      return node.body.flatMap((one) => this.statements(one));
    return [this.#statement(node)];
  }

  #statement(node: Babel.Node, before?: Node): Statement {
    const lower = (part: Part) => this.#lowering.lower(part);
    switch (node.type) {
      case "IfStatement":
        return this.#made(node, [node.test], lower(node.test), this.#ways(node, before));
      case "SwitchStatement": {
        const tests = node.cases.map(({ test }) => test && operation("==", lower(node.discriminant), lower(test)));
        const subject = this.#own([node.discriminant]).tokens;
        let first = 0;
        const blocks = node.cases.flatMap(({ test, consequent }, at): Block[] => {
          if (consequent.length === 0) return [];
          const labels = node.cases.slice(first, at + 1).map((one) => one.test);
          const holds = test
            ? operation("or", ...tests.slice(first, at + 1).flatMap((one) => one ?? []))
            : noneOf(tests.flatMap((one) => one ?? []));
          first = at + 1;
          // The `break` that ends a case skips no item, but it is part of the shape.
          const statements = consequent
            .flatMap((one) => this.statements(one))
            .map((one) => (one.tokens[0]?.text.startsWith("Break") ? { ...one, does: NOTHING, ran: undefined } : one));
          const label = test ? `case ${this.#textOf(test)}` : "default";
          return [{ kind: "branch", label, guard: [...subject, ...this.#own(labels).tokens], holds, statements }];
        });
        return this.#made(node, [node.discriminant], lower(node.discriminant), blocks);
      }
      case "TryStatement": {
        const handler: Block = {
          kind: "handler",
          label: "catch",
          guard: [],
          params: [lower(node.handler?.param)],
          statements: this.statements(node.handler?.body),
        };
        return this.#made(node, [], NOTHING, [
          plain(this.statements(node.block)),
          handler,
          plain(this.statements(node.finalizer)),
        ]);
      }
      case "ForStatement":
      case "ForOfStatement":
      case "ForInStatement":
      case "WhileStatement":
      case "DoWhileStatement": {
        const emptied = { ...node, body: this.#babel.emptyStatement() };
        const label = this.text.slice(node.start ?? 0, node.body.start ?? 0).trim();
        const body: Block = {
          kind: "loop",
          label,
          guard: this.#own([emptied]).tokens,
          statements: this.statements(node.body),
        };
        return this.#made(node, [emptied], lower(emptied), [body]);
      }
      case "LabeledStatement":
        return this.#statement(node.body);
      case "BreakStatement":
      case "ContinueStatement":
        return this.#made(node, [node], call(node.type));
      case "ExpressionStatement":
        return node.expression.type === "LogicalExpression"
          ? this.#logical(node.expression)
          : this.#statement(node.expression);
      default: {
        const made = this.#made(node, [node], lower(node));
        const isExported = node.type.startsWith("Export");
        const blocks = isExported ? made.blocks.map((block) => ({ ...block, isHandedOver: true })) : made.blocks;
        const isHoisted = (isExported ? Reflect.get(node, "declaration") : node)?.type === "FunctionDeclaration";
        return { ...made, blocks, ran: isHoisted ? undefined : made.ran };
      }
    }
  }

  #ways(node: Babel.IfStatement | Babel.ConditionalExpression, before?: Node): Block[] {
    const { test, consequent, alternate } = node;
    const otherwise = (ruledOut: Node) =>
      alternate?.type === "IfStatement" ? [this.#statement(alternate, ruledOut)] : this.statements(alternate);
    return waysOf(this.#test(test), this.statements(consequent), otherwise, before);
  }

  /** `isReady || giveUp();` */
  #logical(node: Babel.LogicalExpression): Statement {
    const test = this.#test(node.left);
    const right = this.statements(node.right);
    const blocks = node.operator === "&&" ? waysOf(test, right, () => []) : waysOf(test, [], () => right);
    return this.#made(node, [node.left], test.node, blocks);
  }

  #test(node: Babel.Node) {
    return { label: this.#textOf(node), tokens: this.#own([node], false).tokens, node: this.#lowering.lower(node) };
  }

  #made({ start, end }: Babel.Node, head: Part[], does: Node, blocks: Block[] = []): Statement {
    const own = this.#own(head);
    const ran = (this.#runs[start ?? 0] ?? 0) > 0;
    return { from: start ?? 0, to: end ?? 0, tokens: own.tokens, does, ran, blocks: [...own.blocks, ...blocks] };
  }

  #textOf({ start, end }: Babel.Node): string {
    return this.text.slice(start ?? 0, end ?? 0);
  }

  #function(node: Babel.Function, parent: Part): Block {
    const named = "key" in node ? node.key : parent?.type === "VariableDeclarator" ? parent.id : undefined;
    const id = node.type === "FunctionDeclaration" ? node.id : named;
    const name = id?.type === "Identifier" ? id.name : undefined;
    return {
      kind: "function",
      label: this.text.slice((id ?? node).start ?? 0, node.body.start ?? 0).trim(),
      guard: this.#own(node.params, false).tokens,
      params: node.params.map((param) => this.#lowering.lower(param)),
      name,
      isHandedOver: "key" in node,
      statements: this.statements(node.body),
    };
  }

  #own(parts: Part[], wantsBlocks = true): Own {
    const own: Own = { tokens: [], blocks: [] };
    const { tokens, blocks } = own;
    const visit = (node: Part, parent?: Babel.Node, key = ""): unknown => {
      if (!node) return tokens.push({ text: "none" });
      if (/^(type(Annotation|Parameters|Arguments)|returnType)$/.test(key)) return;
      const isProperty = /^(key|property|imported|label)$/.test(key) && !Reflect.get(parent ?? {}, "computed");
      if (node.type === "Identifier") return tokens.push({ text: node.name, ...(!isProperty && { role: "name" }) });
      if (node.type === "StringLiteral")
        return tokens.push({ text: node.value, ...(!isProperty && { role: "string" }) }, { text: "," });
      if (node.type === "TemplateLiteral") {
        for (const [at, { value }] of node.quasis.entries()) {
          tokens.push({ text: value.cooked ?? value.raw, role: "string" });
          if (at < node.expressions.length) visit(node.expressions[at]);
        }
        return tokens.push({ text: "," });
      }
      if (this.#babel.isFunction(node)) {
        if (wantsBlocks) blocks.push(this.#function(node, parent));
        return "key" in node ? visit(node.key, node, "key") : tokens.push({ text: "function" });
      }
      if (node.type === "ConditionalExpression" && wantsBlocks) {
        visit(node.test);
        return blocks.push(...this.#ways(node));
      }
      const details = ["operator", "computed", "prefix", "pattern", "flags", "value"].map((name) =>
        Reflect.get(node, name),
      );
      tokens.push({
        text: [node.type, ...details.filter((one) => one !== undefined && typeof one !== "object")].join(" "),
      });
      for (const name of this.#babel.VISITOR_KEYS[node.type] ?? []) {
        const children: Part | Part[] = Reflect.get(node, name);
        if (children) for (const child of [children].flat()) visit(child, node, name);
      }
      return tokens.push({ text: ")" });
    };
    for (const part of parts) visit(part);
    return own;
  }
}
