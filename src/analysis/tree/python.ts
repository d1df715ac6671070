import type { Code } from "../../syntax/parse-once.js";
import { childNamed, childrenNamed, type PythonNode, parsePython, splitAt } from "../../syntax/python.js";
import {
  assign,
  attribute,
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
} from "./node.js";
import { lowerImport } from "./python-imports.js";
import { decodeEscapes, unquote } from "./python-strings.js";

export function readPython(code: Code): Module {
  const { text } = code;
  const { root, comments, strings } = parsePython(code);
  return { body: new Lowering(text).lower(root), bare: withoutComments(text, comments, strings) };
}

const PUNCTUATION = new Set(["(", ")", "[", "]", "{", "}", "async", "⚠"]);
const OPERATORS: Record<string, string> = { is: "==", "is not": "!=", ">": "<", "<=": "<", ">=": "<" };

const childrenOf = (node: PythonNode) => node.children.filter((child) => !PUNCTUATION.has(child.name));

const isFunction = (node: PythonNode) =>
  node.name === "FunctionDefinition" || node.children.at(-1)?.name === "FunctionDefinition";

export class Lowering {
  constructor(readonly text: string) {}

  textOf(node: PythonNode | undefined): string {
    return node ? this.text.slice(node.from, node.to) : "";
  }

