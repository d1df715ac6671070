import { groupBy } from "../base/group-by.js";
import { range } from "../base/range.js";
import { isChecker } from "./checker.js";
import { drawInput, searchRounds } from "./draw.js";
import { feedsFor } from "./feeds.js";
import { answerOf, isPlainlyIdle } from "./idle.js";
import {
  type Datum,
  drawsOn,
  type Feed,
  type Input,
  isProbeKind,
  isScalar,
  PLAIN_ROUNDS,
  type Recipe,
  type Source,
  slotsOf,
} from "./recipe.js";
import { tryEdges } from "./rouse.js";
import type { Sample, Session } from "./session.js";
import { tryRecipe } from "./try-recipe.js";

/** Runs of one recipe on one set of sources. */
export type Series = { input: Input; sample: Sample }[];

export interface Screened {
  recipe: Recipe;
  example: Sample;
  series: Series[];
}

const MAIN_RESULTS = 5;
const SIDE_RESULTS = 3;
const MOST_CHOICES = 5;
const MOST_ALIKE = 5;
/** Two authors describe one input differently, so a tool is also screened on the kinds next to its own. */
const NEIGHBOURS: Partial<Record<Source, Source[]>> = {
  identifier: ["text"],
  example: ["text", "expression"],
  lines: ["text"],
  count: ["number"],
  year: ["count"],
  log: ["lines"],
  code: ["lines", "text"],
  markdown: ["text"],
  git: ["folder"],
};

/** Runs a working recipe on the shared probes that its fingerprint is made of. */
export async function widen(session: Session, found: Recipe, example: Sample): Promise<Screened> {
  const acts = example.steps.length > 0;
  const varied = found.feeds.some(({ sources: [source] }) => source === "json" || source === "example");
  const results = varied ? PLAIN_ROUNDS : MAIN_RESULTS;
  const wanted = acts ? 1 : results;
  const series: Series[] = [];
  const chooser = found.entry.slots.find((slot) => slot.choices?.length && (slot.required || !acts));
  if (!chooser?.required) series.push(await seriesOf(session, found, wanted));
  for (const literal of chooser?.choices?.slice(0, MOST_CHOICES) ?? []) {
    series.push(await seriesOf(session, found, Math.min(wanted, SIDE_RESULTS), { [chooser?.name ?? ""]: { literal } }));
  }
  if (acts) return { recipe: found, example, series };
  series.push(...(await rearranged(session, found)));
  const main = mainFeed(found);
  if (!main || found.triggers) return { recipe: found, example, series };
  const fedBy = (sources: Source[]) => found.feeds.map((feed) => (feed === main ? { ...feed, sources } : feed));
  const sources = [...main.sources];
  for (const source of otherSources(found, main)) {
    const recipe = { ...found, rounds: undefined, triggers: undefined, feeds: fedBy([source]) };
    const { sample, found: plain } = await tryRecipe(session, recipe, { isNoiseKnown: true });
    const isWorthEdges = source === "text" || (found.rounds !== undefined && isScalar(source));
    const other = plain ?? (isWorthEdges ? await tryEdges(session, recipe, sample) : undefined);
    if (!other) continue;
    sources.push(source);
    series.push(await seriesOf(session, { ...recipe, rounds: other.recipe.rounds }, SIDE_RESULTS));
  }
  return { recipe: { ...found, feeds: fedBy(sources) }, example, series };
}

/**
 * Runs rounds until enough of them have given the recipe something to do.
 * Two skills with one job find the same ones, even where most probes leave them idle.
 */
