import type { LeftOut } from "../catalog/source.js";
import type { Plan } from "../entries/entry.js";

export interface PlannedSkill extends Pick<Plan, "entries" | "reason" | "env" | "commands" | "unread"> {
  id: string;
  name: string;
  cuts?: Plan["cuts"];
}

/** What `plan` found. */
export interface PlanReport {
  schemaVersion: 1;
  skills: PlannedSkill[];
  leftOut: LeftOut[];
  /** As in a `Report`. */
  notes?: string[];
}
