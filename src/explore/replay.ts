import { shellLine } from "../base/shell-line.js";
import { Judge } from "../compare/judge.js";
import { mapPair, type Pair } from "../compare/pair.js";
import type { Replay } from "../compare/relation.js";
import { withinBudget } from "../drivers/script/budget.js";
import type { Input, Recipe } from "../drivers/script/recipe.js";
import { valuesFromArguments } from "../entries/read-arguments.js";
import { didWork } from "../trace/trace.js";
import { linkSkills, type PlacedLink, type SkillInSandbox } from "./link-skills.js";
import { openingProposals } from "./proposals.js";
import { runTrial } from "./trials.js";
import { type CallableEntry, drawInputs, type Setting } from "./wiring.js";
import { witnessOf } from "./witness.js";

/** Gives both skills the arguments that the first was given, each in its own syntax. */
export async function replayOnBoth(skills: Pair<SkillInSandbox>, args: string): Promise<Replay | undefined> {
  for (const link of (await linkSkills(skills, { runsCopies: true })).links) {
    const values = valuesFromArguments(link.callables[0].recipe.entry, args);
    if (values) return replayLinked(link, values);
  }
  const fit = ({ session, workingCalls }: SkillInSandbox, words: string) =>
    workingCalls.recipes
      .flatMap((recipe) => {
        const values = valuesFromArguments(recipe.entry, words);
        return values ? [{ callable: { session, recipe }, values, input: literalInput(recipe, values) }] : [];
      })
      .at(0);
  const first = fit(skills[0], args);
  // By name, since the other may take them in another order.
  const named = Object.entries(first?.values ?? {}).map(([name, value]) => `--${name}=${value}`);
  const second = fit(skills[1], shellLine(named));
  return first && second && replay([first.callable, second.callable], [first.input, second.input], []);
}

function replayLinked(
  { callables, wiring = { wires: [] }, options }: PlacedLink,
  values: Record<string, string>,
): Promise<Replay | undefined> {
  const { probes } = callables[0].session.context;
  const given = literalInput(callables[0].recipe, values).values;
  const changes = [...wiring.wires, ...options].flatMap((wire): Setting[] => {
    const datum = given[wire.slots[0]?.name ?? ""];
    return datum ? [[wire, datum]] : [];
  });
  // An option that the incident left out stays at its default.
  const wires = wiring.wires.filter(({ slots }) => slots.some((slot) => slot?.required || slot?.role === "path"));
  const [first, second] = drawInputs(probes, { ...wiring, wires }, 0, changes);
  return replay(
    callables,
    [{ ...first, values: { ...first.values, ...given } }, second],
    openingProposals(callables, wiring),
  );
}

/** The incident's own files are not at hand, so a probe stands in for each. */
function literalInput({ entry, feeds }: Recipe, values: Record<string, string>): Input {
  return {
    values: Object.fromEntries(
      Object.entries(values).flatMap(([name, literal]) => {
        const feed = feeds.find(({ slot }) => slot === name);
        const isFile = feed?.as === "path" || entry.slots.some((slot) => slot.name === name && slot.role === "path");
        return isFile ? [] : [[name, { literal }]];
      }),
    ),
  };
}

/** The other trials only teach the judge which words are labels. */
async function replay(
  callables: Pair<CallableEntry>,
  inputs: Pair<Input>,
  others: { inputs: Pair<Input> }[],
): Promise<Replay | undefined> {
  const trials = await withinBudget(
    Promise.all([{ inputs }, ...others].map((proposal) => runTrial(callables, proposal))),
  );
  const [trial] = trials ?? [];
  if (!trials || !trial?.traces.some(didWork)) return undefined;
  const judge = new Judge(
    trials,
    mapPair(callables, ({ session }) => session.subject.isOwnWord),
  );
  return { witness: witnessOf(trial), differences: judge.outcomeOf(trial).differences };
}