async function seriesOf(
  session: Session,
  recipe: Recipe,
  wanted: number,
  pinned: Input["values"] = {},
): Promise<Series> {
  const hasProbes = recipe.feeds.some((feed) => drawsOn(feed, isProbeKind));
  const rounds = recipe.rounds ?? (hasProbes ? searchRounds(session.bench.probes, recipe) : range(wanted));
  const series: Series = [];
  const seen: string[] = [];
  let telling = 0;
  for (const round of rounds) {
    // Edges are for a recipe that the plain probes left idle, not for one that refused them or has few answers.
    const samples = series.map(({ sample }) => sample);
    const isSettled =
      new Set(seen).size >= SIDE_RESULTS ||
      (telling === 0 && seen.length > 0) ||
      samples.some(({ failure }) => failure) ||
      isChecker(samples);
    if (round === rounds[PLAIN_ROUNDS] && !recipe.rounds && isSettled) break;
    const drawn = drawInput(session.bench.probes, recipe, round);
    const input = { ...drawn, values: { ...drawn.values, ...pinned } };
    const sample = await session.sample(recipe, input);
    const isTelling = !isPlainlyIdle(sample);
    if (isTelling || round < PLAIN_ROUNDS) series.push({ input, sample });
    // A result that comes again is what the recipe gives when it has nothing to do.
    if (isTelling) seen.push(answerOf(sample));
    telling = seen.filter((result) => seen.indexOf(result) === seen.lastIndexOf(result)).length;
    if (!recipe.rounds && telling >= (round < PLAIN_ROUNDS ? wanted : SIDE_RESULTS)) break;
  }
  return series;
}

/** Another author may take the same values in another order, or as whole numbers. */
async function rearranged(session: Session, found: Recipe): Promise<Series[]> {
  const feeds = found.feeds.map(
    (feed): Feed => (feed.sources[0] === "number" ? { ...feed, sources: ["count"] } : feed),
  );
  const data = feeds.filter((feed) => drawsOn(feed, isProbeKind));
  if (data.length < 2) return [];
  const recipe = { ...found, feeds };
  const alike = [...groupBy(data, ({ sources }) => sources[0]).values()].find((group) => group.length > 1) ?? [];
  if (alike.length > 2)
    return Promise.all(alike.slice(0, MOST_ALIKE).map((odd) => oddOneOut(session, recipe, alike, odd)));
  const orders = alike.length ? [feeds, feeds.toReversed()] : [feeds];
  return Promise.all(orders.map((order) => seriesOf(session, { ...recipe, feeds: order }, SIDE_RESULTS)));
}

/** Gives all slots but one the same value. With each as the odd one in turn, the results are the same for any order. */
function oddOneOut(session: Session, recipe: Recipe, alike: Feed[], odd: Feed): Promise<Series> {
  return Promise.all(
    range(2).map(async (round) => {
      const input = drawInput(session.bench.probes, recipe, round);
      const [usual, other] = alike.map(({ slot }) => input.values[slot]) as [Datum, Datum];
      for (const feed of alike) input.values[feed.slot] = feed === odd ? other : usual;
      return { input, sample: await session.sample(recipe, input) };
    }),
  );
}

function mainFeed({ feeds }: Recipe): Feed | undefined {
  const data = feeds.filter((feed) => drawsOn(feed, (source) => isProbeKind(source) || source === "example"));
  const documents = data.filter((feed) => drawsOn(feed, (source) => !isScalar(source)));
  return [documents, data].find((list) => list.length === 1)?.[0];
}

function otherSources(recipe: Recipe, { slot: name, as, sources: [own] }: Feed): Source[] {
  const slot = slotsOf(recipe).find((candidate) => candidate.name === name);
  if (!slot || !own) return [];
  const isDeclared = slot.kinds.some((kind) => kind === own);
  const guesses: Source[] = feedsFor(slot).flatMap((feed) => (feed.as === as ? feed.sources.filter(isProbeKind) : []));
  // Any file at all may be a tool's input, as for a checksum: plain lines are where such tools meet.
  const anyFile: Source[] = as === "path" && own !== "folder" && own !== "git" ? ["lines"] : [];
  // An example in a shape of its own says more of what the skill is for than any probe that it happens to accept.
  if (as === "value" && !isDeclared && slot.examples.length && own !== "example") guesses.unshift("example");
  const wanted = isDeclared
    ? [...slot.kinds.slice(0, 3), ...(NEIGHBOURS[own] ?? []), ...anyFile]
    : [...guesses.slice(0, 9), ...slot.kinds];
  return [...new Set(wanted)].filter((source) => source !== own);
}
