import { feedsFor } from "./feeds.js";
import {
  drawInput,
  type Feed,
  type Input,
  isProbeKind,
  isScalar,
  PLAIN_ROUNDS,
  type Recipe,
  type Source,
  slotsOf,
} from "./recipe.js";
import type { Sample, Session } from "./session.js";
import { isIdle, tryEdges, tryRecipe } from "./try-recipe.js";

/** Runs of one recipe on one set of sources. */
export type Series = { input: Input; sample: Sample }[];

export interface Screened {
  recipe: Recipe;
  example: Sample;
  series: Series[];
}

const MAIN_ROUNDS = 5;
const SIDE_ROUNDS = 3;
const MOST_CHOICES = 5;
/** Two authors describe one input differently, so a tool is also screened on the kinds next to its own. */
const NEIGHBOURS: Partial<Record<Source, Source[]>> = {
  identifier: ["text"],
  example: ["text", "expression"],
  lines: ["text"],
  count: ["number"],
  log: ["lines"],
  code: ["lines", "text"],
  markdown: ["text"],
  git: ["folder"],
};

/** Runs a working recipe on the shared probes that its fingerprint is made of. */
export async function widen(session: Session, found: Recipe, example: Sample): Promise<Screened> {
  const { probes } = session.bench;
  const run = async (recipe: Recipe, rounds: number, pinned: Input["values"] = {}): Promise<Series> => {
    const inputs = (recipe.rounds ?? [...Array(rounds).keys()]).map((round) => drawInput(probes, recipe, round));
    return Promise.all(
      inputs.map(async (drawn) => {
        const input = { ...drawn, values: { ...drawn.values, ...pinned } };
        return { input, sample: await session.sample(recipe, input) };
      }),
    );
  };
  const acts = example.steps.length > 0;
  const isJson = found.feeds.some((feed) => feed.sources[0] === "json");
  const isByExample = found.feeds.some((feed) => feed.sources[0] === "example");
  const series: Series[] = [];
  const chooser = found.entry.slots.find((slot) => slot.choices?.length && (slot.required || !acts));
  const mainRounds = isJson || (isByExample && !acts) ? PLAIN_ROUNDS : acts ? 1 : MAIN_ROUNDS;
  if (!chooser?.required) series.push(await run(found, mainRounds));
  for (const literal of chooser?.choices?.slice(0, MOST_CHOICES) ?? []) {
    series.push(await run(found, Math.min(mainRounds, SIDE_ROUNDS), { [chooser?.name ?? ""]: { literal } }));
  }
  for (const recipe of acts ? [] : rearrangements(found)) series.push(await run(recipe, SIDE_ROUNDS));
  const main = mainFeed(found);
  if (!main || acts) return { recipe: found, example, series };
  const sources = [...main.sources];
  for (const source of otherSources(found, main)) {
    const recipe = {
      ...found,
      rounds: undefined,
      feeds: found.feeds.map((feed) => (feed === main ? { ...feed, sources: [source] } : feed)),
    };
    const { sample, found: plain } = await tryRecipe(session, recipe);
    const other =
      plain ?? (source === "text" && isIdle(recipe, sample) ? await tryEdges(session, recipe, sample) : undefined);
    if (!other) continue;
    sources.push(source);
    series.push(await run({ ...recipe, rounds: other.recipe.rounds }, SIDE_ROUNDS));
  }
  const feeds = found.feeds.map((feed) => (feed === main ? { ...feed, sources } : feed));
  return { recipe: { ...found, feeds }, example, series };
}

/** Another author may take the same two values in the other order, or as whole numbers. */
function rearrangements(recipe: Recipe): Recipe[] {
  const data = recipe.feeds.filter(({ sources: [source] }) => source && isProbeKind(source));
  if (data.length < 2) return [];
  const feeds = recipe.feeds.map(
    (feed): Feed => (feed.sources[0] === "number" ? { ...feed, sources: ["count"] } : feed),
  );
  const isAlike = new Set(feeds.map(({ sources }) => sources[0])).size < feeds.length;
  return [{ ...recipe, feeds }, ...(isAlike ? [{ ...recipe, feeds: feeds.toReversed() }] : [])];
}

function mainFeed({ feeds }: Recipe): Feed | undefined {
  const data = feeds.filter(({ sources: [source] }) => source && (isProbeKind(source) || source === "example"));
  const documents = data.filter(({ sources: [source] }) => source && !isScalar(source));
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
  const wanted = isDeclared ? [...slot.kinds.slice(0, 3), ...(NEIGHBOURS[own] ?? []), ...anyFile] : guesses.slice(0, 8);
  return [...new Set(wanted)].filter((source) => source !== own);
}
