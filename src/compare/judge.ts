import { once } from "es-toolkit/function/once";
import { mean, share } from "../base/share.js";
import { unique } from "../base/unique.js";
import { isEcho, saysNo } from "../trace/answer.js";
import { keyOf, type Step, type Word } from "../trace/steps.js";
import { didWork, type Trace } from "../trace/trace.js";
import { MOST } from "./costs.js";
import { fileDifferences, fileDoubts } from "./files.js";
import { mapPair, otherSide, type Pair, perSide, SIDES } from "./pair.js";
import type { Difference } from "./relation.js";
import { learnRemarks } from "./remarks.js";
import { type Explainer, learnExplainer } from "./results/explain.js";
import { findsNothing, learnReading, type Reading, type Vocabulary } from "./results/reading.js";
import { scoreResults } from "./results/score.js";
import { learnStates } from "./states.js";
import { explainSteps } from "./steps/explain.js";
import { scoreSteps } from "./steps/score.js";
import { isOrdinary, type Outcome, type Remainder, remainder, type Trial } from "./trial.js";

/** What a lenient program prints where a strict one refuses. */
const NO_VALUE = /\b(NaN|nan|null|undefined)\b/;

const hasFinished = ({ failure, content }: Trace) => !failure && content.length > 0;

/** What a set of trials says of two entries. It is a pure function of their traces and of the words in their code. */
export class Judge {
  /** Whether both run commands or send requests, which are then their job, whatever they print. */
  readonly acts: boolean;
  /** From 0 to 1. Above ONE_JOB, the two do one job. */
  readonly score: number;
  /** How many trials gave either side something to do. */
  readonly evidence: number;
  readonly #worked: Trial[];
  readonly #refusesProbes: Pair<boolean>;
  readonly #reading: Reading;
  readonly #usualReads: Set<string>;
  readonly #remarks: (traces: Pair<Trace>) => Difference[];
  readonly #learnStates: () => ReturnType<typeof learnStates>;
  #explainer?: Explainer;

