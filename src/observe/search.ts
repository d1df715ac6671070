import type { Entry } from "../entries/entry.js";
import { reviseEntry } from "../entries/revise.js";
import { attemptsFor, attemptsHinted } from "./attempts.js";
import { bestEvidence, isEcho } from "./evidence.js";
import type { Failure } from "./failure.js";
import { drawInput, type Feed, PLAIN_ROUNDS, type Recipe } from "./recipe.js";
import { didWork, type Sample, type Session } from "./session.js";

export type SearchResult =
  | { type: "found"; recipe: Recipe; example: Sample }
  | { type: "revised"; entries: Entry[]; failure: Failure }
  | { type: "failed"; failure: Failure };

const MOST_ATTEMPTS = 18;
/** This many alike in a row, and the input is not what matters. */
const MOST_ALIKE = 9;
const EVIDENCE_ROUNDS = 3;
const EDGE_ROUNDS = 64;
const NO_EVIDENCE: Failure = {
  cause: "no-evidence",
  detail:
    "ran, but showed nothing that depends on its input; an override or a probe of your own can give it what it needs",
};

/** Calls an entry one way after another, learning from each refusal, until it does its own work. */
export async function searchEntry(
  session: Session,
  entry: Entry,
  options: { prelude?: Recipe; learn?: boolean } = {},
): Promise<SearchResult> {
  const { prelude, learn = true } = options;
  const queue = attemptsFor(entry);
  const tried = new Set<string>();
  const answers = new Map<string, number>();
  let failure: Failure | undefined;
  for (let feeds = queue.shift(); feeds && tried.size < (prelude ? 3 : MOST_ATTEMPTS); feeds = queue.shift()) {
    const key = JSON.stringify([feeds, session.supplies]);
    if (tried.has(key)) continue;
    tried.add(key);
    const recipe = { entry, feeds, ...(prelude && { prelude }) };
    const { sample, found } = await tryRecipe(session, recipe);
    const result = found ?? (tried.size <= 2 && isEcho(sample) ? await tryEdges(session, recipe) : undefined);
    if (result) return result;
    const said = `${sample.observation.stderr}\n${sample.observation.stdout}`;
    if (sample.failure?.hopeless) return { type: "failed", failure: sample.failure };
    if (!sample.failure) failure = NO_EVIDENCE;
    else {
      failure ??= sample.failure;
      if (session.learnFrom(sample)) {
        failure = undefined;
        queue.unshift(feeds);
        continue;
      }
      const entries = answers.has(said) || !learn ? [] : reviseEntry(entry, said);
      if (entries.length) return { type: "revised", entries, failure };
      if (!answers.has(said)) queue.unshift(...attemptsHinted(entry, feeds, sample.failure.detail));
    }
    answers.set(said, (answers.get(said) ?? 0) + 1);
    if (answers.get(said) === MOST_ALIKE) break;
  }
  return { type: "failed", failure: failure ?? NO_EVIDENCE };
}

/** Runs a recipe on a few rounds, and stops as soon as it is clear that they show nothing. */
export async function tryRecipe(
  session: Session,
  plain: Recipe,
): Promise<{ sample: Sample; found?: Extract<SearchResult, { type: "found" }> }> {
  const draw = (round: number) => drawInput(session.bench.probes, plain, round);
  const sample = await session.sample(plain, draw(0));
  if (sample.failure?.hopeless && !didWork(sample)) return { sample };
  const rounds = plain.rounds ?? Array.from({ length: roundsToTry(plain.feeds, didWork(sample)) }, (_, round) => round);
  const sampleAll = (recipe: Recipe) => Promise.all(rounds.map((round) => session.sample(recipe, draw(round))));
  const samples = sample.steps.length ? [sample] : await sampleAll(plain);
  const shown = bestEvidence(samples, session.subject.isOwnWord);
  if (!shown) return { sample };
  if (!(await session.isNoisy(plain, draw(rounds[samples.indexOf(shown)] ?? 0)))) {
    return { sample, found: { type: "found", recipe: plain, example: shown } };
  }
  const recipe = { ...plain, noisy: true };
  const masked = sample.steps.length ? [await session.sample(recipe, draw(0))] : await sampleAll(recipe);
  const example = bestEvidence(masked, session.subject.isOwnWord);
  return { sample, ...(example && { found: { type: "found", recipe, example } }) };
}

/** A cleaner leaves plain input as it is, and shows its work only on an edge. */
async function tryEdges(session: Session, recipe: Recipe): Promise<SearchResult | undefined> {
  const rounds: number[] = [];
  for (let round = PLAIN_ROUNDS; round < EDGE_ROUNDS && rounds.length < EVIDENCE_ROUNDS; round++) {
    const sample = await session.sample(recipe, drawInput(session.bench.probes, recipe, round));
    if (didWork(sample) && !isEcho(sample)) rounds.push(round);
  }
  return rounds.length ? (await tryRecipe(session, { ...recipe, rounds })).found : undefined;
}

function roundsToTry(feeds: Feed[], firstWorked: boolean): number {
  // JSON comes in several shapes, and a tool may take only one of them; so may only some choices work.
  if (feeds.some(({ sources: [source] }) => source === "json")) return PLAIN_ROUNDS;
  return firstWorked || feeds.some(({ sources: [source] }) => source === "choice") ? EVIDENCE_ROUNDS : 1;
}
