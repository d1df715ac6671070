import type { Entry } from "../entries/entry.js";
import { reviseEntry } from "../entries/revise.js";
import { INPUT_NAME } from "../normalise/content.js";
import { termsOf } from "../normalise/tokens.js";
import { attemptsFor, attemptsHinted, attemptsNear } from "./attempts.js";
import { bestEvidence, isEcho } from "./evidence.js";
import type { Failure } from "./failure.js";
import { drawInput, type Feed, FOLDER_SLOT, isProbeKind, PLAIN_ROUNDS, type Recipe } from "./recipe.js";
import { didWork, type Sample, type Session } from "./session.js";

type Found = { type: "found"; recipe: Recipe; example: Sample };

export type SearchResult =
  Found | { type: "revised"; entries: Entry[]; failure: Failure } | { type: "failed"; failure: Failure };

const MOST_ATTEMPTS = 24;
/** This many alike in a row, and the input is not what matters. */
const MOST_ALIKE = 11;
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
  { prelude, learn = true }: { prelude?: Recipe; learn?: boolean } = {},
): Promise<SearchResult> {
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
    if (found) return (await asNames(session, found)) ?? found;
    const later =
      (await tryOwnProbes(session, recipe)) ?? (tried.size <= 2 && isEcho(sample) && (await tryEdges(session, recipe)));
    if (later) return later;
    if (sample.failure?.hopeless) return { type: "failed", failure: sample.failure };
    if (sample.failure && session.learnFrom(sample)) {
      failure = undefined;
      queue.unshift(feeds);
      continue;
    }
    failure = sample.failure ? (failure ?? sample.failure) : NO_EVIDENCE;
    const answer = answerOf(sample);
    if (sample.failure && !answers.has(answer)) {
      const entries = learn ? reviseEntry(entry, `${sample.observation.stderr}\n${sample.observation.stdout}`) : [];
      if (entries.length) return { type: "revised", entries, failure };
      // A new complaint means that this attempt got further than the last.
      queue.unshift(
        ...attemptsHinted(entry, feeds, sample.failure.detail),
        ...(answers.size ? attemptsNear(entry, feeds) : []),
      );
    }
    answers.set(answer, (answers.get(answer) ?? 0) + 1);
    if (answers.get(answer) === MOST_ALIKE) break;
  }
  return { type: "failed", failure: failure ?? NO_EVIDENCE };
}

/** What a call said, apart from repeating its input. */
function answerOf({ failure, content, given }: Sample): string {
  const input = new Set(termsOf(`${given.texts.join(" ")} ${INPUT_NAME}`));
  const said = (failure?.detail ?? content.join()).replace(/sample-input[\w.]*/g, "");
  return termsOf(said)
    .filter((term) => !input.has(term))
    .join(" ");
}

/** An entry that sends a file's name to a service, unread, wanted a name all along. */
async function asNames(session: Session, { recipe, example }: Found): Promise<Found | undefined> {
  const sendsName = example.steps.some(
    ({ request, words }) => request && words.some(({ text }) => text.includes(INPUT_NAME) && text.length < 80),
  );
  if (!sendsName) return undefined;
  const feeds = recipe.feeds.map((feed): Feed => {
    const hasExample = recipe.entry.slots.some(({ name, examples }) => name === feed.slot && examples.length);
    return feed.as === "path" && feed.slot !== FOLDER_SLOT.name
      ? { ...feed, as: "value", sources: [hasExample ? "example" : "identifier"] }
      : feed;
  });
  const { found } = await tryRecipe(session, { ...recipe, feeds });
  return found && found.example.steps.length >= example.steps.length ? found : undefined;
}

/** Runs a recipe on a few rounds, and stops as soon as it is clear that they show nothing. */
export async function tryRecipe(session: Session, plain: Recipe): Promise<{ sample: Sample; found?: Found }> {
  const draw = (round: number) => drawInput(session.bench.probes, plain, round);
  const sample = await session.sample(plain, draw(plain.rounds?.[0] ?? 0));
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
  const masked = sample.steps.length ? [await session.sample(recipe, draw(rounds[0] ?? 0))] : await sampleAll(recipe);
  const example = bestEvidence(masked, session.subject.isOwnWord);
  return { sample, ...(example && { found: { type: "found", recipe, example } }) };
}

/** The user's own probes are there for the skill that takes no other. */
async function tryOwnProbes(session: Session, recipe: Recipe): Promise<Found | undefined> {
  const probes = recipe.feeds.flatMap(({ sources: [source] }) =>
    source && isProbeKind(source) ? [session.bench.probes.of(source)] : [],
  );
  const rounds = probes.flatMap((list) => list.flatMap(({ own }, round) => (own ? [round] : [])));
  return rounds.length ? (await tryRecipe(session, { ...recipe, rounds: [...new Set(rounds)] })).found : undefined;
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
