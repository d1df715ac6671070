import { vi } from "vitest";
import { unique } from "../../src/base/unique.js";
import { mapPair, type Pair, perSide } from "../../src/compare/pair.js";
import type { Difference } from "../../src/compare/relation.js";
import { remainderOf } from "../../src/compare/verdict.js";
import { unseenParts } from "../../src/explore/doubts.js";
import { linkEntries } from "../../src/explore/link.js";
import type { SkillInSandbox } from "../../src/explore/link-skills.js";
import { openingProposals } from "../../src/explore/proposals.js";
import type { RunTrial } from "../../src/explore/trials.js";
import * as running from "../../src/explore/trials.js";
import { mappingsOf, portsOf } from "../../src/explore/wire-slots.js";
import type { CallableEntry } from "../../src/explore/wiring.js";
import { termsOf } from "../../src/trace/tokens.js";
import { equip } from "../../src/workflows/lab/laboratory.js";
import type { Profiled } from "../../src/workflows/lab/profiled.js";
import { behaviorIn, profileAll } from "../../src/workflows/lab/profiles.js";
import { sideBySide } from "../../src/workflows/lab/running.js";
import { openCatalog } from "../../src/workflows/open-catalog.js";
import { layOut } from "../support/file-tree.js";
import { catalogOf } from "../support/sweeps.js";
import type { LabelledPair } from "./pairs/labelled-pair.js";
import { type RecordedTrial, type Recording, sourceOf } from "./recording.js";

/** Runs both skills in the sandbox, as a sweep would once it had chosen the pair. */
export async function record(pair: LabelledPair, cacheDir = layOut()): Promise<Recording> {
  const { catalog } = await openCatalog({ cwd: catalogOf({ a: pair.a, b: pair.b }) });
  const lab = await equip({ cacheDir });
  const profiled = await profileAll(lab, catalog.skills);
  const unobserved = profiled.map(behaviorIn).find(({ status }) => status !== "observed");
  if (unobserved) throw new Error(`A skill was not observed: ${JSON.stringify(unobserved)}`);
  const recording = { source: sourceOf(pair) } as Recording;
  // What `sideBySide` returns is masked for a reader, which would make all credentials one.
  await sideBySide(lab, profiled as Pair<Profiled>, async (skills) => {
    Object.assign(recording, await explore(skills));
  });
  return recording;
}

async function explore(skills: Pair<SkillInSandbox>): Promise<Omit<Recording, "source">> {
  if (skills.some(({ workingCalls }) => workingCalls.recipes.length > 1))
    throw new Error("Each skill must have one entry.");
  const callables = mapPair(skills, ({ session, workingCalls }) => ({ session, recipe: workingCalls.recipes[0] }));
  // Two entries that do different jobs get no link, and their trials are not handed back.
  const spy = vi.spyOn(running, "runTrial");
  const link = await linkEntries(callables);
  const made: RunTrial[] = spy.mock.settledResults.map(({ value }) => value);
  spy.mockRestore();
  const runs = link?.outcomes.map(({ trial }) => trial) ?? (made.length ? made : await openingTrials(callables));
  const trials = runs.map(toRecorded);
  const ownTerms = perSide((side) => {
    const printed = runs.flatMap(({ traces }) => traces[side].content.flatMap(termsOf));
    return unique(printed).filter(skills[side].session.subject.isOwnWord);
  });
  if (!link || link.left.differences.length) return { ownTerms, trials, besides: { abilities: [], doubts: [] } };
  const judged = remainderOf(link.outcomes).left;
  const isBesides = ({ text }: Difference) => ![...judged.abilities, ...judged.doubts].some((one) => one.text === text);
  const doubts = [...link.left.doubts.filter(isBesides), ...(await unseenParts(skills, [link]))];
  return { ownTerms, trials, besides: { abilities: link.left.abilities.filter(isBesides), doubts } };
}

/** For two entries that have so little in common that a sweep gives them no trial. */
async function openingTrials(callables: Pair<CallableEntry>): Promise<RunTrial[]> {
  const [wires = []] = mappingsOf(mapPair(callables, portsOf));
  return Promise.all(openingProposals(callables, { wires }).map((proposal) => running.runTrial(callables, proposal)));
}

function toRecorded({ label, origin, isMeant, format, traces }: RunTrial): RecordedTrial {
  const calls = mapPair(traces, ({ observation: { reached: _, ...observation }, given }) => ({
    observation,
    given: { ...given, words: [...given.words] },
  }));
  return { label, origin, isMeant, format, calls };
}
