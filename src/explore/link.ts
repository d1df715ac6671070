import { range } from "es-toolkit/math/range";
import { ONE_JOB } from "../compare/costs.js";
import { Judge } from "../compare/judge.js";
import { mapPair, type Pair, SIDES } from "../compare/pair.js";
import { type Outcome, type Remainder, remainder } from "../compare/trial.js";
import { remainderOf } from "../compare/verdict.js";
import { withinBudget } from "../drivers/script/budget.js";
import { changed, keyOfData, textOf } from "../inputs/datum.js";
import { variationOf } from "../inputs/variation.js";
import { didWork } from "../trace/trace.js";
import { otherWorlds } from "./circumstances.js";
import { combinations } from "./combinations.js";
import { extraOptions } from "./extra-options.js";
import { findOptions, findWiring } from "./find-wiring.js";
import { inputsNear } from "./own-inputs.js";
import { byNames, furtherProposals, openingProposals, sharedProposals } from "./proposals.js";
import { withReadFields } from "./read-fields.js";
import { shrink } from "./shrink.js";
import { type Proposal, type RunTrial, replacing, runTrial } from "./trials.js";
import { type CallableEntry, takesProbes, type Wire, type Wiring } from "./wiring.js";

/** Two entries that do one job. */
export interface Link {
  callables: Pair<CallableEntry>;
  /** Absent for two copies of one entry, which are not run. */
  wiring?: Wiring;
  options: Wire[];
  outcomes: Outcome<RunTrial>[];
  left: Remainder;
  /** The trial that shows what is left or, where nothing is, what both do. */
  shown?: RunTrial;
}

/** A pair whose opening trials score less than this is given no more. */
const WORTH_MORE_TRIALS = 0.15;
/** Steps that do not align on this many inputs will not on more. Results may: some siblings agree only at the edges. */
const STRANGERS_AFTER_STEPS = 4;
/** What is a field of its own takes this many results to tell. Steps tell at once. */
const SETTLED_AFTER = { results: 16, steps: 2 };
/** Entries that take only values like their examples may refuse most that are made up. */
const FEWEST_FOR_TWINS = 8;
const OWN_VARIATIONS = 4;
const FURTHER_AT_ONCE = 4;

/** The trials of two entries so far, and what they say. */
class Inquiry {
  readonly trials: RunTrial[] = [];
  judge: Judge;
  readonly #seen = new Set<string>();

  constructor(readonly callables: Pair<CallableEntry>) {
    this.judge = this.#learn();
  }

  get isRelated(): boolean {
    return this.judge.score > ONE_JOB || (areVersions(this.callables) && this.judge.evidence > 0);
  }

  outcomes(): Outcome<RunTrial>[] {
    return this.trials.map((trial) => this.judge.outcomeOf(trial));
  }

  /** The trials to make others of: of each origin, the agreeing one that did most, the likeliest origin first. */
  bases(): RunTrial[] {
    const sizeOf = ({ traces: [{ work, content }] }: RunTrial) => work.length || Math.min(content.join().length, 200);
    const agreed = this.outcomes().flatMap(({ trial, result }) => (result === "agree" ? trial : []));
    const best = (origin: string) =>
      agreed
        .filter((trial) => trial.origin === origin)
        .sort((a, b) => sizeOf(b) - sizeOf(a))
        .slice(0, 1);
    const ordinary = ["example", "plain"].flatMap(best);
    return ordinary.length ? ordinary : ["variation", "edge"].flatMap(best).slice(0, 1);
  }

  isNew({ inputs }: Proposal): boolean {
    return !this.#seen.has(keyOfData(inputs));
  }

