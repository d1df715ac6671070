import { parse } from "unbash";
import { checkBrackets } from "./nesting.js";
import type { Code } from "./parse-once.js";

export function parseShell({ text }: Code) {
  checkBrackets(text);
  return parse(text);
}