  lower(node: PythonNode | undefined): Node {
    if (!node) return NOTHING;
    if (node.name === "VariableName") return name(this.textOf(node));
    const parts = childrenOf(node);
    const first = parts[0];
    const second = parts[1];
    switch (node.name) {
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
        return list(splitAt(parts, "LogicOp").map(([pattern]) => this.lower(pattern)));
      case "DictionaryExpression":
        return {
          is: "record",
          fields: splitAt(parts, ",").map((entry) => this.field(entry)),
        };
      case "ArrayComprehensionExpression":
      case "DictionaryComprehensionExpression":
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
        const sides = splitAt(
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
      case "YieldStatement":
        return {
          is: "return",
          value: second?.name === "from" ? this.lower(parts[2]) : list([this.tuple(parts.slice(1))]),
        };
      case "RaiseStatement":
        return call("exit", this.lower(second));
      case "IfStatement":
        return splitAt(parts.slice(1), "elif", "else").reduceRight<Node>(
          (otherwise, [test, body]) =>
            body ? { is: "if", test: this.lower(test), body: this.lower(body), otherwise } : this.lower(test),
          NOTHING,
        );
      case "MatchStatement":
        return this.match(this.lower(second), parts.at(-1));
      case "ForStatement": {
        const [target = [], over = []] = splitAt(parts.slice(1), "in", "Body");
        return {
          is: "loop",
          target: this.tuple(target),
          over: this.tuple(over),
          body: this.lower(parts.find((part) => part.name === "Body")),
        };
      }
      case "WhileStatement":
        return { is: "loop", test: this.lower(second), body: block(parts.slice(2).map((part) => this.lower(part))) };
      case "WithStatement": {
        const opened = splitAt(parts.slice(1, -1), ",").map(([value, , target]) =>
          assign(this.lower(target), this.lower(value)),
        );
        return block([...opened, this.lower(parts.at(-1))]);
      }
      case "TryStatement": {
        const [tried, ...handlers] = parts.filter((part) => part.name === "Body").map((part) => this.lower(part));
        return block([tried ?? NOTHING, branches(handlers.map((body) => ({ body })))]);
      }
      case "FunctionDefinition":
      case "DecoratedStatement": {
        if (!isFunction(node)) return this.lower(parts.at(-1));
        const defined = this.function(node);
        return assign(name(defined.name), defined);
      }
      case "ClassDefinition": {
        const members = childrenOf(parts.at(-1) ?? node);
        const methods = members.filter(isFunction);
        const constants = members.filter((one) => one.name === "AssignStatement").map((one) => this.lower(one));
        return block([
          ...constants,
          assign(name(this.textOf(second)), { is: "class", methods: methods.map((method) => this.function(method)) }),
        ]);
      }
      case "ImportStatement":
        return lowerImport(parts, this.text);
      default:
        return parts.length === 1
          ? this.lower(first)
          : block(
              parts
                .filter((part) => part.children.length > 0 || /^[A-Z]/.test(part.name))
                .map((part) => this.lower(part)),
            );
    }
  }

  items(nodes: PythonNode[]): Node[] {
    return splitAt(nodes, ",").flatMap(([first, second]): Node[] => {
      if (!first) return [];
      return [second && first.name === "*" ? { is: "spread", of: this.lower(second) } : this.lower(first)];
    });
  }

  field([key, second, value]: PythonNode[]): [string, Node] {
    if (key?.name === "**") return ["...", this.lower(second)];
    if (key?.name === "String") return [unquote(this.textOf(key)), this.lower(value)];
    return [this.textOf(key), block([this.lower(key), this.lower(value)])];
  }

  tuple(nodes: PythonNode[]): Node {
    return nodes.some((node) => node.name === ",")
      ? { is: "list", items: this.items(nodes), isTuple: true }
      : this.lower(nodes[0]);
  }

  formatString(node: PythonNode, replacements: PythonNode[]): Node {
    const parts: Node[] = [];
    const [opening = "", quote = ""] = /^\w*("""|'''|.)/.exec(this.textOf(node)) ?? [];
    let at = node.from + opening.length;
    for (const replacement of replacements.filter((one) => one.name === "FormatReplacement")) {
      const value = this.lower(childrenOf(replacement)[0]);
      const isNumber = /[,dfeg%]$/.test(this.textOf(childNamed(replacement, "FormatSpec")));
      parts.push(
        literal(decodeEscapes(this.text.slice(at, replacement.from))),
        isNumber ? call("float", value) : value,
      );
      at = replacement.to;
    }
    return { is: "template", parts: [...parts, literal(decodeEscapes(this.text.slice(at, node.to - quote.length)))] };
  }

  /** `[f(x) for x in xs if g(x)]` is `xs.filter(g).map(f)`. A second `for` lies inside the first one's `flatMap`. */
  comprehension(parts: PythonNode[]): Node {
    const [head = [], ...clauses] = splitAt(parts, "for");
    const element = splitAt(head, ":").map(([part]) => this.lower(part));
    return clauses.reduceRight(
      (inner, clause, at) => {
        const [target = [], [over] = [], ...tests] = splitAt(clause, "in", "if");
        const through = (of: Node, method: string, value: Node): Node => ({
          is: "call",
          callee: member(of, method),
          args: [{ is: "function", name: "", params: [{ target: this.tuple(target) }], body: { is: "return", value } }],
        });
        const kept = tests.reduce((of, [test]) => through(of, "filter", this.lower(test)), this.lower(over));
        return through(kept, at < clauses.length - 1 ? "flatMap" : "map", inner);
      },
      element.length === 1 && element[0] ? element[0] : list(element),
    );
  }

  subscript(of: Node, last: PythonNode | undefined): Node {
    if (last?.name !== "Subscript") return attribute(of, this.textOf(last));
    const inner = childrenOf(last);
    const [slice] = inner;
    if (slice?.name !== "Slice" && slice?.name !== ":") return { is: "index", of, key: this.tuple(inner) };
    const [[from] = [], [to] = []] = splitAt(slice.name === "Slice" ? childrenOf(slice) : inner, ":");
    return block([
      operation("<", NOTHING, this.lower(to)),
      { is: "slice", of, from: from ? this.lower(from) : literal(0) },
    ]);
  }

  call(callee: Node, argList: PythonNode | undefined): Node {
    const parts = argList ? childrenOf(argList) : [];
    if (parts.some((part) => part.name === "for")) return { is: "call", callee, args: [this.comprehension(parts)] };
    const given = splitAt(parts, ",");
    const isNamed = (part: PythonNode[]) => part[1]?.name === "AssignOp" || part[0]?.name === "**";
    return {
      is: "call",
      callee,
      args: given.filter((part) => !isNamed(part)).flatMap((part) => this.items(part)),
      named: given.filter(isNamed).map((part) => [this.textOf(part[0]), this.lower(part.at(-1))]),
    };
  }

  binary(parts: PythonNode[]): Node {
    const written = parts
      .slice(1, -1)
      .map((part) => this.textOf(part))
      .join(" ");
    const operands = [this.lower(parts[0]), this.lower(parts.at(-1))];
    return written === "not in"
      ? operation("not", operation("in", ...operands))
      : operation(OPERATORS[written] ?? written, ...operands);
  }

  match(subject: Node, body: PythonNode | undefined): Node {
    return branches(
      (body ? childrenNamed(body, "MatchClause") : []).map((clause) => {
        const pattern = this.lower(childrenOf(clause)[1]);
        return {
          test: operation(pattern.is === "list" ? "in" : "==", subject, pattern),
          body: this.lower(clause.children.at(-1)),
        };
      }),
    );
  }

  function(node: PythonNode): FunctionNode {
    const definition = node.name === "DecoratedStatement" ? (node.children.at(-1) ?? node) : node;
    const decorators = childrenNamed(node, "Decorator").map((decorator) => {
      const [root = "", ...path] = childrenNamed(decorator, "VariableName").map((part) => this.textOf(part));
      return this.call(
        path.reduce((of, key) => member(of, key), name(root)),
        childNamed(decorator, "ArgList"),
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

  params(paramList: PythonNode | undefined): FunctionNode["params"] {
    return splitAt(paramList?.name === "ParamList" ? childrenOf(paramList) : [], ",").flatMap((part) => {
      const [declared = [], [fallback] = []] = splitAt(part, "AssignOp");
      const variable = declared.find((node) => node.name === "VariableName");
      if (!variable || declared[0]?.name === "**") return [];
      const target: Node =
        declared[0]?.name === "*" ? { is: "spread", of: this.lower(variable) } : this.lower(variable);
      const annotation = declared.find((node) => node.name === "TypeDef")?.children.at(-1);
      return [
        {
          target: fallback ? operation("or", target, this.lower(fallback)) : target,
          annotation: this.lower(annotation),
        },
      ];
    });
  }
}

/** The grammar reads `not a or b` as `not (a or b)`, and marks real parentheses with a node of their own. */
function negate(operand: Node): Node {
  if (operand.is !== "operation" || !/^(and|or)$/.test(operand.operator)) return operation("not", operand);
  const [left = NOTHING, ...rest] = operand.operands;
  return operation(operand.operator, negate(left), ...rest);
}
