import { createRequire } from "node:module";
import type { File } from "@babel/types";
import { checkBrackets } from "./nesting.js";
import type { Code } from "./parse-once.js";

const require = createRequire(import.meta.url);

/** Null for text that is neither JavaScript nor TypeScript. Code with no path is read as TypeScript. */
export function parseJavaScript({ text, path = "" }: Code & { path?: string }): File | null {
  checkBrackets(text);
  // Most skills have no JavaScript, and the parser is slow to load.
  const { parse }: typeof import("@babel/parser") = require("@babel/parser");
  try {
    return parse(text, {
      sourceType: "unambiguous",
      errorRecovery: true,
      attachComment: false,
      allowReturnOutsideFunction: true,
      allowAwaitOutsideFunction: true,
      plugins: /\.[cm]?js$/.test(path) ? ["jsx"] : ["typescript", "decorators-legacy"],
    });
  } catch (error) {
    if (error instanceof SyntaxError) return null;
    throw error;
  }
}
