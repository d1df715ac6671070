import { cpSync, existsSync } from "node:fs";
import { range } from "es-toolkit/math/range";
import type { Report } from "../../dist/index.js";
import { inSeconds, type Part, type Row, sweptCatalog } from "../bench.js";
import { measureReport } from "../measure.js";

const SHARDS = 4;
const ROUNDS = 2;
const TARGET_SHARE = 0.1;

/** The smallest generated catalog in shards. */
export const shards: Part = async function* (settings) {
  const { folder, store, cold } = await sweptCatalog(settings, Math.min(...settings.sizes));
  yield await inShards([folder], settings.work, store, cold.report);
};

/** Each shard is a process with its own copy of the store, and the copies are merged after each round. */
export async function inShards(paths: string[], cwd: string, store: string, single: Report): Promise<Row> {
  const merged = `${store}-merged`;
  const rounds: string[] = [];
  let runs = 0;
  for (const round of range(ROUNDS)) {
    const stores = range(SHARDS).map((index) => `${store}-${round}-${index}`);
    const counts: number[] = [];
    for (const [index, own] of stores.entries()) {
      if (existsSync(merged)) cpSync(merged, own, { recursive: true });
      const args = ["sweep", ...paths, "--shard", `${index + 1}/${SHARDS}`, "--cache-dir", own];
      counts.push((await measureReport(args, cwd)).report.stats.runs);
    }
    for (const own of stores) cpSync(own, merged, { recursive: true });
    rounds.push(counts.join(" + "));
    runs += counts.reduce((sum, count) => sum + count);
  }
  const last = await measureReport(["sweep", ...paths, "--cache-dir", merged], cwd);
  const share = last.report.stats.runs / (runs + last.report.stats.runs);
  const isSame = new Set([last.report, single].map((report) => JSON.stringify({ ...report, stats: null }))).size === 1;
  return {
    work: `${single.skills.length} in ${SHARDS} shards`,
    measured: `${rounds.join(" runs, then ")}; the last sweep ${last.report.stats.runs} (${Math.round(100 * share)}%) in ${inSeconds(last)}, with ${isSame ? "the same" : "another"} report`,
    target: `< ${100 * TARGET_SHARE}%, the same report`,
    isMet: isSame && share < TARGET_SHARE,
  };
}
