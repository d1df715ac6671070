import type { Judge } from "../compare/judge.js";
import type { Pair } from "../compare/pair.js";
import type { Outcome } from "../compare/trial.js";
import { formOf } from "../drivers/script/recipe.js";
import { changed, type Datum, probeOf, textOf } from "../inputs/datum.js";
import { parseJsonStructure } from "../trace/json.js";
import { type RunTrial, replacing, runTrial } from "./trials.js";
import type { CallableEntry } from "./wiring.js";

const MOST_TRIES = 14;
/** A shorter input is taken in at a glance. */
const SHORT_ENOUGH = 40;

/** Takes lines, items or words out of a witness's longest input, for as long as the two differ on it in the same way. */
export async function shrink(
  callables: Pair<CallableEntry>,
  judge: Judge,
  witness: Outcome<RunTrial>,
): Promise<Outcome<RunTrial>> {
  const { probes } = callables[0].session.context;
  const textIn = (datum: Datum) => textOf(probes, datum) ?? "";
  const [datum] = Object.values(witness.trial.inputs[0].values).sort((a, b) => textIn(b).length - textIn(a).length);
  const cutter =
    datum &&
    cutterFor(textIn(datum), "sample" in datum || formOf(probeOf(probes, datum)?.kind ?? "text") === "structured");
  if (!datum || !cutter || textIn(datum).length <= SHORT_ENOUGH) return witness;
  const endingsOf = ({ traces }: RunTrial) => traces.map(({ failure }) => failure?.cause).join();

  let [best, parts, tries] = [witness, cutter.parts, 0];
  for (let size = Math.ceil(parts.length / 2); size >= 1; size = Math.floor(Math.min(size, parts.length) / 2)) {
    for (let at = 0; at < parts.length && parts.length > size && tries++ < MOST_TRIES; ) {
      const kept = parts.toSpliced(at, size);
      const text = cutter.join(kept);
      const smaller = changed(datum, { name: "cut down", text });
      const inputs = replacing(witness.trial.inputs, datum, smaller);
      const trial = { ...(await runTrial(callables, { ...witness.trial, inputs })), isMeant: witness.trial.isMeant };
      const outcome = judge.outcomeOf(trial);
      if (outcome.result === "differ" && endingsOf(trial) === endingsOf(witness.trial)) [best, parts] = [outcome, kept];
      else at += size;
    }
  }
  return best;
}

/** The parts that can go while the text stays well-formed. */
function cutterFor(
  text: string,
  isStructured: boolean,
): { parts: unknown[]; join(parts: unknown[]): string } | undefined {
  const json = parseJsonStructure(text);
  if (json && !/^\{.*\}\n\{/.test(text)) {
    const rebuilt = (parts: unknown[]) =>
      Array.isArray(json) ? parts : Object.fromEntries(parts as [string, unknown][]);
    return {
      parts: Array.isArray(json) ? json : Object.entries(json),
      join: (parts) => JSON.stringify(rebuilt(parts)),
    };
  }
  if (!text.trim().includes("\n"))
    return { parts: text.split(/(?<=\s)(?=\S)/), join: (parts) => parts.join("").replace(/,? $/, "") };
  // A tag or a quoted cell may span lines.
  if (isStructured && /^\s*<|^[^"\n]*("[^"\n]*"[^"\n]*)*"[^"\n]*$/m.test(text)) return undefined;
  const lines = text.split(/(?<=\n)/);
  const header = lines.splice(0, Number(isStructured));
  return { parts: lines, join: (parts) => [...header, ...parts].join("") };
}
