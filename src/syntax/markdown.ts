import markdownIt, { type StateBlock } from "markdown-it";
import { type Code, parseOnce } from "./parse-once.js";

// Raw HTML stays off: a line such as `<instructions>` would swallow the fences after it.
const parser = markdownIt({ html: false });
parser.block.ruler.before("table", "comment", skipComment, { alt: ["paragraph"] });
parser.core.ruler.before("inline", "inline-comments", ({ tokens }) => {
  for (const token of tokens) if (token.type === "inline") token.content = token.content.replace(INLINE_COMMENT, "");
});

const FRONT_MATTER = /^\s*---[^\S\n]*\n(.*\n)*?---[^\S\n]*(\n|$)/;
const INLINE_COMMENT = /<!--(?:(?!<!--).)*?-->/gs;

/** The tokens of a SKILL.md's body, without its comments. What looks like one inside a fence is code, and stays. */
export const parseMarkdown = parseOnce(({ text }: Code) => parser.parse(text.replace(FRONT_MATTER, ""), {}));

/** Passes over a comment of several lines, with any fences that it holds. */
function skipComment(state: StateBlock, start: number, end: number, isOnlyAsked: boolean): boolean {
  const lineAt = (line: number) => state.src.slice(state.bMarks[line], state.eMarks[line]).trim();
  if (!lineAt(start).startsWith("<!--") || lineAt(start).includes("-->")) return false;
  for (let line = start + 1; line < end && !lineAt(line).includes("<!--"); line++) {
    if (!lineAt(line).includes("-->")) continue;
    if (!isOnlyAsked) state.line = line + 1;
    return true;
  }
  return false;
}

/** In lower case, from what follows a fence's opening: "bash" of `Bash title="x"`. */
export const languageOf = (info: string) => /^[\w-]*/.exec(info.trim().toLowerCase())?.[0] ?? "";
