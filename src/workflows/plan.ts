import { findSkill } from "../catalog/find-skill.js";
import type { Skill } from "../catalog/skill.js";
import { type Override, overrideFor } from "../entries/override.js";
import { planSkill } from "../entries/plan.js";
import { redactSecrets } from "../normalise/redact.js";
import type { PlannedSkill, PlanReport } from "../report/plan-report.js";
import { type CatalogOptions, openCatalog } from "./open-catalog.js";

export interface PlanOptions extends CatalogOptions {
  /** Only this skill, by name or id. */
  skill?: string;
}

/** How each skill would be called, or why it can't be. Executes nothing. */
export async function plan(options: PlanOptions = {}): Promise<PlanReport> {
  const { catalog, config } = await openCatalog(options);
  const chosen = options.skill === undefined ? catalog.skills : [findSkill(catalog.skills, options.skill, "--skill")];
  const skills = chosen.map((skill, done) => {
    options.onProgress?.({ stage: "Reading skills", done, total: chosen.length });
    return planned(skill, overrideFor(skill, config.behavior.overrides));
  });
  return { schemaVersion: 1, skills, leftOut: catalog.leftOut };
}

function planned(skill: Skill, override: Override | undefined): PlannedSkill {
  const { id, name, invalid } = skill;
  if (invalid)
    return {
      id,
      name,
      entries: [],
      reason: "no host would load it; `skilltwin check` says why",
      env: {},
      commands: [],
    };
  const { entries, reason, env, commands } = planSkill(skill, { override });
  // Examples and runbooks are a skill's own text, and may hold a real key. The copy also lets go of the sources.
  const redact = (key: string, value: unknown) =>
    typeof value === "string" && key !== "codeHash" ? redactSecrets(value) : value;
  return JSON.parse(JSON.stringify({ id, name, entries, reason, env, commands }, redact));
}
