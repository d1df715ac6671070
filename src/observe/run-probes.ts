import { withinBudget } from "../drivers/script/budget.js";
import {
  drawsOn,
  type Feed,
  isProbeKind,
  isScalar,
  PLAIN_ROUNDS,
  type Recipe,
  type Source,
  slotsOf,
} from "../drivers/script/recipe.js";
import type { Sample, Session } from "../drivers/script/session.js";
import { feedsFor } from "./feeds.js";
import { onEdges } from "./find-work.js";
import { rearranged } from "./rearrange.js";
import { FEW_RESULTS, type Series, seriesOf } from "./series.js";
import { tryRecipe } from "./try-recipe.js";

export interface Screened {
  recipe: Recipe;
  example: Sample;
  series: Series[];
}

const MAIN_RESULTS = 5;
const MOST_CHOICES = 5;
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
export async function runProbes(session: Session, found: Recipe, example: Sample): Promise<Screened> {
  const series: Series[] = [];
  // What was seen before the budget ran out still counts.
  const recipe = await withinBudget(addSeries(session, found, example, series));
  return { recipe: recipe ?? found, example, series };
}

/** Gives the recipe with every source that it was seen to take. */
async function addSeries(session: Session, found: Recipe, example: Sample, series: Series[]): Promise<Recipe> {
  const acts = example.work.length > 0;
  const varied = found.feeds.some(({ sources: [source] }) => source === "json" || source === "example");
  const results = varied ? PLAIN_ROUNDS : MAIN_RESULTS;
  const wanted = acts ? 1 : results;
  const chooser = found.entry.slots.find((slot) => slot.choices?.length && (slot.required || !acts));
  if (!chooser?.required) series.push(await seriesOf(session, found, wanted));
  for (const literal of chooser?.choices?.slice(0, MOST_CHOICES) ?? []) {
    series.push(await seriesOf(session, found, Math.min(wanted, FEW_RESULTS), { [chooser?.name ?? ""]: { literal } }));
  }
  if (acts) return found;
  series.push(...(await rearranged(session, found)));
  const main = mainFeed(found);
  if (!main || found.triggers) return found;
  const fedBy = (sources: Source[]) => found.feeds.map((feed) => (feed === main ? { ...feed, sources } : feed));
  const sources = [...main.sources];
  for (const source of otherSources(found, main)) {
    const recipe = { ...found, rounds: undefined, feeds: fedBy([source]) };
    const { sample, found: plain } = await tryRecipe(session, recipe, { isNoiseKnown: true });
    const isWorthEdges = source === "text" || (found.rounds !== undefined && isScalar(source));
    const other = plain ?? (isWorthEdges ? await onEdges(session, recipe, sample) : undefined);
    if (!other) continue;
    sources.push(source);
    series.push(await seriesOf(session, { ...recipe, rounds: other.recipe.rounds }));
  }
  return { ...found, feeds: fedBy(sources) };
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
