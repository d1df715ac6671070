import { parse } from "unbash";
import { type Code, parseOnce } from "./parse-once.js";

export const parseShell = parseOnce(({ text }: Code) => parse(text));
