import type { BaselineOptions } from "../../baseline/apply.js";
import type { Skill } from "../../catalog/skill.js";
import type { LeftOut } from "../../catalog/source.js";
import type { RoutingCase } from "../../config/cases.js";
import type { CatalogOptions, OpenCatalog } from "../open-catalog.js";
import type { TextOptions } from "../review-text.js";

export interface AuditOptions extends CatalogOptions, Omit<TextOptions, "skill">, BaselineOptions {
  /** Folders of the skills to judge against the catalog in `paths`. */
  skills?: string[];
  /** A git ref. Judges the skills in `paths` that changed since its merge base, in place of `skills`. */
  since?: string;
  /** The name or id of the skill that the one submission is a new version of. */
  replaces?: string;
  /** Names or ids of skills in `paths`. Judges what their removal would break, in place of `skills`. */
  retire?: string[];
  /** The skill that is to take over from those of `retire`. Default: whichever does their job. */
  keep?: string;
  /** Apply the config, baseline and cases that the change itself brings. */
  honourExceptions?: boolean;
  /** The share of the runnable submitted skills that must be observed. */
  minObserved?: number;
  jobs?: number;
}

export function whyUnread(leftOut: LeftOut[]): string[] {
  return leftOut.flatMap(({ id, cause, detail }) =>
    cause === "unreadable" ? `${id} could not be read: ${detail}` : [],
  );
}

export interface EditedCases {
  label: string;
  before: RoutingCase[];
  now: RoutingCase[];
}

export interface Submission {
  /** The catalog as it would be, the submitted skills included. */
  opened: OpenCatalog;
  submitted: Skill[];
  /** The version that each replaces, by the submitted skill's id. */
  previous: Map<string, Skill>;
  /** Those of `previous` whose folders are gone. */
  moved?: Set<Skill>;
  /** The skills that go, and that no submitted one is known to replace. */
  removed: Skill[];
  /** The skill that the user chose to take over from them. */
  keeper?: Skill;
  /** The files to judge by, where they are not those that the options name. */
  policy: Pick<AuditOptions, "baseline" | "cases">;
  /** Set when the change touches the routing cases. */
  editedCases?: EditedCases;
  /** What the change would alter in the config and the baseline. */
  proposed: string[];
  /** Why parts of the submission could not be read, and so cannot pass. */
  unread: string[];
  /** The commit whose CODEOWNERS counts. */
  commit?: string;
}
