import { createRequire } from "node:module";
import type * as Babel from "@babel/types";

/** Longer scripts are an agent writing a file. */
const MAX_LENGTH = 100_000;
const SHELL_TOOL = /\b(exec_command|shell_command)\b/;

const require = createRequire(import.meta.url);

/** Codex may call its tools from a script: `tools.exec_command({ cmd: "ls" })`. Gives each shell call's plain fields. */
export function shellCallsIn(script: string): Record<string, string | undefined>[] {
  if (script.length > MAX_LENGTH || !SHELL_TOOL.test(script)) return [];
  const { parse }: typeof import("@babel/parser") = require("@babel/parser");
  const { traverseFast }: typeof Babel = require("@babel/types");
  const calls: Record<string, string | undefined>[] = [];
  try {
    traverseFast(parse(script, { sourceType: "module", allowReturnOutsideFunction: true }), (node) => {
      if (node.type !== "CallExpression" || node.callee.type !== "MemberExpression") return;
      const [call] = node.arguments;
      if (!SHELL_TOOL.test(keyOf(node.callee.property) ?? "") || call?.type !== "ObjectExpression") return;
      const fields = call.properties.filter((property) => property.type === "ObjectProperty");
      calls.push(Object.fromEntries(fields.map(({ key, value }) => [keyOf(key), textOf(value)])));
    });
  } catch (error) {
    // A script that does not parse ran nothing.
    if (!(error instanceof SyntaxError || error instanceof RangeError)) throw error;
  }
  return calls;
}

function keyOf(node: Babel.Node): string | undefined {
  return node.type === "Identifier" ? node.name : textOf(node);
}

function textOf(node: Babel.Node): string | undefined {
  if (node.type === "StringLiteral") return node.value;
  return node.type === "TemplateLiteral" && node.quasis.length === 1 ? (node.quasis[0]?.value.cooked ?? "") : undefined;
}
