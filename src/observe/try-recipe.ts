import { groupBy } from "../base/group-by.js";
import { range } from "../base/range.js";
import { drawInput } from "./draw.js";
import { bestEvidence, LONGEST_IDLE_ANSWER, residueOf } from "./evidence.js";
import { drawsOn, type Feed, formOf, isProbeKind, isScalar, PLAIN_ROUNDS, type Recipe, type Source } from "./recipe.js";
import { didWork, type Sample, type Session } from "./session.js";

/** A recipe that works, and the call that shows it best. */
export interface Found {
  recipe: Recipe;
  example: Sample;
}

const EVIDENCE_ROUNDS = 3;
const MOST_FORMATS = 3;
export const MOST_EDGES = 64;

/** Runs a recipe on a few rounds, and stops as soon as it is clear that they show nothing. */
export async function tryRecipe(session: Session, plain: Recipe): Promise<{ sample: Sample; found?: Found }> {
  const draw = (round: number) => drawInput(session.bench.probes, plain, round);
  const opening = plain.rounds?.[0] ?? 0;
  const sample = await session.sample(plain, draw(opening));
  const isFormatRefused = plain.rounds && sample.failure;
  if (!didWork(sample) && (sample.failure?.hopeless || isFormatRefused)) return { sample };
  const rounds = sample.steps.length ? [opening] : (plain.rounds ?? range(roundsToTry(plain.feeds, !sample.failure)));
  const sampleAll = (recipe: Recipe) => Promise.all(rounds.map((round) => session.sample(recipe, draw(round))));
  const samples = await sampleAll(plain);
  const shown = bestEvidence(samples, session.subject.isOwnWord);
  if (!shown) return { sample };
  if (!(await session.isNoisy(plain, draw(rounds[samples.indexOf(shown)] ?? 0)))) {
    return { sample, found: { recipe: plain, example: shown } };
  }
  const recipe = { ...plain, noisy: true };
  const example = bestEvidence(await sampleAll(recipe), session.subject.isOwnWord);
  return { sample, ...(example && { found: { recipe, example } }) };
}

function roundsToTry(feeds: Feed[], firstEnded: boolean): number {
  const sources = feeds.map(({ sources: [source] }) => source);
  // JSON and logs come in several shapes, and a tool may take only one of them; so may only some choices work.
  if (sources.includes("json") || sources.includes("log")) return PLAIN_ROUNDS;
  return firstEnded || sources.includes("choice") ? EVIDENCE_ROUNDS : 1;
}

/** A skill may take only the user's own probes, or only one file format of its kind: tar, and not zip. */
export async function tryOtherFormats(session: Session, recipe: Recipe): Promise<Found | undefined> {
  for (const source of recipe.feeds.map(({ sources }) => sources[0])) {
    if (!source || !isProbeKind(source)) continue;
    const probes = session.bench.probes.of(source);
    const formatOf = (round: number) => {
      if (probes[round]?.own) return "own";
      return formOf(source) === "file" ? probes[round]?.extension : "";
    };
    const [, ...others] = groupBy(probes.keys(), formatOf).values();
    for (const rounds of others.slice(0, MOST_FORMATS)) {
      const { found } = await tryRecipe(session, { ...recipe, rounds: rounds.slice(0, PLAIN_ROUNDS) });
      if (found) return found;
    }
  }
  return undefined;
}

/** Whether a call ended well and had nothing to do, as a cleaner or a finder has on plain input. */
export function isIdle({ feeds }: Recipe, sample: Sample): boolean {
  const hasEdges = (source: Source) => source === "text" || source === "url" || !isScalar(source);
  return (
    feeds.some((feed) => drawsOn(feed, hasEdges)) && !sample.failure && residueOf(sample).length < LONGEST_IDLE_ANSWER
  );
}

/** Looks for the edges on which an idle recipe does something. */
export async function tryEdges(session: Session, recipe: Recipe, idle: Sample): Promise<Found | undefined> {
  const rounds: number[] = [];
  for (let round = PLAIN_ROUNDS; round < MOST_EDGES && rounds.length < EVIDENCE_ROUNDS; round++) {
    const sample = await session.sample(recipe, drawInput(session.bench.probes, recipe, round));
    if (didWork(sample) && residueOf(sample) !== residueOf(idle)) rounds.push(round);
  }
  return rounds.length ? (await tryRecipe(session, { ...recipe, rounds: [...rounds, 0] })).found : undefined;
}
