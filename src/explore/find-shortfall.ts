import { Judge } from "../compare/judge.js";
import { mapPair, type Pair } from "../compare/pair.js";
import type { Difference } from "../compare/relation.js";
import { passesMore, type RunShortfall } from "../compare/shortfall.js";
import { explainSteps } from "../compare/steps/explain.js";
import { matchSteps } from "../compare/steps/match.js";
import { alignSteps } from "../compare/steps/score.js";
import { isOrdinary, type Outcome } from "../compare/trial.js";
import { withinBudget } from "../drivers/script/budget.js";
import { blankInput } from "../fingerprint/fingerprint.js";
import type { Step } from "../trace/steps.js";
import { didWork } from "../trace/trace.js";
import { otherWorlds } from "./circumstances.js";
import { unseenParts } from "./doubts.js";
import { extraOptions } from "./extra-options.js";
import { findOptions } from "./find-wiring.js";
import type { Link } from "./link.js";
import { linkSkills, type SkillInSandbox } from "./link-skills.js";
import { describeLone, loneEntries } from "./lone-entries.js";
import { inputsNear } from "./own-inputs.js";
import { sharedProposals } from "./proposals.js";
import { type RunTrial, runTrial } from "./trials.js";

/** What one entry lacks of another that does the same job. */
interface Gap {
  steps: string[];
  abilities: string[];
  changed: Difference[];
}

const ALL_RAN = { hasStopped: [false, false] as Pair<boolean>, usualReads: new Set<string>() };

/** All that the first of two observed skills does, and the second does not. A verdict stops at one difference. */
export async function findShortfall(skills: Pair<SkillInSandbox>): Promise<RunShortfall> {
  const { links } = await linkSkills(skills);
  // A guide may tell in a block of its own what another has in its first.
  const { workingCalls, profile } = skills[1];
  const elsewhere = profile.fingerprints.flatMap(({ steps }, position) =>
    workingCalls.recipes[position]?.entry.runbook && !links.some(({ positions }) => positions[1] === position)
      ? steps.flat()
      : [],
  );
  const gaps: (Gap & { part: string })[] = [];
  for (const link of links) gaps.push({ part: link.callables[0].recipe.entry.id, ...(await gapOf(link, elsewhere)) });
  const lost = (kind: "steps" | "abilities") =>
    gaps.flatMap(({ part, ...gap }) => gap[kind].map((text) => ({ part, text })));
  const isSameCode = skills[0].session.subject.plan.codeHash === skills[1].session.subject.plan.codeHash;
  const lone = loneEntries(skills, links, 0);
  const scripts = lone.filter(({ script }) => script && !isSameCode);
  const spent = skills.map(({ session }) => session.budget.exhausted).find(Boolean);
  return {
    lost: { steps: lost("steps"), abilities: lost("abilities") },
    changed: gaps.flatMap(({ changed }) => changed),
    unsure: [
      ...(links.length > 0 && !isSameCode ? ofFirst(await unseenParts(skills, links)) : []),
      ...(spent ? [`was compared only until ${spent} ran out`] : []),
    ],
    held: gaps.flatMap(({ part, steps, abilities }) => (steps.length + abilities.length === 0 ? part : [])),
    linked: links.length,
    lone: {
      scripts: scripts.flatMap((entry) =>
        ofFirst(describeLone(skills[0], [entry], 0)).map((text) => ({ part: entry.id, text })),
      ),
      runbooks: lone.filter(({ runbook }) => runbook).length,
    },
  };
}

function ofFirst(differences: Difference[]): string[] {
  return differences.flatMap(({ side, text }) => (side === 0 ? text : []));
}

async function gapOf(link: Link, elsewhere: Step[]): Promise<Gap> {
  const { left, callables, shown } = link;
  if (left.differences.length === 0) return { steps: [], abilities: ofFirst(left.abilities), changed: [] };
  const trials = link.outcomes.map(({ trial }) => trial);
  const extras = (await withinBudget(goOn(link, trials))) ?? [];
  const judge = new Judge(
    trials,
    mapPair(callables, ({ session }) => session.subject.isOwnWord),
  );
  const outcomes = trials.map((trial) => judge.outcomeOf(trial));
  const refusals = outcomes.flatMap((outcome) => lostWithRefusal(outcome, judge.acts)).slice(0, 1);
  const abilities = [...refusals, ...ofFirst([...extras, ...outcomes.flatMap((outcome) => outcome.abilities)])];
  // What differs in what they print follows from their steps, where those differ.
  const isInSteps =
    judge.acts && shown?.traces.every(didWork) && explainSteps(stepsOf(shown), ALL_RAN).differences.length;
  return {
    steps: judge.acts ? stepsLacking(outcomes, elsewhere) : [],
    abilities,
    changed: isInSteps ? stepsAltered(outcomes) : refusals.length > 0 ? [] : left.differences,
  };
}

