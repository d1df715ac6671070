import type { Procedure, Quote } from "../drivers/procedure/procedure.js";
import { familyOf } from "./compare/echoes.js";
import { FACT_WEIGHT, FEWEST_STATEMENTS } from "./costs.js";

/** Whether there was anything to compare. A stub, or a bare call of a script that could not be read, has nothing. */
export function hasSubstance(procedure: Procedure): boolean {
  const sentences = procedure.statements.filter(({ form }) => form === "prose").length;
  return procedure.steps.length > 0 || sentences >= FEWEST_STATEMENTS[procedure.opaque.length ? "beside" : "alone"];
}

/** The main path, and the sentences that fix the weightier facts. */
export function outlineOf({ steps, facts }: Procedure): Quote[] {
  const path = steps.filter(({ standing }) => standing === "main").map(({ quote }) => quote);
  const rules = facts.filter(
    (fact) => !fact.isLoose && fact.statement.form === "prose" && (FACT_WEIGHT[familyOf(fact)] ?? 0) >= 1,
  );
  const quotes = [...path, ...rules.map(({ statement }) => statement)];
  return [...new Map(quotes.map((quote) => [`${quote.file} ${quote.text}`, quote])).values()].sort(
    (a, b) =>
      Number(b.file === "SKILL.md") - Number(a.file === "SKILL.md") ||
      (a.file === b.file ? a.line - b.line : a.file < b.file ? -1 : 1),
  );
}
