import { fieldsOf, mergeExpectations } from "../analysis/replies/expectation.js";
import type { Pair } from "../compare/pair.js";
import { allData } from "../drivers/script/recipe.js";
import { changed, probeOf } from "../inputs/datum.js";
import { madeDocuments } from "../inputs/made-documents.js";
import { alternativesIn } from "../world/replies/alternatives.js";
import { type Proposal, type RunTrial, replacing } from "./trials.js";
import type { CallableEntry } from "./wiring.js";

const MOST_ANSWERS = 16;

/** Documents with every field that either's code reads, and each value that it tests one for. A probe may lack them all. */
export function withReadFields(callables: Pair<CallableEntry>, { inputs }: RunTrial): Proposal[] {
  const { probes } = callables[0].session.context;
  const data = allData(inputs[0]).filter((datum) =>
    /^\.(jsonl?|[ct]sv)$/.test(probeOf(probes, datum)?.extension ?? ""),
  );
  if (!data.length) return [];
  const expected = mergeExpectations(...callables.map(({ session }) => session.subject.fieldsRead()));
  if (![expected, expected.steps?.["[]"] ?? {}].some((one) => fieldsOf(one).length)) return [];
  return [undefined, ...alternativesIn(expected).slice(0, MOST_ANSWERS)].flatMap((answer) => {
    const made = madeDocuments(expected, [], answer);
    const name = answer ? `remade with ${answer.field} ${JSON.stringify(answer.value)}` : "remade with the fields read";
    return data.flatMap((datum): Proposal[] => {
      const text = made.find(({ extension }) => extension === probeOf(probes, datum)?.extension)?.text;
      const other = changed(datum, { name, text }, "unlikely");
      return text ? [{ inputs: replacing(inputs, datum, other), origin: "guess" }] : [];
    });
  });
}
