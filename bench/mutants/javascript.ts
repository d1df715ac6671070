import type { Node, Program } from "@babel/types";
import { parseJavaScript } from "../../dist/syntax/javascript.js";
import { childrenOf } from "./children.js";
import { Edits, type FindEdits, insertion, isProse, PROGRESS, type Span, type Step } from "./edit.js";

/** Calls that only declare arguments, log or complain. */
const ASIDE =
  /^(?:console\.(?:error|warn|debug)|process\.stderr\.write|parseArgs|require|logger\.\w+|\w*(?:usage|die|fail|warn|help))$/i;
const EXIT = /^(?:throw\b|process\.exit\((?!0?\))|process\.exitCode = [1-9]|\w*(?:usage|die|fail)\()/;
const OF_THE_MODULE = /^(?:require|module|exports|__dirname|__filename)$/;

const spanOf = ({ start, end }: Node): Span => ({ from: start ?? 0, to: end ?? 0 });

export const javaScriptEdits: FindEdits = (source) => {
  const file = parseJavaScript({ text: source });
  if (!file || (file as { errors?: unknown[] }).errors?.length) return undefined;
  const { program } = file;
  const edits = new Edits(source);
  findChanges(program, edits);
  const nodes = descendants(program);
  edits.requote(nodes.filter(({ type }) => type === "StringLiteral").map(spanOf));
  const last = program.body.at(-1);
  const progress = `// ${PROGRESS.comment}\n;console.error("${PROGRESS.message}");\n`;
  if (last) edits.add("progress", [insertion(spanOf(last).from, progress)]);
  if (!/\beval\(/.test(source) && !nodes.some(({ type }) => type.startsWith("Export"))) {
    renameVariables(nodes, edits);
    wrap(program, source.length, edits);
  }
  return edits.list;
};

function descendants(root: Node, enters: (node: Node) => boolean = () => true): Node[] {
  const nodes = [root];
  for (const node of nodes) if (enters(node)) for (const child of childrenOf(node)) nodes.push(child);
  return nodes;
}

function findChanges(program: Program, edits: Edits): void {
  const text = (node: Node) => edits.text(spanOf(node));
  const isPrint = (node: Node) => text(node).startsWith("console.log(");
  const isAside = (node: Node): boolean => {
    if (node.type === "CallExpression") return ASIDE.test(text(node.callee)) || EXIT.test(text(node));
    if (node.type === "ExpressionStatement") return EXIT.test(text(node)) || isAside(node.expression);
    if (node.type === "FunctionDeclaration") return ASIDE.test(node.id?.name ?? "");
    if (node.type === "IfStatement") return !node.alternate && isAside(node.consequent);
    if (node.type !== "BlockStatement") return node.type === "ThrowStatement" || node.type === "ImportDeclaration";
    const fails = EXIT.test(text(node.body.at(-1) ?? node));
    return node.body.every((statement) => isAside(statement) || (fails && isPrint(statement)));
  };
  const isMessage = (statement: Node) =>
    isPrint(statement) &&
    descendants(statement).some((node) => /^(?:StringLiteral|TemplateElement)$/.test(node.type) && isProse(text(node)));
  const stepOf = (statement: Node): Step | undefined => {
    if (isAside(statement) || isMessage(statement)) return undefined;
    // With no semicolon of its own, it could run into its neighbour.
    const isClosed = text(statement).endsWith(";") || /^\w/.test(text(statement));
    if (statement.type !== "ExpressionStatement")
      return /^(?:Break|Continue)Statement$/.test(statement.type)
        ? { ...spanOf(statement), isAction: false }
        : undefined;
    const { expression } = statement;
    return {
      ...spanOf(statement),
      isAction: isClosed && (expression.type !== "AssignmentExpression" || expression.operator !== "="),
    };
  };

  const matters = (node: Node) => !isAside(node);
  for (const node of descendants(program, matters).filter(matters)) {
    if (node.type === "Program" || node.type === "BlockStatement") edits.block(node.body.map(stepOf), ";");
    if (node.type === "BooleanLiteral") edits.flip(spanOf(node));
    if (node.type === "NumericLiteral") edits.nudge(spanOf(node));
    if (
      /^(?:Binary|Logical|Assignment)Expression$/.test(node.type) &&
      "left" in node &&
      "right" in node &&
      "operator" in node
    ) {
      if (node.operator !== "=") edits.flip({ from: spanOf(node.left).to, to: spanOf(node.right).from });
    }
    if (/^(?:ObjectProperty|ArrayExpression|BinaryExpression)$/.test(node.type))
      for (const child of childrenOf(node)) if (child.type === "StringLiteral") edits.nudge(spanOf(child));
    if (node.type === "ObjectExpression") edits.dropEach(node.properties.map(spanOf));
    if (node.type === "ArrayExpression")
      edits.dropEach(childrenOf<Node>(node).map(spanOf), (member) => /^["']--\w/.test(edits.text(member)));
    if (node.type === "CallExpression") edits.swapArguments(text(node.callee), node.arguments.map(spanOf));
  }
}

/** Alike in every scope, which changes nothing unless a name is also a global, an import or a property's. */
function renameVariables(nodes: Node[], edits: Edits): void {
  const names = new Set(
    nodes.flatMap((node) => (node.type === "VariableDeclarator" && node.id.type === "Identifier" ? node.id.name : [])),
  );
  const properties = new Set<Node>();
  for (const node of nodes) {
    const isFixed = node.type === "ImportSpecifier" || (node.type === "ObjectProperty" && node.shorthand);
    if (isFixed) for (const child of childrenOf<Node>(node)) if (child.type === "Identifier") names.delete(child.name);
    const property = "property" in node ? node.property : "key" in node ? node.key : undefined;
    if (property && !("computed" in node && node.computed)) properties.add(property);
  }
  const isRenamed = (name: string) => names.has(name) && !(name in globalThis) && !OF_THE_MODULE.test(name);
  edits.rename(
    nodes.flatMap((node) => {
      if (node.type !== "Identifier" || properties.has(node) || !isRenamed(node.name)) return [];
      return { from: spanOf(node).from, to: spanOf(node).from + node.name.length };
    }),
  );
}

/** All that follows the imports moves into a function. */
function wrap(program: Program, end: number, edits: Edits): void {
  const start = program.body.findIndex(({ type }) => type !== "ImportDeclaration");
  const [first, ...rest] = start < 0 ? [] : program.body.slice(start);
  if (!first || rest.some(({ type }) => type === "ImportDeclaration")) return;
  const waits = descendants(program, ({ type }) => !/Function|Method/.test(type)).some(
    (node) => node.type === "AwaitExpression" || (node.type === "ForOfStatement" && node.await),
  );
  edits.add("wrap", [
    insertion(spanOf(first).from, `${waits ? "async " : ""}function runAll() {\n`),
    insertion(end, `\n}\n\n${waits ? "await " : ""}runAll();\n`),
  ]);
}