  constructor(trials: Trial[], vocabularies: Pair<Vocabulary>) {
    const worked = trials.filter(({ origin, traces }) => origin !== "world" && traces.every(didWork));
    this.#worked = worked;
    this.#refusesProbes = perSide((side) => refusesProbes(trials, side));
    this.acts = SIDES.every((side) => worked.some(({ traces }) => traces[side].work.length));
    const ended = worked.filter(({ traces }) => traces.every(({ failure }) => !failure));
    this.#reading = learnReading(ended, vocabularies, this.acts);
    this.#remarks = learnRemarks(ended.map(({ traces }) => traces));
    const finished = trials.map(({ traces }) => traces).filter((traces) => traces.every(hasFinished));
    this.#learnStates = once(() => learnStates(finished, vocabularies));
    const ordinary = worked.some(isOrdinary) ? worked.filter(isOrdinary) : worked;
    this.score = this.acts ? mean(ordinary, stepLikeness) : idleOtherwise(trials) ? 0 : scoreResults(this.#reading);
    this.evidence = (this.acts ? worked : this.#reading.telling).length;
    const reads = perSide((side) =>
      worked.flatMap(({ traces }) => traces[side].work.filter(({ kind }) => kind === "read")),
    );
    const theirs = new Set(reads[1].map(keyOf));
    this.#usualReads = new Set(reads[0].map(keyOf).filter((key) => theirs.has(key)));
  }

  /** Whether each result is one of a few phrases, such as yes and no. */
  get givesAnswers(): boolean {
    return this.#reading.form === "answers";
  }

  /** The trial need not be one that was learned from. */
  outcomeOf<T extends Trial>(trial: T): Outcome<T> {
    const left = this.#explain(trial);
    const differences = unique(left?.differences ?? []);
    const result = differences.length ? "differ" : this.#isTelling(trial) && left ? "agree" : "no-evidence";
    const likeness = this.acts && result === "differ" ? stepLikeness(trial) : Number(result === "agree");
    return { ...remainder(left ?? {}), differences, trial, result, likeness };
  }

  /** Undefined when there is nothing to compare. */
  #explain(trial: Trial): Remainder | undefined {
    const { traces, origin } = trial;
    const cut = SIDES.filter((side) => traces[side].failure?.cause === "limit");
    if (cut.length) {
      const doubts = cut.map((side) => ({ side, text: `${traces[side].failure?.detail}, given ${trial.label}` }));
      // A loop that waits for a failed step to mend never ends, here or anywhere.
      return remainder({ doubts: origin === "world" && cut.length === 2 ? [] : doubts });
    }
    const idle = SIDES.filter((side) => !didWork(traces[side]));
    if (origin !== "world" && idle.length)
      return idle.length === 1 ? this.#explainRefusal(trial, idle[0] as 0 | 1) : undefined;
    const hasStopped = mapPair(traces, ({ failure }) => origin !== "world" && failure !== undefined);
    const steps = perSide((side) => this.#stepsToCompare(traces, side));
    const left = explainSteps(steps, { hasStopped, usualReads: origin === "world" ? this.#usualReads : new Set() });
    if (traces.some(({ failure }) => failure)) return remainder(left, this.#explainEndings(trial));
    // Other steps print other things, which is no second difference.
    const isTold = this.acts && left.differences.length > 0;
    const results = isTold ? { differences: fileDifferences(traces) } : this.#explainResults(trial);
    return remainder(left, results, { doubts: fileDoubts(traces) });
  }

  /** In other circumstances, to report a failure or not is behaviour. In the usual ones, a stop says that a made-up reply fell short. */
  #explainEndings({ traces, origin, hasRunbook }: Trial): Partial<Remainder> {
    const isSuccess = ({ observation: { ending } }: Trace) => ending.type === "exit" && ending.status === 0;
    if (origin !== "world" || hasRunbook || !this.#worked.some((usual) => usual.traces.every(isSuccess))) return {};
    const [side, both] = SIDES.filter((one) => isSuccess(traces[one]));
    return side === undefined || both !== undefined
      ? {}
      : { differences: [{ side, text: "ends as if all went well" }] };
  }

  #explainResults(trial: Trial): Remainder {
    this.#explainer ??= learnExplainer(this.#reading, this.acts);
    const left = this.#explainer(trial);
    const concluded = trial.traces.every(hasFinished) ? this.#learnStates()(trial.traces) : {};
    if (!this.acts)
      return remainder(left, {
        differences: left.differences.length
          ? []
          : [...(concluded.differences ?? []), ...fileDifferences(trial.traces)],
        doubts: this.#remarks(trial.traces),
      });
    const changes = trial.traces.some(({ work }) => work.some(({ kind }) => kind === "write"));
    const isNews = trial.origin === "world" || changes;
    // Beside a change, each may say what it likes about it, as long as they do not contradict each other.
    const said = isNews
      ? {
          differences: trial.origin === "world" && changes ? [] : left.differences,
          explained: left.explained.map(() => "progress" as const),
        }
      : left;
    return remainder(said, changes ? {} : concluded, { differences: fileDifferences(trial.traces) });
  }

  /** One side did nothing, while the other did its work. */
  #explainRefusal(trial: Trial, side: 0 | 1): Remainder | undefined {
    const other = otherSide(side);
    const { failure } = trial.traces[side];
    const { form, readers } = this.#reading;
    const done = trial.traces[other];
    const atoms = mapPair(readers, (read, one) => read(trial.traces[one], "head"));
    const isNo = form === "answers" ? saysNo(done) : form !== "text" && findsNothing({ trial, atoms }, [other]);
    const isGarbled = failure && done.content.some((text) => NO_VALUE.test(text));
    if (trial.isMeant[side] === "no" || ((isNo || isGarbled) && !done.work.length)) return undefined;
    if (trial.format && !this.#worked.some(({ format }) => format === trial.format))
      return remainder({ abilities: [{ side: other, text: `takes ${trial.format} input` }] });
    if (this.#refusesProbes[side] && ["plain", "edge"].includes(trial.origin)) return undefined;
    if (trial.isMeant[side] === "perhaps")
      return remainder({ doubts: [{ side, text: `refuses ${trial.label}: ${failure?.detail}` }] });
    return remainder({ differences: [{ side, text: failure ? `fails: ${failure.detail}` : "gives nothing" }] });
  }

  #isTelling(trial: Trial): boolean {
    if (trial.traces.some(({ failure }) => failure?.cause === "limit")) return false;
    if (this.acts || trial.origin === "world") return trial.traces.some(didWork);
    return this.#reading.telling.some((read) => read.trial === trial);
  }

  #stepsToCompare(traces: Pair<Trace>, side: 0 | 1): Step[] {
    const [mine, theirs] = [traces[side], traces[otherSide(side)]];
    // The files that a local tool writes are its result.
    const steps = this.acts
      ? mine.steps
      : mine.steps.filter(({ effect, program }) => effect !== undefined || program.startsWith("git"));
    return steps.map((step) => withoutOwnArguments(step, mine, theirs));
  }
}

/** Plain probes that a skill mostly turns away break a rule of its input, such as two lists of one length. */
function refusesProbes(trials: Trial[], side: 0 | 1): boolean {
  const plain = trials.filter(({ origin }) => origin === "plain");
  return share(plain, ({ traces }) => traces[side].failure?.cause === "refused") > MOST;
}

/** With nothing to do, a cleaner gives its input back and a finder gives nothing. Two that never agree are not of one kind. */
function idleOtherwise(trials: Trial[]): boolean {
  const isSilent = ({ content, failure }: Trace) => !content.length && !failure;
  // "{}" for an empty file gives nothing back.
  const givesBack = (trace: Trace) => didWork(trace) && isEcho(trace) && /[\p{L}\p{N}]/u.test(trace.given.texts.join());
  const [firsts, seconds] = perSide((side) => trials.map(({ traces }) => traces[side].content.join().trim()));
  return (
    !firsts.some((text, n) => text && text === seconds[n]) &&
    trials.some(({ traces }) => traces.some(isSilent) && traces.some(givesBack))
  );
}

function stepLikeness({ traces }: Trial): number {
  return scoreSteps(
    mapPair(traces, (trace, side) =>
      trace.work.map((step) => withoutOwnArguments(step, trace, traces[otherSide(side)])),
    ),
  );
}

/** A field that only passes on an argument which the other side does not have is an ability, not a disagreement. */
function withoutOwnArguments(step: Step, mine: Trace, theirs: Trace): Step {
  const isOwn = ({ text, flag }: Word) =>
    flag !== undefined &&
    mine.given.scalars.includes(text) &&
    !theirs.given.scalars.includes(text) &&
    !theirs.steps.some(({ flags, words }) => flags.includes(flag) || words.some((word) => word.text === text));
  const own = step.words.filter(isOwn);
  if (!own.length) return step;
  return {
    ...step,
    words: step.words.filter((word) => !own.includes(word)),
    flags: step.flags.filter((flag) => !own.some((word) => word.flag === flag)),
  };
}
