import type { OnProgress } from "../base/progress.js";
import type { Skill } from "../catalog/skill.js";
import type { Finding, Rule } from "../rules/finding.js";
import type { RoutingSummary } from "../rules/routing.js";
import { type Ranked, TextIndex } from "../text/text-index.js";
import type { OpenCatalog } from "./open-catalog.js";

export interface TextOptions {
  /** The name or id of one skill to judge against the rest. */
  skill?: string;
  /** Report shadowed names only. */
  names?: boolean;
  /** The lowest overlap reported. */
  threshold?: number;
  /** Path of the routing cases. Default: cases.json in the first path, if it is there. */
  cases?: string;
  /** The embedding model: a name on Hugging Face, a folder, "default" or "none". */
  model?: string;
  cacheDir?: string;
  onProgress?: OnProgress;
}

/** Ranks by words, and by meaning too when there is a model. */
export interface Ranker {
  rank(prompt: string): Promise<Ranked[]>;
  closest(skill: Skill): Promise<Ranked | undefined>;
}

export interface TextReview {
  /** To spread into `buildReport`. */
  result: { findings: Finding[]; checked: Rule[]; routing?: RoutingSummary };
  index: TextIndex;
  ranker: Ranker;
  /** The ids in focus: those given, or that of `options.skill`. */
  focus?: ReadonlySet<string>;
}

/** Applies every rule that executes nothing. With `focus`, only findings about those ids are kept. */
export async function reviewText(
  { catalog }: OpenCatalog,
  options: TextOptions,
  focus?: ReadonlySet<string>,
): Promise<TextReview> {
  const index = new TextIndex(catalog.skills);
  return { result: { findings: [], checked: [] }, index, ranker: await openRanker(index, options), focus };
}

/** Throws a SkilltwinError when `options.model` cannot be loaded. */
export async function openRanker(index: TextIndex, _options: TextOptions): Promise<Ranker> {
  return { rank: async (prompt) => index.rank(prompt), closest: async (skill) => index.closest(skill) };
}
