import { readFileSync } from "node:fs";
import path from "node:path";
import { packagePath } from "../../dist/base/package-path.js";
import type { Report } from "../../dist/index.js";
import type { Account } from "../account.js";
import { inMegabytes, inSeconds, inTimes, type Part, type Row, type Settings } from "../bench.js";
import { type Measurement, measureNode, measureReport } from "../measure.js";
import { inShards } from "./shards.js";

const TARGETS = { speedUp: 4, megabytes: 500, medianAudit: 2, worstAudit: 10 };
const MOST_AUDITS = 9;

/** Sweeps and audits of any catalog, with an account of where the time goes. It runs the catalog's code. */
export const real: Part = async function* (settings) {
  for (const [n, catalog] of settings.catalogs.entries()) yield* measureCatalog(catalog, `real-${n}`, settings);
};

async function* measureCatalog(catalog: string, name: string, { work, earlier }: Settings): AsyncIterable<Row> {
  const store = path.join(work, `${name}-store`);
  const sweep = (build: string[], cache: string) =>
    measureNode([...build, "sweep", ".", "--cache-dir", cache, "--format", "json"], catalog);
  process.env.SKILLTWIN_ACCOUNT = path.join(work, `${name}-account.json`);
  const main = packagePath("dist", "cli", "main.js");
  const cold = await sweep(["--import", path.join(import.meta.dirname, "..", "account.js"), main], store);
  yield {
    work: `cold sweep of ${catalog}`,
    measured: describe(cold),
    target: `≤ ${TARGETS.megabytes} MB`,
    isMet: cold.megabytes <= TARGETS.megabytes,
  };
  const { hostSeconds, kinds }: Account = JSON.parse(readFileSync(process.env.SKILLTWIN_ACCOUNT, "utf8"));
  yield { work: "the host's CPU", measured: inSeconds({ seconds: hostSeconds }) };
  for (const [kind, spent] of Object.entries(kinds).sort(([, a], [, b]) => b.seconds - a.seconds))
    yield { work: `${kind}, over all jobs`, measured: `${spent.count} in ${inSeconds(spent)}` };
  if (earlier) {
    const before = await sweep([earlier], `${store}-earlier`);
    const ratio = before.seconds / cold.seconds;
    yield {
      work: "against the earlier build",
      measured: `${inTimes(ratio)}: ${describe(before)}`,
      target: `≥ ${TARGETS.speedUp}×`,
      isMet: ratio >= TARGETS.speedUp,
    };
  }
  const again = await sweep([main], store);
  const { skills, stats }: Report = JSON.parse(again.stdout);
  yield { work: "unchanged sweep", measured: describe(again), target: "no runs", isMet: stats.runs === 0 };
  yield await inShards(["."], catalog, store, JSON.parse(cold.stdout));

  const times: number[] = [];
  for (const { id } of skills.filter((_, at) => at % Math.ceil(skills.length / MOST_AUDITS) === 0)) {
    const args = ["audit", id, "--against", ".", "--model", "none", "--cache-dir", store];
    times.push((await measureReport(args, catalog)).seconds);
  }
  const [median = 0, worst = 0] = [times.sort((a, b) => a - b)[times.length >> 1], times.at(-1)];
  yield {
    work: `${times.length} audits of one of its skills, all cached`,
    measured: `median ${inSeconds({ seconds: median })}, worst ${inSeconds({ seconds: worst })}`,
    target: `${TARGETS.medianAudit} s, ${TARGETS.worstAudit} s`,
    isMet: median <= TARGETS.medianAudit && worst <= TARGETS.worstAudit,
  };
}

function describe(sweep: Measurement): string {
  const { skills, stats }: Report = JSON.parse(sweep.stdout);
  const observed = skills.filter(({ behavior }) => behavior.status === "observed").length;
  return `${inSeconds(sweep)}, ${inMegabytes(sweep)}, ${stats.runs} runs, ${observed} of ${skills.length} observed`;
}
