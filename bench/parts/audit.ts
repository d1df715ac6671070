import { appendFileSync, cpSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { inSeconds, type Part, sweptCatalog } from "../bench.js";
import { measureReport, medianOf } from "../measure.js";

const TARGET_SECONDS = { without: 3, with: 5 };

/** A submission never seen before, against the largest catalog. It has a twin there, which is the slow case. */
export const audit: Part = async function* (settings) {
  const { work, sizes } = settings;
  const { folder, store, skills } = await sweptCatalog(settings, Math.max(...sizes));
  const source = skills.slice(2).find(({ script }) => script?.endsWith(".py"));
  let submitted = 0;
  const run = (model: string[]) => {
    const name = `submission-${++submitted}`;
    const copy = path.join(work, name);
    cpSync(source?.folder ?? "", copy, { recursive: true });
    const head = `name: ${name}\ndescription: A new way to do job number ${submitted}.`;
    writeFileSync(`${copy}/SKILL.md`, readFileSync(`${copy}/SKILL.md`, "utf8").replace(/name: .*\n.*/, head));
    appendFileSync(`${copy}/scripts/main.py`, `version = ${submitted}\n`);
    return measureReport(["audit", copy, "--against", folder, "--cache-dir", store, ...model], work);
  };

  for (const mode of settings.model === "none" ? (["without"] as const) : (["without", "with"] as const)) {
    const model = ["--model", mode === "with" ? settings.model : "none"];
    // The first run with a model embeds the catalog, which a cached catalog has behind it.
    if (mode === "with") await run(model);
    const result = await medianOf(() => run(model));
    const isBlocked = result.report.findings.some(({ rule }) => rule === "BEHAVIOR_TWIN");
    yield {
      work: `audit against ${skills.length}, ${mode} the model`,
      measured: `${inSeconds(result)}, ${result.report.stats.runs} runs, twin ${isBlocked ? "found" : "missed"}`,
      target: `≤ ${TARGET_SECONDS[mode]} s`,
      isMet: isBlocked && result.seconds <= TARGET_SECONDS[mode],
    };
  }
};
