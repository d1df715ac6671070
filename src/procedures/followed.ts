import type { Pair } from "../compare/pair.js";
import type { Passage, Procedure, Quote } from "../drivers/procedure/procedure.js";
import { procedureOf } from "../drivers/procedure/read-procedure.js";
import { stepsInPassages } from "../drivers/procedure/steps.js";
import { echoesOf } from "./compare/echoes.js";
import { placeSteps } from "./compare/steps.js";
import { type Divergence, isDrift } from "./divergence.js";

/** A call of a transcript: a line of shell, or a tool by the host's name for it, with its arguments as flags. */
export type Call = { command: string } | { tool: string; args: string };

/** The calls that an agent made, as a procedure. The line of each quote is the number of its call. */
export function procedureOfCalls(calls: Call[]): Procedure {
  const passages = calls.map((call, n): Passage => {
    const [language, text] = "command" in call ? ["sh", call.command] : ["tool", `"tool": "${call.tool}" ${call.args}`];
    const line = n + 1;
    return { file: "call", line, text: text.replace(/\\?\n/g, " "), language, form: "code", role: "main", setting: "" };
  });
  return procedureOf(
    { name: "", description: "" },
    passages,
    stepsInPassages(passages, () => false),
  );
}

/**
 * Of the divergences between the skill that ran and its sibling, puts first those that the agent acted on.
 * `call` is the number of the call in which it did.
 */
export function inLightOfCalls(
  divergences: Divergence[],
  [ran, sibling]: Pair<Procedure>,
  made: Procedure,
): (Divergence & { call?: number })[] {
  const [steps] = placeSteps([ran, made]);
  const callOf = ({ file, line }: Quote) => {
    const isHere = (quote: Quote) => quote.file === file && quote.line === line;
    const own = ran.facts.filter((fact) => isHere(fact.statement) && echoesOf(fact, sibling).length === 0);
    const passed = made.statements.find(({ text }) => {
      const words = text.toLowerCase().split(/[^\w./-]+/);
      return own.some(({ value }) => words.includes(value.replace(/^[#@]/, "")));
    });
    return (passed ?? steps.find(({ own }) => isHere(own.quote))?.counterpart?.quote)?.line;
  };
  return divergences
    .map((one) => ({ ...one, call: isDrift(one) && one.quotes[0] ? callOf(one.quotes[0]) : undefined }))
    .sort((a, b) => Number(b.call !== undefined) - Number(a.call !== undefined) || b.strength - a.strength);
}
