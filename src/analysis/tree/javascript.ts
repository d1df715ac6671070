import type * as Babel from "@babel/types";
import { parseJavaScript } from "../../syntax/javascript.js";
import type { SourceFile } from "../source-file.js";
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
  type Span,
  withoutComments,
} from "./node.js";

/** Undefined for text that is not JavaScript or TypeScript. */
export function readJavaScript(source: SourceFile): Module | undefined {
  const file = parseJavaScript(source);
  if (!file) return undefined;
  const lowering = new Lowering();
  const body = lowering.lower(file.program);
  return {
    body,
    bare: withoutComments(source.text, (file.comments ?? []).map(spanOf), lowering.templates),
  };
}

const spanOf = ({ start, end }: Babel.Node | Babel.Comment): Span => ({ from: start ?? 0, to: end ?? 0 });

const OPERATORS: Record<string, string> = {
  "===": "==",
  "!==": "!=",
  ">": "<",
  "<=": "<",
  ">=": "<",
  "||": "or",
  "??": "or",
  "&&": "and",
  "!": "not",
};

export class Lowering {
  readonly templates: Span[] = [];

  all(nodes: readonly (Babel.Node | null)[]): Node[] {
    return nodes.map((node) => this.lower(node));
  }

  lower(node: Babel.Node | null | undefined): Node {
    switch (node?.type) {
      case "Program":
      case "BlockStatement": {
        const isHoisted = (one: Babel.Node) => one.type === "FunctionDeclaration" || one.type === "ImportDeclaration";
        return block(this.all([...node.body.filter(isHoisted), ...node.body.filter((one) => !isHoisted(one))]));
      }
      case "Identifier":
        return node.name === "undefined" ? literal(null) : name(node.name);
      case "ThisExpression":
        return name("this");
      case "MetaProperty":
        return name("import.meta");
      case "StringLiteral":
      case "NumericLiteral":
      case "BooleanLiteral":
        return literal(node.value);
      case "NullLiteral":
        return literal(null);
      case "RegExpLiteral":
        return literal(node.pattern);
      case "TemplateLiteral":
        this.templates.push(spanOf(node));
        return {
          is: "template",
          parts: node.quasis.flatMap((quasi, at) => [
            literal(quasi.value.cooked ?? ""),
            ...this.all(node.expressions.slice(at, at + 1)),
          ]),
        };
      case "TaggedTemplateExpression":
        return { is: "call", callee: this.lower(node.tag), args: [this.lower(node.quasi)] };
      case "ArrayExpression":
      case "ArrayPattern":
        return list(this.all(node.elements));
      case "ObjectExpression":
      case "ObjectPattern":
        return { is: "record", fields: node.properties.map((property) => this.field(property)) };
      case "SpreadElement":
      case "RestElement":
        return { is: "spread", of: this.lower(node.argument) };
      case "AssignmentPattern":
        return operation("or", this.lower(node.left), this.lower(node.right));
      case "MemberExpression":
      case "OptionalMemberExpression":
        return {
          is: "index",
          of: this.lower(node.object),
          key: node.computed ? this.lower(node.property) : literal(keyOf(node.property)),
        };
      case "CallExpression":
      case "OptionalCallExpression":
      case "NewExpression": {
        const [first] = node.arguments;
        const isImport = node.callee.type === "Import" || keyOf(node.callee) === "require";
        if (isImport && first?.type === "StringLiteral") return { is: "import", module: first.value };
        return { is: "call", callee: this.lower(node.callee), args: this.all(node.arguments) };
      }
      case "BinaryExpression":
      case "LogicalExpression":
        return operation(OPERATORS[node.operator] ?? node.operator, this.lower(node.left), this.lower(node.right));
      case "UnaryExpression":
        if (node.operator === "-" && node.argument.type === "NumericLiteral") return literal(-node.argument.value);
        return node.operator === "+"
          ? call("Number", this.lower(node.argument))
          : operation(OPERATORS[node.operator] ?? node.operator, this.lower(node.argument));
      case "UpdateExpression": {
        const target = this.lower(node.argument);
        const step = assign(target, operation("+", target, literal(1)), false);
        return node.prefix ? step : member(list([target, step]), 0);
      }
      case "AssignmentExpression": {
        const [target = NOTHING, value = NOTHING] = this.all([node.left, node.right]);
        const operator = node.operator.slice(0, -1);
        return assign(target, operator ? operation(OPERATORS[operator] ?? operator, target, value) : value, false);
      }
      case "VariableDeclaration":
        return block(node.declarations.map(({ id, init }) => assign(this.lower(id), this.lower(init))));
      case "FunctionDeclaration":
        return assign(name(keyOf(node.id)), this.function(node));
      case "FunctionExpression":
      case "ArrowFunctionExpression":
        return this.function(node);
      case "ClassDeclaration":
      case "ClassExpression": {
        const methods = node.body.body.flatMap((one) => this.methodIn(one));
        return assign(name(keyOf(node.id)), { is: "class", methods });
      }
      case "IfStatement":
      case "ConditionalExpression":
        return {
          is: "if",
          test: this.lower(node.test),
          body: this.lower(node.consequent),
          otherwise: this.lower(node.alternate),
        };
      case "SwitchStatement":
        return this.switch(node);
      case "ForStatement":
        return block([
          this.lower(node.init),
          { is: "loop", test: this.lower(node.test), body: block(this.all([node.body, node.update ?? null])) },
        ]);
      case "WhileStatement":
      case "DoWhileStatement":
        return { is: "loop", test: this.lower(node.test), body: this.lower(node.body) };
      case "ForOfStatement":
      case "ForInStatement": {
        const target = node.left.type === "VariableDeclaration" ? node.left.declarations[0]?.id : node.left;
        const right = this.lower(node.right);
        const over: Node =
          node.type === "ForOfStatement"
            ? right
            : { is: "call", callee: member(name("Object"), "keys"), args: [right] };
        return { is: "loop", target: this.lower(target), over, body: this.lower(node.body) };
      }
      case "TryStatement":
        return block([
          this.lower(node.block),
          branches([{ body: this.lower(node.handler?.body) }]),
          this.lower(node.finalizer),
        ]);
      case "ReturnStatement":
        return { is: "return", value: this.lower(node.argument) };
      case "ThrowStatement":
        return call("exit", this.lower(node.argument));
      case "ImportDeclaration": {
        const module: Node = { is: "import", module: node.source.value };
        const bound = node.specifiers.map((one) =>
          assign(name(one.local.name), one.type === "ImportSpecifier" ? member(module, keyOf(one.imported)) : module),
        );
        return block([module, ...bound]);
      }
      case "ExportAllDeclaration":
        return assign(name("*"), { is: "import", module: node.source.value });
      case "ExportNamedDeclaration":
        return node.source
          ? assign(name("*"), { is: "import", module: node.source.value })
          : this.lower(node.declaration);
      case "ExportDefaultDeclaration":
        return assign(name("default"), this.lower(node.declaration));
      case "SequenceExpression":
        return block(this.all(node.expressions));
      case "AwaitExpression":
      case "YieldExpression":
        return this.lower(node.argument);
      case "ExpressionStatement":
      case "TSAsExpression":
      case "TSSatisfiesExpression":
      case "TSNonNullExpression":
        return this.lower(node.expression);
      case "LabeledStatement":
        return this.lower(node.body);
      default:
        return NOTHING;
    }
  }

