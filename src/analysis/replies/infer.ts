import { languageOf, parseMarkdown } from "../../syntax/markdown.js";
import { unlessTooDeep } from "../../syntax/nesting.js";
import type { SourceFile } from "../source-file.js";
import { block, type Node } from "../tree/node.js";
import { parseFile } from "../tree/parsed-file.js";
import { CommandInterpreter } from "./commands.js";
import type { Expectation, Expectations } from "./expectation.js";
import { Flow } from "./flow.js";
import { Interpreter } from "./interpreter.js";
import { solve, solveDocuments } from "./solve.js";

const READS_A_REPLY = /json|jq|axios|stdout|check_output|getoutput|exec(?:File)?Sync|\$\(|`|\|/i;
const READS_A_DOCUMENT = /json|jq|csv|yaml/i;
const SHELL_LANGUAGE = /^(?:bash|sh|shell|zsh|console|)$/;

/** Anything longer is a bundle or data. */
const MAX_SOURCE_LENGTH = 300_000;

export const isTraceable = ({ text }: SourceFile) => text.length <= MAX_SOURCE_LENGTH;

/** Follows each reply through the code, and notes what is asked of it. Only code counts, not comments or prose. */
export function expectationsOf(sources: readonly SourceFile[]): Expectations {
  return solve(flowOf(sources, READS_A_REPLY));
}

/** The same for the data files that the code parses. */
export function fieldsReadBy(sources: readonly SourceFile[]): Expectation {
  return solveDocuments(flowOf(sources.filter(isTraceable), READS_A_DOCUMENT));
}

function flowOf(sources: readonly SourceFile[], sign: RegExp): Flow {
  const flow = new Flow();
  const isWorthParsing = sources.some(({ language, text }) => language !== "markdown" && sign.test(text));
  for (const source of sources) {
    unlessTooDeep(() => {
      if (source.language === "markdown") new CommandInterpreter(flow).run(fencesIn(source));
      else if (isWorthParsing)
        new (source.language === "shell" ? CommandInterpreter : Interpreter)(flow).run(
          parseFile(source).structure().body,
        );
    });
  }
  return flow;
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
