import { range } from "es-toolkit/math/range";
import { groupBy } from "../base/group-by.js";
import { drawsOn, formOf, isProbeKind, PLAIN_ROUNDS, type Recipe } from "../drivers/script/recipe.js";
import type { Sample, Session } from "../drivers/script/session.js";
import { didWork } from "../trace/trace.js";
import { drawInput } from "./draw.js";
import { bestEvidence, isFixedResult } from "./evidence.js";
import { takesData } from "./feeds.js";

/** A recipe that works, and the call that shows it best. */
export interface Found {
  recipe: Recipe;
  example: Sample;
}

interface Hindsight {
  isNoiseKnown?: boolean;
  /** Whether a first call says only what other recipes said, on all their rounds. */
  isFruitless?: (sample: Sample) => boolean;
}

export const EVIDENCE_ROUNDS = 3;
const MOST_FORMATS = 3;

/** Runs a recipe on a few rounds, and stops as soon as it is clear that they show nothing. */
export async function tryRecipe(
  session: Session,
  plain: Recipe,
  { isNoiseKnown, isFruitless }: Hindsight = {},
): Promise<{ sample: Sample; found?: Found }> {
  const draw = (round: number) => drawInput(session, plain, round);
  const opening = plain.rounds?.[0] ?? 0;
  const sample = await session.sample(plain, draw(opening));
  const isFormatRefused = plain.rounds && sample.failure;
  if (!didWork(sample) && (sample.failure?.hopeless || isFormatRefused)) return { sample };
  const all = sample.work.length ? [opening] : (plain.rounds ?? range(roundsToTry(plain, !sample.failure)));
  if (!sample.failure && !sample.work.length && !hasShapes(plain) && isFruitless?.(sample)) return { sample };
  const sampleAll = (recipe: Recipe, rounds: number[]) =>
    Promise.all(rounds.map((round) => session.sample(recipe, draw(round))));
  const { script, documented, slots } = plain.entry;
  const isFixedJob = script !== undefined && documented && !plain.feeds.length && !slots.some(takesData);
  const evidenceIn = (samples: Sample[]) =>
    bestEvidence(samples, session.subject.isOwnWord) ?? (isFixedJob ? samples.find(isFixedResult) : undefined);
  const few = plain.rounds ? all : all.slice(0, EVIDENCE_ROUNDS);
  const rounds = evidenceIn(await sampleAll(plain, few)) ? few : all;
  const samples = await sampleAll(plain, rounds);
  const shown = evidenceIn(samples);
  if (!shown) return { sample };
  if (isNoiseKnown || !(await session.isNoisy(plain, draw(rounds[samples.indexOf(shown)] ?? 0)))) {
    return { sample, found: { recipe: plain, example: shown } };
  }
  const recipe = { ...plain, noisy: true };
  const example = evidenceIn(await sampleAll(recipe, rounds));
  return { sample, ...(example && { found: { recipe, example } }) };
}

/** JSON and logs come in several shapes, and a tool may take only one of them. */
function hasShapes({ feeds }: Recipe): boolean {
  return feeds.some((feed) => drawsOn(feed, (source) => source === "json" || source === "log"));
}

function roundsToTry(recipe: Recipe, firstEnded: boolean): number {
  if (hasShapes(recipe)) return PLAIN_ROUNDS;
  const { entry, feeds } = recipe;
  const sources = feeds.map(({ sources: [source] }) => source);
  // Two dates or two numbers may have to come in order.
  const declared = feeds.flatMap(({ slot, sources: [source] }) =>
    entry.slots.some(({ name, kinds }) => name === slot && kinds[0] === source && source !== "identifier")
      ? [source]
      : [],
  );
  if (new Set(declared).size < declared.length) return PLAIN_ROUNDS;
  // Only some choices may work.
  return firstEnded || sources.includes("choice") || sources.includes("example") ? EVIDENCE_ROUNDS : 1;
}

/** A skill may take only the user's own probes, or only one file format of its kind: tar, and not zip. */
export async function tryOtherFormats(
  session: Session,
  recipe: Recipe,
  hindsight: Hindsight,
): Promise<Found | undefined> {
  for (const source of recipe.feeds.map(({ sources }) => sources[0])) {
    if (!source || !isProbeKind(source)) continue;
    const probes = session.context.probes.of(source);
    const formatOf = (round: number) => {
      if (probes[round]?.own) return "own";
      return formOf(source) === "file" ? probes[round]?.extension : "";
    };
    const [, ...others] = groupBy(probes.keys(), formatOf).values();
    for (const rounds of others.slice(0, MOST_FORMATS)) {
      const { found } = await tryRecipe(session, { ...recipe, rounds: rounds.slice(0, PLAIN_ROUNDS) }, hindsight);
      if (found) return found;
    }
  }
  return undefined;
}
