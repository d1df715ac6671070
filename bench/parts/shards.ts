import { cpSync } from "node:fs";
import { inSeconds, type Part, sweptCatalog } from "../bench.js";
import { measure, measureReport } from "../measure.js";

const SHARDS = 3;

/** The smallest catalog in shards, each a process with a store of its own, and then merged. */
export const shards: Part = async function* (settings) {
  const { work, sizes } = settings;
  const { folder, store, skills, cold } = await sweptCatalog(settings, Math.min(...sizes));
  const times: string[] = [];
  for (let index = 1; index <= SHARDS; index++) {
    const own = `${store}-shard-${index}`;
    times.push(inSeconds(await measure(["sweep", folder, "--shard", `${index}/${SHARDS}`, "--cache-dir", own], work)));
    cpSync(own, `${store}-merged`, { recursive: true });
  }
  const final = await measureReport(["sweep", folder, "--cache-dir", `${store}-merged`], work);
  const isSame = new Set([final, cold].map(({ report }) => JSON.stringify({ ...report, stats: null }))).size === 1;
  yield {
    work: `${skills.length} in ${SHARDS} shards`,
    measured: `${times.join(", ")}; then ${inSeconds(final)}, ${final.report.stats.runs} runs; ${isSame ? "the same" : "another"} report`,
    target: "the same report",
    isMet: isSame,
  };
};
