import type { SyntaxNode } from "@lezer/common";
import { parser } from "@lezer/python";
import {
  assign,
  block,
  branches,
  call,
  type FunctionNode,
  list,
  literal,
  type Module,
  member,
  NOTHING,
  type Node,
  name,
  operation,
  withoutComments,
} from "./syntax.js";

export function readPython(text: string): Module {
  const tree = parser.parse(text);
  const spans: Parameters<typeof withoutComments>[1] = [];
  tree.iterate({
    enter({ name, from, to }) {
      if (name === "Comment" || name === "String" || name === "FormatString")
        spans.push({ from, to, isComment: name === "Comment" });
    },
  });
  let body: Node | undefined;
  return {
    get body() {
      body ??= new Lowering(text).lower(tree.topNode);
      return body;
    },
    bare: withoutComments(text, spans),
  };
}

const PUNCTUATION = new Set(["(", ")", "[", "]", "{", "}", "Comment", "async", "⚠"]);
const OPERATORS: Record<string, string> = { is: "==", "is not": "!=", ">": "<", "<=": "<", ">=": "<" };

function childrenOf(node: SyntaxNode): SyntaxNode[] {
  const children: SyntaxNode[] = [];
  for (let child = node.firstChild; child; child = child.nextSibling)
    if (!PUNCTUATION.has(child.name)) children.push(child);
  return children;
}

/** The grammar is flat: a node's parts lie side by side, between the tokens that separate them. */
function split(nodes: SyntaxNode[], ...separators: string[]): SyntaxNode[][] {
  const parts: SyntaxNode[][] = [[]];
  for (const node of nodes) {
    if (separators.includes(node.name)) parts.push([]);
    else parts.at(-1)?.push(node);
  }
  return parts;
}

class Lowering {
  constructor(readonly text: string) {}

  textOf(...nodes: (SyntaxNode | undefined)[]): string {
    return nodes.map((node) => (node ? this.text.slice(node.from, node.to) : "")).join("");
  }

  lower(node: SyntaxNode | undefined): Node {
    if (!node) return NOTHING;
    const parts = childrenOf(node);
    const [first, second] = parts;
    switch (node.name) {
      case "VariableName":
        return name(this.textOf(node));
      case "String":
        return literal(unquote(this.textOf(node)));
      case "Number":
        return literal(Number(this.textOf(node).replaceAll("_", "")));
      case "Boolean":
        return literal(this.textOf(node) === "True");
      case "None":
        return literal(null);
      case "ParenthesizedExpression":
        return block([this.lower(first)]);
      case "FormatString":
        return this.formatString(node, parts);
      case "ContinuedString":
        return { is: "template", parts: parts.map((part) => this.lower(part)) };
      case "ArrayExpression":
      case "TupleExpression":
      case "SetExpression":
        return list(this.items(parts));
      case "OrPattern":
        return list(split(parts, "LogicOp").map(([pattern]) => this.lower(pattern)));
      case "DictionaryExpression":
        return {
          is: "record",
          fields: split(parts, ",").map(([key, , value]) => [unquote(this.textOf(key)), this.lower(value)]),
        };
      case "ArrayComprehensionExpression":
      case "SetComprehensionExpression":
      case "ComprehensionExpression":
        return this.comprehension(parts);
      case "MemberExpression":
        return this.subscript(this.lower(first), parts.at(-1));
      case "CallExpression":
        return this.call(this.lower(first), second);
      case "BinaryExpression":
        return this.binary(parts);
      case "UnaryExpression":
        if (this.textOf(first) === "not") return negate(this.lower(second));
        return second?.name === "Number" ? literal(Number(this.textOf(node))) : this.lower(second);
      case "ConditionalExpression":
        return { is: "if", test: this.lower(parts[2]), body: this.lower(first), otherwise: this.lower(parts[4]) };
      case "LambdaExpression":
        return {
          is: "function",
          name: "",
          params: this.params(second),
          body: { is: "return", value: this.lower(parts.at(-1)) },
        };
      case "NamedExpression":
      case "AssignStatement": {
        const sides = split(
          parts.filter((part) => part.name !== "TypeDef"),
          "AssignOp",
        ).map((side) => this.tuple(side));
        return sides.reduceRight((value, target) => assign(target, value));
      }
      case "UpdateStatement":
        return assign(
          this.lower(first),
          operation(this.textOf(second).slice(0, -1), this.lower(first), this.lower(parts[2])),
        );
      case "ReturnStatement":
        return { is: "return", value: this.tuple(parts.slice(1)) };
      case "RaiseStatement":
        return call("exit", this.lower(second));
      case "IfStatement":
        return split(parts.slice(1), "elif", "else").reduceRight<Node>(
          (otherwise, [test, body]) =>
            body ? { is: "if", test: this.lower(test), body: this.lower(body), otherwise } : this.lower(test),
          NOTHING,
        );
      case "MatchStatement":
        return this.match(this.lower(second), parts.at(-1));
      case "ForStatement": {
        const [target = [], over = []] = split(parts.slice(1), "in", "Body");
        return {
          is: "loop",
          target: this.tuple(target),
          over: this.tuple(over),
          body: this.lower(parts.find((part) => part.name === "Body")),
        };
      }
      case "WhileStatement":
        return { is: "loop", body: block(parts.slice(1).map((part) => this.lower(part))) };
      case "WithStatement": {
        const opened = split(parts.slice(1, -1), ",").map(([value, , target]) =>
          assign(this.lower(target), this.lower(value)),
        );
        return block([...opened, this.lower(parts.at(-1))]);
      }
      case "TryStatement": {
        const [tried, ...handlers] = parts.filter((part) => part.name === "Body").map((part) => this.lower(part));
        return block([tried ?? NOTHING, branches(handlers.map((body) => ({ body })))]);
      }
      case "FunctionDefinition":
        return assign(name(this.textOf(second)), this.function(node));
      case "DecoratedStatement": {
        const defined = parts.at(-1);
        return defined?.name === "FunctionDefinition"
          ? assign(name(this.function(node).name), this.function(node))
          : this.lower(defined);
      }
      case "ClassDefinition": {
        const members = childrenOf(parts.at(-1) ?? node);
        const methods = members.filter(
          (one) => one.name === "FunctionDefinition" || one.lastChild?.name === "FunctionDefinition",
        );
        const constants = members.filter((one) => one.name === "AssignStatement").map((one) => this.lower(one));
        return block([
          ...constants,
          assign(name(this.textOf(second)), { is: "class", methods: methods.map((method) => this.function(method)) }),
        ]);
      }
      case "ImportStatement":
        return this.import(parts);
      default:
        return parts.length === 1
          ? this.lower(first)
          : block(parts.filter((part) => part.firstChild || /^[A-Z]/.test(part.name)).map((part) => this.lower(part)));
    }
  }