  /** Runs the proposals in batches that double. Says whether drift is shown, which nothing more could change. */
  async showsDrift(proposals: Proposal[]): Promise<boolean> {
    const fresh = proposals.filter(({ inputs }) => this.#seen.size < this.#seen.add(keyOfData(inputs)).size);
    while (fresh.length) {
      try {
        for (const proposal of fresh.splice(0, Math.max(SETTLED_AFTER.steps, this.trials.length)))
          this.trials.push(await runTrial(this.callables, proposal));
      } finally {
        this.judge = this.#learn();
      }
      const isSettled = this.judge.evidence >= SETTLED_AFTER[this.judge.acts ? "steps" : "results"];
      const differs = (trial: RunTrial) => this.judge.outcomeOf(trial).result === "differ";
      if (isSettled && this.isRelated && this.trials.some(differs)) return true;
      if (this.judge.acts && !this.isRelated && this.judge.evidence >= STRANGERS_AFTER_STEPS) break;
    }
    return false;
  }

  /** The smallest input that parts them may show that they were never of one kind. */
  staysRelatedWith(trial: RunTrial): boolean {
    if (!this.trials.includes(trial)) {
      this.trials.push(trial);
      this.judge = this.#learn();
    }
    return this.judge.score > 0 || areVersions(this.callables);
  }

  #learn(): Judge {
    return new Judge(
      this.trials,
      mapPair(this.callables, ({ session }) => session.subject.isOwnWord),
    );
  }
}

/** One script with one usage, in two skills of one name: one job by declaration, however far their results have parted. */
function areVersions(callables: Pair<CallableEntry>): boolean {
  const [a, b] = mapPair(callables, ({ session, recipe: { entry } }) =>
    JSON.stringify([session.subject.name, entry.id, entry.slots.map(({ name }) => name)]),
  );
  return a === b && callables[0].recipe.entry.script !== undefined;
}

/** Runs two entries side by side. Undefined when they do different jobs, or the budget runs out before that is known. */
export async function linkEntries(
  callables: Pair<CallableEntry>,
  prelude?: Wiring,
  isGuess = false,
): Promise<Link | undefined> {
  for (const { session } of callables) session.traceLines(false);
  const wiring = await withinBudget(findWiring(callables, prelude));
  if (!wiring) return undefined;
  const inquiry = new Inquiry(callables);
  const { options = [], extras = [] } = (await withinBudget(inquire(inquiry, wiring, isGuess))) ?? {};
  if (!inquiry.isRelated) return undefined;
  const outcomes = inquiry.outcomes();
  let { left, shown } = remainderOf(outcomes);
  if (shown?.result === "differ") {
    const quieter = await withinBudget(withNoiseMasked(callables, shown.trial));
    if (quieter) return linkEntries(quieter, prelude);
    if (!inquiry.judge.acts && (await withinBudget(turnsOnOwnInput(inquiry, wiring, shown.trial)))) return undefined;
    shown = (await withinBudget(shrink(callables, inquiry.judge, shown))) ?? shown;
    if (!inquiry.staysRelatedWith(shown.trial)) return undefined;
    const { condition } = shown.trial;
    left = remainder({
      differences: shown.differences.map(({ side, text }) => ({
        side,
        text: condition ? `${text}, ${condition}` : text,
      })),
    });
    return { callables, wiring, options, outcomes, left, shown: shown.trial };
  }
  left = remainder(left, {
    abilities: extras.map(({ side, text }) => ({ side, text })),
    doubts: thinEvidence(outcomes, wiring),
  });
  return {
    callables,
    wiring,
    options,
    outcomes,
    left,
    shown: extras.find(({ trial }) => trial)?.trial ?? shown?.trial,
  };
}