  field(property: Babel.ObjectExpression["properties"][number] | Babel.RestElement): [string, Node] {
    if (property.type === "ObjectMethod") return [keyOf(property.key), this.function(property)];
    return property.type === "ObjectProperty"
      ? [keyOf(property.key), this.lower(property.value)]
      : ["...", this.lower(property.argument)];
  }

  methodIn(part: Babel.ClassBody["body"][number]): FunctionNode[] {
    if (part.type === "ClassMethod" || part.type === "ClassPrivateMethod") return [this.function(part)];
    const isArrow = part.type === "ClassProperty" && part.value?.type === "ArrowFunctionExpression";
    return isArrow ? [{ ...this.function(part.value as Babel.Function), name: keyOf(part.key) }] : [];
  }

  function(node: Babel.Function): FunctionNode {
    const body = this.lower(node.body);
    return {
      is: "function",
      name: keyOf("key" in node ? node.key : "id" in node ? node.id : undefined),
      params: node.params.map((param) => ({ target: this.lower(param) })),
      body: node.body.type === "BlockStatement" ? body : { is: "return", value: body },
    };
  }

  switch({ discriminant, cases, start }: Babel.SwitchStatement): Node {
    const subject = name(`#${start}`);
    let labels: Node[] = [];
    const merged = cases.flatMap(({ test, consequent }) => {
      if (test) labels.push(this.lower(test));
      if (consequent.length === 0) return [];
      const branch = { test: operation("in", subject, list(labels)), body: block(this.all(consequent)) };
      labels = [];
      return [branch];
    });
    return block([assign(subject, this.lower(discriminant)), branches(merged)]);
  }
}

function keyOf(node: Babel.Node | null | undefined): string {
  if (node?.type === "Identifier") return node.name;
  if (node?.type === "PrivateName") return node.id.name;
  return node?.type === "StringLiteral" || node?.type === "NumericLiteral" ? `${node.value}` : "";
}
