import { withinBudget } from "../drivers/script/budget.js";
import { NOTHING_GIVEN } from "../drivers/script/given.js";
import type { Recipe } from "../drivers/script/recipe.js";
import type { Session } from "../drivers/script/session.js";
import type { Entry } from "../entries/entry.js";
import { reviseEntry } from "../entries/revise.js";
import { resultFiles } from "../trace/content.js";
import type { Failure } from "../trace/failure.js";
import { runProbes, type Screened } from "./run-probes.js";
import { type SearchResult, searchEntry } from "./search.js";
import { withStandIns } from "./stand-ins.js";

export interface Unobserved {
  entry: Entry;
  failure: Failure;
}

export interface Screening {
  observed: Screened[];
  unobserved: Unobserved[];
}

const MOST_REVISIONS = 3;
const MOST_PRELUDES = 2;

/** Runs each entry of one skill, alone, on a few probes. */
export async function screen(session: Session): Promise<Screening> {
  const screening: Screening = { observed: [], unobserved: [] };
  const queue = session.subject.plan.entries.map((entry) => ({ entry, revisions: 0 }));
  const seen = new Set<string>();
  const stuck = new Map<string, Failure>();
  for (let next = queue.shift(); next; next = queue.shift()) {
    const { entry, revisions } = next;
    const known = stuck.get(entry.script ?? entry.id);
    if (known) {
      screening.unobserved.push({ entry, failure: known });
      continue;
    }
    const result = await search(session, entry);
    const revised = (await withinBudget(revisionsAfter(session, entry, result))) ?? [];
    const fresh = revised.filter(
      ({ id }) => id === entry.id || !(seen.has(id) || queue.some((item) => item.entry.id === id)),
    );
    if (fresh.length && revisions < MOST_REVISIONS) {
      queue.unshift(...fresh.map((better) => ({ entry: better, revisions: revisions + 1 })));
      continue;
    }
    seen.add(entry.id);
    const last = result.type === "revised" ? await search(session, entry, { learn: false }) : result;
    if (last.type === "found") screening.observed.push(await runProbes(session, last.recipe, last.example));
    else {
      screening.unobserved.push({ entry, failure: last.failure });
      if (last.failure.cause === "limit" && !screening.observed.length)
        stuck.set(entry.script ?? entry.id, last.failure);
    }
  }
  return withoutIllustrations(await retryAfterWriters(session, screening));
}

async function search(...[session, entry, manner]: Parameters<typeof searchEntry>): Promise<SearchResult> {
  const result = await withinBudget(
    searchEntry(session, entry, manner).then((first) => withStandIns(session, entry, first)),
  );
  const detail = `was left untried when ${session.budget.exhausted} ran out`;
  return result ?? { type: "failed", failure: { cause: "limit", detail, hopeless: true } };
}

/** Better readings of an entry, from its own refusal or else from its `--help`. */
async function revisionsAfter(session: Session, entry: Entry, result: SearchResult): Promise<Entry[]> {
  if (result.type === "revised") return result.entries;
  if (result.type === "found" || !entry.script || result.failure.hopeless || entry.source === "override") return [];
  const layout = { calls: [{ argv: [...entry.program, "--help"] }], placements: [] };
  const { observation } = await session.sampleLayout(layout, NOTHING_GIVEN);
  return reviseEntry(entry, `${observation.stdout}\n${observation.stderr}`);
}

/** "list" has nothing to show until "add" has run. */
async function retryAfterWriters(session: Session, { observed, unobserved }: Screening): Promise<Screening> {
  const writers = observed
    .filter(({ example }) => !example.failure && resultFiles(example.observation).length)
    .map(({ recipe }) => recipe)
    .sort((a, b) => Number(b.feeds.length > 0) - Number(a.feeds.length > 0))
    .slice(0, MOST_PRELUDES);
  const still: Unobserved[] = [];
  const found: Screened[] = [];
  for (const item of unobserved) {
    const screened = item.failure.hopeless ? undefined : await afterAnyOf(session, item.entry, writers);
    if (screened) found.push(screened);
    else still.push(item);
  }
  return { observed: [...observed, ...found], unobserved: still };
}

async function afterAnyOf(session: Session, entry: Entry, preludes: Recipe[]): Promise<Screened | undefined> {
  for (const prelude of preludes) {
    const result = await search(session, entry, { prelude, learn: false });
    if (result.type === "found") return runProbes(session, result.recipe, result.example);
  }
  return undefined;
}

/** Beside a script that does the work, a command that takes nothing, or that fails, only illustrates it. */
function withoutIllustrations(screening: Screening): Screening {
  const isSnippet = (entry: Entry) => !entry.script && entry.source !== "override";
  if (screening.observed.every(({ recipe }) => isSnippet(recipe.entry))) return screening;
  return {
    observed: screening.observed.filter(({ recipe }) => !isSnippet(recipe.entry) || recipe.feeds.length),
    unobserved: screening.unobserved.filter(({ entry }) => !isSnippet(entry)),
  };
}