/** From the cheapest way to part two entries to the dearest. */
async function inquire(inquiry: Inquiry, wiring: Wiring, isGuess: boolean) {
  const { callables } = inquiry;
  if (await inquiry.showsDrift(openingProposals(callables, wiring))) return {};
  // Where the opening gave neither side work, the edges are yet to tell, if their fingerprints met there.
  const { acts, score, evidence } = inquiry.judge;
  if (!inquiry.isRelated && (acts || score < WORTH_MORE_TRIALS) && (isGuess || evidence > SETTLED_AFTER.steps))
    return {};
  for (const { session } of callables) session.traceLines(true);
  const found = await findOptions(callables, wiring);
  const options = found.shared;
  const shared = [...wiring.wires, ...options];
  const nearBest = (proposalsNear: (trial: RunTrial) => Proposal[]) =>
    inquiry.bases().slice(0, 1).flatMap(proposalsNear);
  const stages = [
    () => sharedProposals(callables, wiring, options, acts),
    () => inquiry.bases().flatMap((trial) => byNames(trial, wiring)),
    // The edges of the probes are mutations already, and a runbook passes on whatever it gets.
    () =>
      inquiry.bases().flatMap((trial) =>
        inputsNear(callables, shared, trial, {
          mutates: !acts && trial.origin !== "plain",
          areCheckers: inquiry.judge.givesAnswers,
        }),
      ),
    () => nearBest((trial) => withReadFields(callables, trial)),
    () => nearBest((trial) => combinations(callables, shared, trial, inquiry.trials)),
    () => nearBest((trial) => otherWorlds(callables, trial)),
  ];
  for (const proposalsOf of stages)
    if ((await inquiry.showsDrift(proposalsOf())) || !inquiry.isRelated) return { options };
  // More of the same probes can show little once they reach no new code.
  const reach = () => callables.map(({ session }) => session.coverage.extent).join();
  const further = acts ? [] : furtherProposals(callables, wiring).filter((proposal) => inquiry.isNew(proposal));
  while (further.length) {
    const before = reach();
    if (await inquiry.showsDrift(further.splice(0, FURTHER_AT_ONCE))) return { options };
    if (reach() === before) break;
  }
  return { options, extras: await extraOptions(callables, wiring, found) };
}

function thinEvidence(outcomes: Outcome<RunTrial>[], wiring: Wiring): Remainder["doubts"] {
  const agreed = outcomes
    .filter(({ result, trial }) => result === "agree" && trial.origin !== "world")
    .map(({ trial }) => trial);
  // One that asks, and then filters the made-up answer down to nothing, has not shown what it does with a real one.
  const isFinished = ({ traces }: RunTrial) =>
    traces.every(
      ({ failure, content, work }) => !failure && (content.length || work.some(({ kind }) => kind === "write")),
    );
  if (!agreed.some(isFinished)) return [{ text: "what follows their calls could not be seen on made-up replies" }];
  const isFew = agreed.length < FEWEST_FOR_TWINS && !takesProbes(wiring) && !agreed[0]?.traces[0].work.length;
  return isFew ? [{ text: `both took only ${agreed.length} of the inputs that were tried` }] : [];
}

/** Whether other data in a slot that only one has makes them agree. Then they answer two questions, which may coincide. */
async function turnsOnOwnInput({ callables, judge }: Inquiry, { wires }: Wiring, { inputs }: RunTrial) {
  const { probes } = callables[0].session.context;
  for (const { slots } of wires.filter(({ slots }) => !slots.every(Boolean))) {
    const side = slots[0] ? 0 : 1;
    const datum = slots[side]?.choices ? undefined : inputs[side].values[slots[side]?.name ?? ""];
    const text = datum && textOf(probes, datum);
    if (!datum || !text) continue;
    for (const round of range(OWN_VARIATIONS)) {
      const other = changed(datum, { name: `varied ${round}`, text: variationOf(probes, text, round) });
      const trial = await runTrial(callables, { inputs: replacing(inputs, datum, other) });
      if (trial.traces.every(didWork) && !judge.outcomeOf(trial).differences.length) return true;
    }
  }
  return false;
}

/** Noise that showed on no earlier probe must not pass for a difference. */
async function withNoiseMasked(
  callables: Pair<CallableEntry>,
  { inputs }: RunTrial,
): Promise<Pair<CallableEntry> | undefined> {
  const found = await Promise.all(
    SIDES.map(
      (side) => !callables[side].recipe.noisy && callables[side].session.isNoisy(callables[side].recipe, inputs[side]),
    ),
  );
  if (!found.includes(true)) return undefined;
  return mapPair(callables, ({ session, recipe }, side) => ({
    session,
    recipe: { ...recipe, noisy: recipe.noisy || found[side] },
  }));
}
