import { hashData } from "../base/hash.js";
import type { Supplies } from "../drivers/script/job.js";
import { labelOf, type Recipe } from "../drivers/script/recipe.js";
import type { Session } from "../drivers/script/session.js";
import { samplesIn } from "../inputs/borrow.js";
import type { Behavior } from "../observe/behavior.js";
import { behaviorOf } from "../observe/behavior-of.js";
import { screen, type Unobserved } from "../observe/screen.js";
import { didWork } from "../trace/trace.js";
import { type Fingerprint, fingerprintOf } from "./fingerprint.js";
import { type Footprint, footprintOf } from "./footprint.js";

/** What a sweep needs of every skill. */
export interface Profile {
  behavior: Behavior;
  /** Equal for skills that have the same code and entries and did the same on every probe. */
  identity: string;
  /** One of each for each observed entry. */
  fingerprints: Fingerprint[];
  footprints: Footprint[];
  /** Whether it works on documents of its own, which a sibling may need. */
  hasSamples: boolean;
  /** The inputs that it did its work on. */
  probes: string[];
}

/** What is needed to run a skill again, beside another. */
export interface WorkingCalls {
  /** In the order of the fingerprints. */
  recipes: Recipe[];
  unobserved: Unobserved[];
  supplies: Supplies;
}

export async function profileOf(session: Session): Promise<{ profile: Profile; workingCalls: WorkingCalls }> {
  const { plan, isOwnWord } = session.subject;
  const screening = await screen(session);
  const { observed, unobserved } = screening;
  const runs = observed.flatMap(({ series }) => series.flat());
  const recipes = observed.map(({ recipe }) => recipe);
  const worked = runs.filter(({ sample }) => didWork(sample));
  const did = runs.map(({ sample }) => [sample.work, sample.content]);
  return {
    profile: {
      behavior: behaviorOf(screening, session),
      identity: hashData([plan.codeHash, plan.entries, recipes, did]),
      fingerprints: observed.map((screened) => fingerprintOf(screened, isOwnWord)),
      footprints: observed.map((screened) => footprintOf(screened, isOwnWord)),
      hasSamples: samplesIn(recipes.map(({ entry }) => entry)).length > 0,
      probes: [...new Set(worked.map(({ input }) => labelOf(session.context.probes, input)))],
    },
    workingCalls: { recipes, unobserved, supplies: session.supplies },
  };
}
