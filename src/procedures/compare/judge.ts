import { mapPair, otherSide, type Pair, SIDES } from "../../compare/pair.js";
import { hasUnreadCode, type Procedure } from "../../drivers/procedure/procedure.js";
import type { Embedder } from "../../text/embedder.js";
import { JOB, PARAPHRASE, PART, SHOWN_APART } from "../costs.js";
import { type Divergence, isDrift } from "../divergence.js";
import { factDivergences } from "./facts.js";
import { paraphraseOf, readMeaning } from "./meaning.js";
import { omissions } from "./omissions.js";
import { type JobScore, scoreJob } from "./one-job.js";
import { prohibitionDivergences } from "./prohibitions.js";
import { placeSteps, stepDivergences } from "./steps.js";

export interface ProcedureComparison {
  /** "distinct" takes steps or facts that show it. Absent when reading cannot tell. */
  verdict?: "duplicate" | "drift" | "distinct";
  /** From 0 to 1. */
  score: number;
  /** Of distinct ones: the steps of one take away what those of the other set up. */
  isOpposite?: boolean;
  /** The side that has all of the other, and more. */
  larger?: 0 | 1;
  /** Of duplicates: they have nearly all their sentences in common. */
  isNearCopy?: boolean;
  /** The surest first. */
  divergences: Divergence[];
}

export interface JudgeOptions {
  embedder?: Embedder;
  /** Runs have shown it, or they are two versions of one skill. */
  isOneJob?: boolean;
  /** Runs have compared their commands, so only the instructions around those are left to read. */
  ranBoth?: boolean;
}

/** Depends on the two procedures alone. */
export async function compareProcedures(
  procedures: Pair<Procedure>,
  { embedder, isOneJob, ranBoth }: JudgeOptions = {},
): Promise<ProcedureComparison> {
  const placed = placeSteps(procedures);
  const job = scoreJob(procedures, placed);
  const { isLookalike } = job;
  const isInDoubt =
    !isOneJob && !isLookalike && job.marks >= JOB.marks && Math.abs(job.score - JOB.one) < PARAPHRASE.most;
  const said = embedder && isInDoubt ? await paraphraseOf(procedures, job.shared, embedder) : PARAPHRASE.usual;
  const score = job.score + Math.max(-1, Math.min(1, (said - PARAPHRASE.usual) / PARAPHRASE.range)) * PARAPHRASE.most;
  if (!isOneJob && (isLookalike || score < JOB.one || job.marks < JOB.marks)) {
    // Two manuals on one subject may have little in common, and still compete for every prompt.
    const isShown = !job.isOneSubject && job.coverage.every(({ matched, total }) => total - matched >= SHOWN_APART);
    return {
      isOpposite: job.isOpposite,
      verdict: isLookalike || (isShown && score < JOB.two) ? "distinct" : undefined,
      score,
      divergences: [],
    };
  }

  const meaning = embedder
    ? await readMeaning(
        mapPair(procedures, ({ facts }) => facts.map(({ statement }) => statement)),
        embedder,
      )
    : () => undefined;
  const smaller = isOneJob ? undefined : partOf(job);
  const divergences = [
    ...stepDivergences(procedures, placed, smaller),
    ...factDivergences(procedures, job.shared, meaning),
    ...omissions(procedures, job, smaller),
    ...prohibitionDivergences(procedures),
  ]
    .filter(({ about }) => !ranBoth || about === "instructions")
    .sort((a, b) => b.strength - a.strength);
  if (divergences.some(isDrift)) return { verdict: "drift", score, divergences };
  const isUnread = (side: 0 | 1) => hasUnreadCode(procedures[side], procedures[otherSide(side)]);
  const larger = smaller === undefined ? SIDES.find(isUnread) : otherSide(smaller);
  const isKnown = !ranBoth && (larger === undefined || !isUnread(otherSide(larger)));
  return { verdict: isKnown ? "duplicate" : undefined, score, larger, isNearCopy: job.isNearCopy, divergences };
}

function partOf({ coverage }: JobScore): 0 | 1 | undefined {
  const unmatched = coverage.map(({ matched, total }) => (total ? 1 - matched / total : 0));
  return SIDES.find((side) => {
    const [own = 0, lacked = 0] = [unmatched[side], unmatched[otherSide(side)]];
    return lacked >= PART.lacks && own <= lacked * PART.own;
  });
}
