import { applyBaseline, type BaselineOptions, openBaseline } from "../baseline/apply.js";
import { prioritise } from "../queue/prioritise.js";
import { buildReport } from "../report/build.js";
import type { Report } from "../report/report.js";
import { reviewCatalog } from "./check.js";
import { coverageShortfall } from "./coverage.js";
import { openLab } from "./lab.js";
import type { ShareDone } from "./lab-contract.js";
import { type CatalogOptions, openCatalog } from "./open-catalog.js";
import { joinReviews } from "./review-behavior.js";
import type { TextOptions } from "./review-text.js";

export interface SweepOptions extends CatalogOptions, TextOptions, BaselineOptions {
  /** Sandboxes at a time. */
  jobs?: number;
  /** The share of the runnable skills that must be observed, from 0 to 1. */
  minObserved?: number;
}

/** Every rule over whole catalogs. */
export async function sweep(options: SweepOptions = {}): Promise<Report> {
  openBaseline(options);
  const opened = await openCatalog(options);
  const { catalog, config } = opened;
  const text = await reviewCatalog(opened, options);
  const finish = async (report: Report) =>
    prioritise(await applyBaseline(report, options, text.lookedFor), config, text);
  if (options.names) return finish(buildReport({ command: "sweep", catalog, ...text.result }));
  const lab = await openLab({ ...options, settings: config.behavior });
  const survey = await lab.survey(catalog.skills, text.focus);
  const incomplete = coverageShortfall(survey.behaviors.values(), options.minObserved);
  const parts = {
    catalog,
    ...(await joinReviews(text, survey)),
    runs: lab.runs,
    ...(incomplete.length > 0 && { incomplete }),
  };
  return finish(buildReport({ command: "sweep", ...parts }));
}

export interface ShardResult extends ShareDone {
  schemaVersion: 1;
  shard: Shard;
  skills: number;
  stats: { runs: number };
}

/** Part `index` of `count`, counted from 1. */
interface Shard {
  index: number;
  count: number;
}

/** Fills the store with one part of a catalog and of its pairs. It judges nothing: a sweep over the merged stores does. */
export async function observeShard(shard: Shard, options: SweepOptions = {}): Promise<ShardResult> {
  const { catalog, config } = await openCatalog(options);
  // Dealt in turn, so that one author's run of heavy skills is spread over all machines.
  const mine = catalog.skills.filter((_, n) => n % shard.count === shard.index - 1);
  const lab = await openLab({ ...options, settings: config.behavior });
  const done = await lab.prepare(catalog.skills, new Set(mine.map(({ id }) => id)));
  return { schemaVersion: 1, shard, skills: mine.length, ...done, stats: { runs: lab.runs } };
}
