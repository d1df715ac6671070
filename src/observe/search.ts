import { type Feed, FOLDER_SLOT, type Recipe } from "../drivers/script/recipe.js";
import type { Sample, Session } from "../drivers/script/session.js";
import type { Entry } from "../entries/entry.js";
import { reviseEntry } from "../entries/revise.js";
import { INPUT_NAME } from "../trace/content.js";
import type { Failure } from "../trace/failure.js";
import { saidIn } from "../trace/observation.js";
import type { Word } from "../trace/steps.js";
import { attemptsFor, attemptsHinted, attemptsNear } from "./attempts.js";
import { onEdges, onPhrases } from "./find-work.js";
import { mayBeIdle, wordingOf } from "./idle.js";
import { onMadeSeeds } from "./made-seeds.js";
import { trySeeds, withProbes } from "./seeded.js";
import { type Found, tryOtherFormats, tryRecipe } from "./try-recipe.js";

export type SearchResult =
  | ({ type: "found" } & Found)
  | { type: "revised"; entries: Entry[]; failure: Failure }
  | { type: "failed"; failure: Failure };

interface Manner {
  prelude?: Recipe;
  /** Whether a refusal may lead to a better reading of the entry. */
  learn?: boolean;
  /** Only the likeliest attempts, as they are. */
  isBrief?: boolean;
}

const MOST_ATTEMPTS = { full: 24, brief: 3 };
/** An entry that can be called at all nearly always works within fifteen runs. */
const MOST_FAILED_RUNS = 24;
/** Only a likely way to call an entry is worth a search through the edges. */
const MOST_EDGE_SEARCHES = 4;
/** This many alike in a row, and the input is not what matters. */
const MOST_ALIKE = 11;
const NO_EVIDENCE: Failure = {
  cause: "no-evidence",
  detail:
    "ran, but showed nothing that depends on its input; an override or a probe of your own can give it what it needs",
};

/** Calls an entry as documented and on the shared probes, until it does its own work. */
export async function searchEntry(session: Session, entry: Entry, manner: Manner = {}): Promise<SearchResult> {
  const seeded = manner.prelude ? undefined : await trySeeds(session, entry);
  if (!seeded && session.subject.isBorrowing) return { type: "failed", failure: { ...NO_EVIDENCE, hopeless: true } };
  const probed = await searchProbes(session, entry, seeded ? { isBrief: true } : manner);
  return seeded
    ? { type: "found", ...withProbes(session, seeded, probed.type === "found" ? probed : undefined) }
    : probed;
}

/** One way after another, learning from each refusal. */
async function searchProbes(session: Session, entry: Entry, manner: Manner): Promise<SearchResult> {
  const { prelude, isBrief = prelude !== undefined, learn = !isBrief } = manner;
  const queue = attemptsFor(entry);
  const [likeliest] = queue;
  const tried = new Set<string>();
  const answers = new Map<string, number>();
  // A short answer may be an idle one, which the next round changes.
  const isFruitless = (sample: Sample) => !mayBeIdle(sample) && answers.has(wordingOf(sample));
  let failure: Failure | undefined;
  const patience = session.failedRuns + MOST_FAILED_RUNS;
  for (
    let feeds = queue.shift();
    feeds && tried.size < MOST_ATTEMPTS[isBrief ? "brief" : "full"];
    feeds = queue.shift()
  ) {
    const key = JSON.stringify([feeds, session.supplies]);
    if (tried.has(key)) continue;
    tried.add(key);
    const recipe = { entry, feeds, ...(prelude && { prelude }) };
    const isLikely = !isBrief && tried.size <= MOST_EDGE_SEARCHES;
    const { sample, found } = await tryRecipe(session, recipe, { isFruitless });
    const working =
      found ??
      (await tryOtherFormats(session, recipe, { isFruitless })) ??
      (isLikely && failure !== NO_EVIDENCE ? await onEdges(session, recipe, sample) : undefined) ??
      (isLikely ? await onPhrases(session, recipe, sample) : undefined);
    if (working) return { type: "found", ...((await asNames(session, working)) ?? working) };
    if (sample.failure?.hopeless) return { type: "failed", failure: sample.failure };
    if (sample.failure && session.learnFrom(sample)) {
      failure = undefined;
      queue.unshift(feeds);
      continue;
    }
    failure = sample.failure ? (failure ?? sample.failure) : NO_EVIDENCE;
    const answer = wordingOf(sample);
    if (sample.failure && !answers.has(answer)) {
      const entries = learn ? reviseEntry(entry, saidIn(sample.observation)) : [];
      if (entries.length) return { type: "revised", entries, failure };
      // A new complaint means that this attempt got further than the last.
      queue.unshift(
        ...attemptsHinted(entry, feeds, sample.failure.detail),
        ...(answers.size ? attemptsNear(entry, feeds) : []),
      );
    }
    answers.set(answer, (answers.get(answer) ?? 0) + 1);
    if (answers.get(answer) === MOST_ALIKE || session.failedRuns >= patience) break;
  }
  const found = likeliest && !isBrief && (await onMadeSeeds(session, { entry, feeds: likeliest }));
  return found ? { type: "found", ...found } : { type: "failed", failure: failure ?? NO_EVIDENCE };
}

/** An entry that sends a file's name to a service or sets a field to it, unread, wanted a name all along. */
async function asNames(session: Session, { recipe, example }: Found): Promise<Found | undefined> {
  const isUnsure = recipe.feeds.some(
    ({ slot, as }) => as === "path" && recipe.entry.slots.some(({ name, role }) => name === slot && role === "either"),
  );
  const isSetting = (words: Word[]) =>
    words.some(({ flag, text }) => /^\w/.test(flag ?? "") && text.startsWith(INPUT_NAME));
  const sendsName = example.work.some(
    ({ request, words }) =>
      (request || isUnsure || isSetting(words)) &&
      words.some(({ text }) => text.includes(INPUT_NAME) && text.length < 80),
  );
  if (!sendsName) return undefined;
  const feeds = recipe.feeds.map((feed): Feed => {
    const hasExample = recipe.entry.slots.some(({ name, examples }) => name === feed.slot && examples.length);
    return feed.as === "path" && feed.slot !== FOLDER_SLOT.name
      ? { ...feed, as: "value", sources: [hasExample ? "example" : "identifier"] }
      : feed;
  });
  const { found } = await tryRecipe(session, { ...recipe, feeds });
  return found && found.example.work.length >= example.work.length ? found : undefined;
}
