import { languageOf, parseMarkdown } from "../../syntax/markdown.js";
import { unlessTooDeep } from "../../syntax/nesting.js";
import type { SourceFile } from "../source-file.js";
import { block, type Node } from "../tree/node.js";
import { parseFile } from "../tree/parsed-file.js";
import { CommandInterpreter } from "./commands.js";
import type { Expectations } from "./expectation.js";
import { Flow } from "./flow.js";
import { Interpreter } from "./interpreter.js";
import { solve } from "./solve.js";

const READS_A_REPLY = /json|jq|axios|stdout|check_output|getoutput|exec(?:File)?Sync|\$\(|`|\|/i;
const SHELL_LANGUAGE = /^(?:bash|sh|shell|zsh|console|)$/;

/** Follows each reply through the code, and notes what is asked of it. Only code counts, not comments or prose. */
export function expectationsOf(sources: readonly SourceFile[]): Expectations {
  const flow = new Flow();
  const isWorthParsing = sources.some(({ language, text }) => language !== "markdown" && READS_A_REPLY.test(text));
  for (const source of sources) {
    unlessTooDeep(() => {
      if (source.language === "markdown") new CommandInterpreter(flow).run(fencesIn(source));
      else if (isWorthParsing)
        new (source.language === "shell" ? CommandInterpreter : Interpreter)(flow).run(
          parseFile(source).structure().body,
        );
    });
  }
  return solve(flow);
}

/** The shell fences that do something with a command's output. */
function fencesIn(markdown: SourceFile): Node {
  const fences = parseMarkdown(markdown).filter(
    ({ type, info, content }) =>
      type === "fence" && SHELL_LANGUAGE.test(languageOf(info)) && /\||\$\(|\bjq\b/.test(content),
  );
  // A <placeholder> would read as two redirections.
  const texts = fences.map(({ content }) => content.replace(/(?<!<)<[\w-]+>/g, "$$PLACEHOLDER"));
  return block(texts.map((text) => parseFile({ path: "", language: "shell", text }).structure().body));
}
