import type { Catalog } from "../catalog/catalog.js";
import type { Behavior } from "../observe/behavior.js";
import { compareFindings } from "../rules/finding.js";
import type { Report } from "./report.js";

type Parts = Omit<Report, "schemaVersion" | "skills" | "leftOut" | "stats"> & {
  catalog: Pick<Catalog, "skills" | "leftOut" | "notes">;
  /** By skill id. A skill that is absent was not run. */
  behaviors?: ReadonlyMap<string, Behavior>;
  runs?: number;
};

export function buildReport({ command, catalog, behaviors, findings, runs = 0, ...rest }: Parts): Report {
  return {
    schemaVersion: 1,
    command,
    skills: catalog.skills.map(({ id, name, description, lines, realFile }) => ({
      id,
      name,
      description,
      behavior: behaviors?.get(id) ?? { status: "not-run" },
      lines,
      realFile,
    })),
    findings: findings.toSorted(compareFindings),
    leftOut: catalog.leftOut,
    notes: catalog.notes?.length ? catalog.notes : undefined,
    ...rest,
    stats: { runs },
  };
}
