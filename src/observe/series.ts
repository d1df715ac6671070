import { range } from "es-toolkit/math/range";
import { drawsOn, type Input, isProbeKind, PLAIN_ROUNDS, type Recipe } from "../drivers/script/recipe.js";
import type { Sample, Session } from "../drivers/script/session.js";
import { isChecker, isPlainlyIdle } from "../trace/answer.js";
import { drawInput, searchRounds } from "./draw.js";
import { answerOf } from "./idle.js";

/** Runs of one recipe on one set of sources. */
export type Series = { input: Input; sample: Sample }[];

/** Enough results for two entries to share two. */
export const FEW_RESULTS = 3;

/**
 * Runs rounds until enough of them have given the recipe something to do.
 * Two skills with one job find the same ones, even where most probes leave them idle.
 */
export async function seriesOf(
  session: Session,
  recipe: Recipe,
  wanted = FEW_RESULTS,
  pinned: Input["values"] = {},
): Promise<Series> {
  const hasProbes = recipe.feeds.some((feed) => drawsOn(feed, isProbeKind));
  const rounds = recipe.rounds ?? (hasProbes ? searchRounds(session, recipe) : range(wanted));
  const series: Series = [];
  for (const round of rounds) {
    if (!recipe.rounds && round === rounds[PLAIN_ROUNDS] && !needsEdges(series)) break;
    const drawn = drawInput(session, recipe, round);
    const input = { ...drawn, values: { ...drawn.values, ...pinned } };
    const sample = await session.sample(recipe, input);
    if (round < PLAIN_ROUNDS || !isPlainlyIdle(sample)) series.push({ input, sample });
    if (!recipe.rounds && countSingles(answersIn(series)) >= (round < PLAIN_ROUNDS ? wanted : FEW_RESULTS)) break;
  }
  return series;
}

/** Edges are for a recipe that the plain probes left idle, not for one that refused them or has few answers. */
function needsEdges(series: Series): boolean {
  const samples = series.map(({ sample }) => sample);
  const answers = answersIn(series);
  const hasFewAnswers = isChecker(samples) || (answers.length > 0 && countSingles(answers) === 0);
  return new Set(answers).size < FEW_RESULTS && !hasFewAnswers && !samples.some(({ failure }) => failure);
}

function answersIn(series: Series): string[] {
  return series.flatMap(({ sample }) => (isPlainlyIdle(sample) ? [] : answerOf(sample)));
}

/** An answer that comes again may be the idle one. */
function countSingles(answers: string[]): number {
  return answers.filter((answer) => answers.indexOf(answer) === answers.lastIndexOf(answer)).length;
}