  items(nodes: SyntaxNode[]): Node[] {
    return split(nodes, ",").flatMap(([first, second]): Node[] => {
      if (!first) return [];
      return [second && first.name === "*" ? { is: "spread", of: this.lower(second) } : this.lower(first)];
    });
  }

  tuple(nodes: SyntaxNode[]): Node {
    return nodes.some((node) => node.name === ",") ? list(this.items(nodes)) : this.lower(nodes[0]);
  }

  formatString(node: SyntaxNode, replacements: SyntaxNode[]): Node {
    const parts: Node[] = [];
    const [opening = "", quote = ""] = /^\w*("""|'''|.)/.exec(this.textOf(node)) ?? [];
    let at = node.from + opening.length;
    for (const replacement of replacements.filter((one) => one.name === "FormatReplacement")) {
      parts.push(literal(decodeEscapes(this.text.slice(at, replacement.from))), this.lower(childrenOf(replacement)[0]));
      at = replacement.to;
    }
    return { is: "template", parts: [...parts, literal(decodeEscapes(this.text.slice(at, node.to - quote.length)))] };
  }

  /** `[f(x) for x in xs if g(x)]` is `xs.filter(g).map(f)`. */
  comprehension(parts: SyntaxNode[]): Node {
    const [[element] = [], target = [], [over] = [], [test] = []] = split(parts, "for", "in", "if");
    const through = (of: Node, method: string, value: Node): Node => ({
      is: "call",
      callee: member(of, method),
      args: [{ is: "function", name: "", params: [{ target: this.tuple(target) }], body: { is: "return", value } }],
    });
    return through(
      test ? through(this.lower(over), "filter", this.lower(test)) : this.lower(over),
      "map",
      this.lower(element),
    );
  }

  subscript(of: Node, last: SyntaxNode | undefined): Node {
    if (last?.name !== "Subscript") return member(of, this.textOf(last));
    const inner = childrenOf(last);
    const [slice] = inner;
    if (slice?.name !== "Slice" && slice?.name !== ":") return { is: "index", of, key: this.tuple(inner) };
    const [[from] = [], [to] = []] = split(slice.name === "Slice" ? childrenOf(slice) : inner, ":");
    return block([
      operation("<", NOTHING, this.lower(to)),
      { is: "slice", of, from: from ? this.lower(from) : literal(0) },
    ]);
  }

  call(callee: Node, argList: SyntaxNode | undefined): Node {
    const parts = argList ? childrenOf(argList) : [];
    if (parts.some((part) => part.name === "for")) return { is: "call", callee, args: [this.comprehension(parts)] };
    const given = split(parts, ",");
    const isNamed = (part: SyntaxNode[]) => part[1]?.name === "AssignOp" || part[0]?.name === "**";
    return {
      is: "call",
      callee,
      args: given.filter((part) => !isNamed(part)).flatMap((part) => this.items(part)),
      named: given.filter(isNamed).map((part) => [this.textOf(part[0]), this.lower(part.at(-1))]),
    };
  }

  binary(parts: SyntaxNode[]): Node {
    const written = parts
      .slice(1, -1)
      .map((part) => this.textOf(part))
      .join(" ");
    const operands = [this.lower(parts[0]), this.lower(parts.at(-1))];
    return written === "not in"
      ? operation("not", operation("in", ...operands))
      : operation(OPERATORS[written] ?? written, ...operands);
  }

  match(subject: Node, body: SyntaxNode | undefined): Node {
    return branches(
      (body?.getChildren("MatchClause") ?? []).map((clause) => {
        const pattern = this.lower(childrenOf(clause)[1]);
        return {
          test: operation(pattern.is === "list" ? "in" : "==", subject, pattern),
          body: this.lower(clause.lastChild ?? undefined),
        };
      }),
    );
  }

  function(node: SyntaxNode): FunctionNode {
    const definition = node.name === "DecoratedStatement" ? (node.lastChild ?? node) : node;
    const decorators = node.getChildren("Decorator").map((decorator) => {
      const [root = "", ...path] = decorator.getChildren("VariableName").map((part) => this.textOf(part));
      return this.call(
        path.reduce((of, key) => member(of, key), name(root)),
        decorator.getChild("ArgList") ?? undefined,
      );
    });
    const parts = childrenOf(definition);
    return {
      is: "function",
      name: this.textOf(parts[1]),
      params: this.params(parts[2]),
      body: this.lower(parts.at(-1)),
      decorators,
    };
  }

  params(paramList: SyntaxNode | undefined): FunctionNode["params"] {
    return split(paramList?.name === "ParamList" ? childrenOf(paramList) : [], ",").flatMap((part) => {
      const [declared = [], [fallback] = []] = split(part, "AssignOp");
      const variable = declared.find((node) => node.name === "VariableName");
      if (!variable || declared[0]?.name === "**") return [];
      const target: Node =
        declared[0]?.name === "*" ? { is: "spread", of: this.lower(variable) } : this.lower(variable);
      const annotation = declared.find((node) => node.name === "TypeDef")?.lastChild ?? undefined;
      return [
        {
          target: fallback ? operation("or", target, this.lower(fallback)) : target,
          annotation: this.lower(annotation),
        },
      ];
    });
  }

  import(parts: SyntaxNode[]): Node {
    const [origin = [], imported = []] = split(parts, "import");
    const from = this.textOf(...origin.slice(1));
    return block(
      split(imported, ",").map((part) => {
        const [path = "", alias] = split(part, "as").map((nodes) => this.textOf(...nodes));
        if (from)
          return assign(
            name(alias ?? path),
            path === "*" ? { is: "import", module: from } : member({ is: "import", module: from }, path),
          );
        const [root = ""] = path.split(".");
        return block([
          { is: "import", module: path },
          assign(name(alias ?? root), { is: "import", module: alias ? path : root }),
        ]);
      }),
    );
  }
}

/** The grammar reads `not a or b` as `not (a or b)`, and marks real parentheses with a node of their own. */
function negate(operand: Node): Node {
  if (operand.is !== "operation" || !/^(and|or)$/.test(operand.operator)) return operation("not", operand);
  const [left = NOTHING, ...rest] = operand.operands;
  return operation(operand.operator, negate(left), ...rest);
}

const decodeEscapes = (text: string) =>
  text.replace(/\\([nt"'\\])/g, (_, escaped: string) => ({ n: "\n", t: "\t" })[escaped] ?? escaped);

function unquote(source: string): string {
  const [, prefix = "", , text] = /^(\w*)("""|'''|["'])(.*)\2$/s.exec(source) ?? [];
  if (text === undefined) return source;
  return /r/i.test(prefix) ? text : decodeEscapes(text);
}
