import { parse } from "unbash";
import { checkBrackets } from "./nesting.js";
import { type Code, parseOnce } from "./parse-once.js";

export const parseShell = parseOnce(({ text }: Code) => {
  checkBrackets(text);
  return parse(text);
});
