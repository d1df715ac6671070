import { cpSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { inSeconds, type Part, sweptCatalog } from "../bench.js";
import { measureReport, medianOf } from "../measure.js";

const TARGET_SECONDS = { without: 3, with: 5 };

/** A submission never seen before, against the largest catalog: one that is new, and one that has a twin there. */
export const audit: Part = async function* (settings) {
  const { work, sizes } = settings;
  const { folder, store, skills } = await sweptCatalog(settings, Math.max(...sizes));
  const source = skills.find(
    ({ script }) => script?.endsWith(".py") && readFileSync(script, "utf8").includes("translate"),
  );
  if (!source) throw new Error("The catalog is too small for `audit`; give --sizes of 25 or more.");
  let submitted = 0;
  const run = (isTwin: boolean, model: string) => {
    const name = `submission-${++submitted}`;
    const copy = path.join(work, name);
    cpSync(source.folder, copy, { recursive: true });
    const rewrite = (file: string, part: RegExp, text: string) =>
      writeFileSync(`${copy}/${file}`, readFileSync(`${copy}/${file}`, "utf8").replace(part, text));
    rewrite("SKILL.md", /name: .*\n.*/, `name: ${name}\ndescription: A new way to do job number ${submitted}.`);
    rewrite(
      "scripts/main.py",
      /print.*/,
      isTwin ? `$&\nversion = ${submitted}` : `print(value.encode("utf-16").hex()[${submitted}:])`,
    );
    return measureReport(["audit", copy, "--against", folder, "--cache-dir", store, "--model", model], work);
  };

  for (const model of new Set(["none", settings.model])) {
    const mode = model === "none" ? "without" : "with";
    // The first run with a model embeds the catalog, which a cached catalog has behind it.
    if (mode === "with") await run(false, model);
    for (const isTwin of [false, true]) {
      const result = await medianOf(() => run(isTwin, model));
      const isRight = result.report.findings.some(({ rule }) => rule === "BEHAVIOR_TWIN") === isTwin;
      yield {
        work: `audit of a ${isTwin ? "twin" : "new skill"} against ${skills.length}, ${mode} the model`,
        measured: `${inSeconds(result)}, ${result.report.stats.runs} runs, ${isRight ? "right" : "wrong"} verdict`,
        target: `≤ ${TARGET_SECONDS[mode]} s`,
        isMet: isRight && result.seconds <= TARGET_SECONDS[mode],
      };
    }
  }
};
