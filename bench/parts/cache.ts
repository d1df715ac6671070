import { appendFileSync, cpSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { inSeconds, inTimes, type Part, sweptCatalog } from "../bench.js";
import { measureReport, medianOf } from "../measure.js";

/** A second sweep of the largest catalog, and a third after one skill has changed. */
export const cache: Part = async function* (settings) {
  const { work, sizes } = settings;
  const { folder, store, skills, planted } = await sweptCatalog(settings, Math.max(...sizes));
  const sweep = (catalog: string, cacheDir = store) => measureReport(["sweep", catalog, "--cache-dir", cacheDir], work);
  const check = await medianOf(() => measureReport(["check", folder], work));
  const first = await sweep(folder);
  const second = await medianOf(() => sweep(folder));
  const ratio = second.seconds / check.seconds;
  yield {
    work: `second sweep of ${skills.length}`,
    measured: `${first.report.stats.runs} runs, ${inSeconds(second)}; check ${inSeconds(check)}; ${inTimes(ratio)}`,
    target: "no runs, ≤ 3×",
    isMet: first.report.stats.runs === 0 && ratio <= 3,
  };

  // The skill and its twin, swept alone and cold, show how many runs the two can need.
  const pair = skills.filter(({ name }) => planted[0]?.names.includes(name));
  const script = pair[0]?.script ?? "";
  const original = readFileSync(script);
  appendFileSync(script, "\n");
  const changed = await sweep(folder);
  const alone = path.join(work, "changed-pair");
  for (const skill of pair) cpSync(skill.folder, path.join(alone, skill.name), { recursive: true });
  writeFileSync(script, original);
  const [runs, most] = [changed.report.stats.runs, (await sweep(alone, `${alone}-store`)).report.stats.runs];
  yield {
    work: `sweep of ${skills.length} after one skill changes`,
    measured: `${runs} runs, ${inSeconds(changed)}`,
    target: `1 to ${most} runs, as for it and its twin alone`,
    isMet: runs > 0 && runs <= most,
  };
};
