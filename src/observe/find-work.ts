import { allData, drawsOn, edgeOf, isProbeKind, type Recipe, type Source } from "../drivers/script/recipe.js";
import type { Sample, Session } from "../drivers/script/session.js";
import { isFreeForm } from "../inputs/mutate.js";
import { didWork } from "../trace/trace.js";
import { drawInput, searchRounds } from "./draw.js";
import { answerOf, mayBeIdle } from "./idle.js";
import { EVIDENCE_ROUNDS, type Found, tryRecipe } from "./try-recipe.js";

// For a recipe that neither its seeds nor the plain probes give anything to do.

/** Looks for the edges on which it does something. */
export async function onEdges(session: Session, recipe: Recipe, idle: Sample): Promise<Found | undefined> {
  const hasEdges = (source: Source) => isProbeKind(source) && source !== "identifier";
  if (!mayBeIdle(idle) || !recipe.feeds.some((feed) => drawsOn(feed, hasEdges))) return undefined;
  const rounds: number[] = [];
  const idleEdges = new Set<string>();
  for (const round of searchRounds(session, recipe)) {
    const input = drawInput(session, recipe, round);
    const edge = edgeOf(session.context.probes, input);
    if (edge && idleEdges.has(edge)) continue;
    if (doesMore(await session.sample(recipe, input), idle)) rounds.push(round);
    else if (edge) idleEdges.add(edge);
    if (rounds.length === EVIDENCE_ROUNDS) break;
  }
  return rounds.length ? (await tryRecipe(session, { ...recipe, rounds: [...rounds, 0] })).found : undefined;
}

/** Writes its dictionary into a probe: all of it, and if that works, each phrase alone. */
export async function onPhrases(session: Session, recipe: Recipe, idle: Sample): Promise<Found | undefined> {
  const data = allData(drawInput(session, recipe, 0));
  if (!mayBeIdle(idle) || !data.some((datum) => isFreeForm(session.context.probes, datum))) return undefined;
  const works = async (trigger: string) =>
    doesMore(await session.sample(recipe, drawInput(session, { ...recipe, triggers: [trigger] }, 0)), idle);
  const phrases = session.subject.dictionary();
  const together = phrases.join("\n");
  if (!together || !(await works(together))) return undefined;
  const alone = await Promise.all(phrases.map(works));
  const triggers = alone.includes(true) ? phrases.filter((_, n) => alone[n]) : [together];
  return (await tryRecipe(session, { ...recipe, triggers })).found;
}

function doesMore(sample: Sample, idle: Sample): boolean {
  return didWork(sample) && answerOf(sample) !== answerOf(idle);
}
