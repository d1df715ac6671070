import { hashData } from "../base/hash.js";
import type { Behavior } from "../observe/behavior.js";
import type { Recipe } from "../observe/recipe.js";
import { behaviorOf, screen, type Unobserved } from "../observe/screen.js";
import type { Session } from "../observe/session.js";
import { type Fingerprint, fingerprintOf } from "./fingerprint.js";

/** What a sweep needs of every skill. */
export interface Profile {
  behavior: Behavior;
  /** Equal for skills that have the same code and entries and did the same on every probe. */
  identity: string;
  /** One for each observed entry. */
  fingerprints: Fingerprint[];
  /** How many inputs it did its work on. */
  probes: number;
}

/** What is needed to run a skill again, beside another. */
export interface Playbook {
  /** In the order of the fingerprints. */
  recipes: Recipe[];
  unobserved: Unobserved[];
  env: Record<string, string>;
}

export async function profileOf(session: Session): Promise<{ profile: Profile; playbook: Playbook }> {
  const { plan, isOwnWord } = session.subject;
  const screening = await screen(session);
  const { observed, unobserved } = screening;
  const samples = observed.flatMap(({ series }) => series.flat().map(({ sample }) => sample));
  const recipes = observed.map(({ recipe }) => recipe);
  const did = samples.map(({ steps, content }) => [steps, content]);
  return {
    profile: {
      behavior: behaviorOf(screening, plan.reason),
      identity: hashData([plan.codeHash, plan.entries, recipes, did]),
      fingerprints: observed.map((screened) => fingerprintOf(screened, isOwnWord)),
      probes: new Set(samples.map((sample) => sample.observation)).size,
    },
    playbook: { recipes, unobserved, env: session.env },
  };
}
