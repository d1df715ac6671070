import type { OnProgress } from "../base/progress.js";
import type { Skill } from "../catalog/skill.js";
import type { Comparison, Relation, Replay, Unfinished } from "../compare/relation.js";
import type { RunShortfall } from "../compare/shortfall.js";
import type { BehaviorSettings } from "../config/behavior-settings.js";
import type { Behavior } from "../observe/behavior.js";

export interface LabOptions {
  settings?: BehaviorSettings;
  cacheDir?: string;
  cwd?: string;
  jobs?: number;
  onProgress?: OnProgress;
}

export interface Survey {
  skills: Skill[];
  /** By skill id. */
  behaviors: Map<string, Behavior>;
  relations: Relation[];
  unfinished: Unfinished[];
}

export interface ShareDone {
  /** Skills of the share. */
  observed: number;
  /** Pairs. */
  compared: number;
  /** Skills of other shares that the store lacks. */
  awaited: number;
}

/** The behavioural half of the pipeline, as the workflows use it. */
export interface Lab {
  /** Stores what a survey of `skills` needs of the skills in `share`, by id, and of their pairs. */
  prepare(skills: Skill[], share: ReadonlySet<string>): Promise<ShareDone>;
  /** Observes all, and relates every pair or, with `focus`, the pairs that hold one of those ids. */
  survey(skills: Skill[], focus?: ReadonlySet<string>): Promise<Survey>;
  compare(first: Skill, second: Skill): Promise<Comparison>;
  /** Gives both the arguments that `first` was given. Never stored. Undefined when they fit no entry. */
  replay(first: Skill, second: Skill, args: string): Promise<Replay | undefined>;
  /** All that `first` does and `second` does not. Never stored. Undefined when one was not observed. */
  shortfall(first: Skill, second: Skill): Promise<RunShortfall | undefined>;
  /** Skill executions made so far. */
  readonly runs: number;
}
