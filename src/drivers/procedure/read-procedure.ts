import path from "node:path";
import { sum } from "es-toolkit/math/sum";
import { hashBytes } from "../../base/hash.js";
import type { Skill } from "../../catalog/skill.js";
import { factsIn } from "./facts.js";
import { filesOf } from "./files.js";
import { LIMITS, LINES_PER_STEP } from "./limits.js";
import { passagesOf } from "./passages.js";
import type { Passage, Procedure, ReadStep, Statement } from "./procedure.js";
import { stepsInScript } from "./scripts.js";
import { isShell, stepsInPassages } from "./steps.js";
import { termsIn } from "./terms.js";

const DATA = /^(|json[c5]?|ya?ml|text|txt|toml|ini|markdown|md|sql|tool|mcp)$/;

/** Reads a skill's instructions, the Markdown files that they link to, and the scripts that they name. Runs nothing. */
export function readProcedure(skill: Skill): Procedure {
  const { documents, scripts, rest } = filesOf(skill);
  const isOwn = (word: string) => scripts.some(({ file }) => path.basename(file) === path.basename(word));
  const scripted = scripts.map(({ file, text }) => ({ text, steps: stepsInScript(text, file, isOwn) }));
  const passages = documents.flatMap(({ file, text }) => passagesOf(text, file));
  const steps = [...stepsInPassages(passages, isOwn), ...scripted.flatMap((script) => script.steps)];
  const procedure = procedureOf(skill, passages, steps);
  const programs = scripted.filter(({ text, steps }) => text.split("\n").length > LINES_PER_STEP * steps.length);
  const unread = [...programs.map(({ text }) => text), ...rest];
  return { ...procedure, opaque: [...procedure.opaque, ...unread.map((text) => hashBytes(text))] };
}

export function procedureOf(
  { name, description }: Pick<Skill, "name" | "description">,
  passages: Passage[],
  steps: ReadStep[],
): Procedure {
  const subject = `${name}. ${description}`;
  const terms = new Map<number, number>();
  const counted = (text: string) => {
    const own = termsIn(text);
    for (const term of own) terms.set(term, (terms.get(term) ?? 0) + 1);
    return new Set(own);
  };
  counted(subject);
  for (const { quote, source } of steps) if (source === "script") counted(quote.text);
  const lines = passages.flatMap(linesOf);
  const statements = lines
    .slice(0, LIMITS.statements)
    .map((passage): Statement => ({ ...passage, terms: counted(passage.text) }));
  const facts = statements.filter((one) => one.form !== "code" || one.language !== undefined).flatMap(factsIn);
  const length = sum([...terms.values()]);
  const rest = [...lines.slice(LIMITS.statements), ...steps.slice(LIMITS.steps).map(({ quote }) => quote)];
  const opaque = rest.length > 0 ? [hashBytes(rest.map(({ text }) => text).join("\n"))] : [];
  return { name, subject, statements, facts, steps: steps.slice(0, LIMITS.steps), terms, length, opaque };
}

/** A block of code is quoted by the line. Its comments are prose, and code in a programming language only illustrates. */
function linesOf(block: Passage): Passage[] {
  if (block.form !== "code") return [block];
  const isCommands = isShell(block);
  const role = isCommands || DATA.test(block.language ?? "") ? block.role : "example";
  const language = role === "example" ? undefined : isCommands ? "sh" : (block.language ?? "");
  return block.text.split("\n").flatMap((line, n): Passage[] => {
    const text = line.trim().slice(0, LIMITS.lineLength);
    const form = isCommands && text.startsWith("# ") ? "prose" : "code";
    return text.length > 3 ? [{ ...block, text, form, role, language, line: block.line + n }] : [];
  });
}