/** Adds to `trials` those that the first sign of drift cut short, and gives the options that only one side has. */
async function goOn({ callables, wiring, outcomes }: Link, trials: RunTrial[]): Promise<Difference[]> {
  if (!wiring) return [];
  const options = await findOptions(callables, wiring);
  const extras = await extraOptions(callables, wiring, options);
  const base = outcomes.find(({ trial }) => isOrdinary(trial) && trial.traces.every(didWork))?.trial;
  if (!base) return extras;
  const acts = base.traces.every(({ work }) => work.length);
  for (const proposal of [
    ...sharedProposals(callables, wiring, options.shared, acts),
    ...inputsNear(callables, [...wiring.wires, ...options.shared], base, { mutates: false }),
    ...(acts ? otherWorlds(callables, base) : []),
  ])
    trials.push(await runTrial(callables, proposal));
  return extras;
}

const stepsOf = ({ traces }: RunTrial) => mapPair(traces, ({ steps }) => steps);
const differencesOf = (...steps: Pair<Step[]>) => explainSteps(steps, ALL_RAN).differences;

/** The same step on any input. */
function shapeOf({ program, flags, words }: Step): string {
  return JSON.stringify([program, flags, words.map(({ input, text }) => input || text)]);
}

/** The same step, whatever the replies before it put into its options. */
function actOf({ program, words }: Step): string {
  return JSON.stringify([program, words.filter(({ flag, input }) => !flag && !input).map(({ text }) => text)]);
}

/** Where a side stopped on a made-up reply, the steps that it did not reach say nothing. */
function showsSteps({ result, trial }: Outcome<RunTrial>): boolean {
  return result === "differ" && (trial.origin === "world" || !trial.traces.some(({ failure }) => failure));
}

/** A step is lost when the second side answers it in no trial, since a check of its own may hold it back in some. */
function stepsLacking(outcomes: Outcome<RunTrial>[], elsewhere: Step[]): string[] {
  const aligned = outcomes.map((outcome) => ({ outcome, ...alignSteps(stepsOf(outcome.trial)) }));
  const answered = new Set(
    aligned.flatMap(({ pairs }) => pairs.flatMap(({ items: [own] }) => [shapeOf(own), actOf(own)])),
  );
  const told = new Set<string>();
  return aligned.flatMap(({ outcome, pairs, only: [lone] }) => {
    if (!showsSteps(outcome)) return [];
    const { origin, condition } = outcome.trial;
    const missing = lone
      .filter((step) => !answered.has((origin === "world" ? actOf : shapeOf)(step)))
      .filter((step) => !elsewhere.some((other) => matchSteps(blankInput(step), other) === "same"));
    const found = [
      ...missing.map((step) => ({ step, others: [] })),
      ...pairs.flatMap(({ items: [step, other] }) => (passesMore([step, other]) ? { step, others: [other] } : [])),
    ].filter(({ step }) => !told.has(actOf(step)));
    for (const { step } of found) told.add(actOf(step));
    return found
      .flatMap(({ step, others }) => ofFirst(differencesOf([step], others)))
      .map((text) => (condition ? `${text}, ${condition}` : text));
  });
}

/** The steps that both make, each with values of its own, in the first trial that has any. */
function stepsAltered(outcomes: Outcome<RunTrial>[]): Difference[] {
  const altered = outcomes.filter(showsSteps).map(({ trial }) =>
    alignSteps(stepsOf(trial)).pairs.flatMap(({ items }) => {
      const differences = passesMore(items) ? [] : differencesOf([items[0]], [items[1]]);
      return differences.some(({ side }) => side === 0) ? differences : [];
    }),
  );
  return altered.find(({ length }) => length > 0) ?? [];
}

/** To refuse is a safeguard in a skill that changes things, and an inability in one that computes. */
function lostWithRefusal({ result, trial: { traces, label, origin } }: Outcome<RunTrial>, acts: boolean): string[] {
  const [mine, theirs] = traces;
  if (result !== "differ" || origin === "world") return [];
  if (didWork(mine) && !didWork(theirs) && (!acts || theirs.failure?.cause === "crashed")) return [`works on ${label}`];
  const isGuard = acts && !didWork(mine) && mine.failure?.cause === "refused";
  return isGuard && theirs.work.some(({ kind }) => kind === "write")
    ? [`refuses ${label}: ${mine.failure?.detail}`]
    : [];
}
