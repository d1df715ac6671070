import fs from "node:fs";
import path from "node:path";
import { SkilltwinError } from "../base/errors.js";
import type { Report } from "../report/report.js";
import { EMPTY_BASELINE, readBaseline, writeBaseline } from "./file.js";
import { type LookedFor, reconcile } from "./reconcile.js";

export interface BaselineOptions {
  /** A file of accepted findings. */
  baseline?: string;
  /** Accept every finding of this run, and drop the resolved ones. */
  updateBaseline?: boolean;
  cwd?: string;
}

/** A long run calls this first, so as not to learn of a bad baseline at its end. */
export function openBaseline({ baseline: label, updateBaseline, cwd = "." }: BaselineOptions) {
  if (!label && updateBaseline) throw new SkilltwinError("--update-baseline needs --baseline FILE.");
  if (!label) return undefined;
  const file = path.resolve(cwd, label);
  if (fs.existsSync(file)) return { file, known: readBaseline(file, label) };
  if (updateBaseline) return { file, known: EMPTY_BASELINE };
  throw new SkilltwinError(`There is no baseline at ${label}. Add --update-baseline to create it.`);
}

/** Moves accepted findings from `findings` to `baseline.accepted`, and rewrites the file if asked to. */
export async function applyBaseline(
  report: Report,
  options: BaselineOptions,
  lookedFor: LookedFor = () => true,
): Promise<Report> {
  const { updateBaseline, cwd = "." } = options;
  const opened = openBaseline(options);
  if (!opened) return report;
  const { file, known } = opened;
  const { findings, outcome, next } = reconcile(report, known, {
    lookedFor: (rule, skills) => (report.checked?.includes(rule) ?? true) && lookedFor(rule, skills),
    isOnDisk: (id) => fs.existsSync(path.resolve(cwd, id, "SKILL.md")),
  });
  if (!updateBaseline) return { ...report, findings, baseline: outcome };
  await writeBaseline(file, next);
  const accepted = [...outcome.accepted, ...findings];
  return { ...report, findings: [], baseline: { ...outcome, updated: true, accepted } };
}
