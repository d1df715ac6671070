import { allData, drawsOn, edgeOf, isProbeKind, type Recipe, type Source } from "../drivers/script/recipe.js";
import type { Sample, Session } from "../drivers/script/session.js";
import type { Slot } from "../entries/entry.js";
import { madeSamples } from "../inputs/made-samples.js";
import { isFreeForm } from "../inputs/mutate.js";
import { didWork } from "../trace/trace.js";
import { drawInput, searchRounds } from "./draw.js";
import { takesData } from "./feeds.js";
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

/** Makes seeds of its dictionary: each phrase as its one value, or documents built of them. */
export async function onMadeSeeds(session: Session, recipe: Recipe): Promise<Found | undefined> {
  const [slot, other] = recipe.entry.slots.filter(
    (one) => takesData(one) && recipe.feeds.some((feed) => feed.slot === one.name),
  );
  if (!slot || other || slot.choices) return undefined;
  const isDocument = slot.role === "path" || slot.place.at === "stdin" || recipe.feeds.some(({ as }) => as === "path");
  const seededWith = (texts: string[]): Recipe => {
    const samples = texts.map((text) => ({ text, extension: slot.extension ?? "" }));
    const seeded: Slot = { ...slot, required: true, ...(isDocument ? { examples: [], samples } : { examples: texts }) };
    return {
      feeds: recipe.feeds.map((feed) => (feed.slot === slot.name ? { ...feed, sources: ["example"] } : feed)),
      entry: { ...recipe.entry, examples: [], slots: recipe.entry.slots.map((one) => (one === slot ? seeded : one)) },
    };
  };
  const dictionary = session.subject.dictionary();
  const accepted: string[] = [];
  for (const text of isDocument ? madeSamples(dictionary) : dictionary.filter((phrase) => !phrase.startsWith("-"))) {
    const seeded = seededWith([text]);
    const sample = await session.sample(seeded, drawInput(session, seeded, 0));
    if (didWork(sample) && (!isDocument || (await tryRecipe(session, seeded)).found)) accepted.push(text);
  }
  return accepted.length ? (await tryRecipe(session, seededWith(accepted))).found : undefined;
}

function doesMore(sample: Sample, idle: Sample): boolean {
  return didWork(sample) && answerOf(sample) !== answerOf(idle);
}
