import path from "node:path";
import { packagePath } from "../../dist/base/package-path.js";
import { FORMATS, type Format, renderReport } from "../../dist/report/formats.js";
import { inMegabytes, inSeconds, type Part, sweptCatalog } from "../bench.js";
import { type Measurement, measure, measureNode, medianOf } from "../measure.js";

/** The other commands, the report formats and the library, at each size. They have no targets. */
export const commands: Part = async function* (settings) {
  const { work } = settings;
  const row = async (title: string, run: (round: number) => Promise<Measurement>) => {
    const result = await medianOf(run);
    return { work: title, measured: `${inSeconds(result)}, ${inMegabytes(result)}` };
  };
  for (const size of settings.sizes) {
    const { folder, store, planted, cold } = await sweptCatalog(settings, size);
    const names = (planted[1] ?? planted[0])?.names ?? [];
    const prompt = cold.report.skills.find(({ name }) => name === names[0])?.description ?? "";
    const incident = ["--prompt", prompt, "--ran", names[0] ?? "", "--model", "none", "--cache-dir", store];
    const pair = names.map((name) => path.join(folder, name));

    yield row(`plan, ${size}`, () => measure(["plan", folder], work));
    if (size === settings.sizes[0]) {
      yield row("compare, cold", (round) =>
        measure(["compare", ...pair, "--cache-dir", `${store}-compare-${round}`], work),
      );
      yield row("compare, cached", () => measure(["compare", ...pair, "--cache-dir", store], work));
    }
    yield row(`investigate, ${size}`, () => measure(["investigate", folder, ...incident], work));
    for (const workflow of ["check", "sweep"]) {
      const options = JSON.stringify({ paths: [folder], cacheDir: store });
      const script = `await (await import(${JSON.stringify(packagePath("dist", "index.js"))})).${workflow}(${options});`;
      yield row(`library ${workflow}(), cached, ${size}`, () =>
        measureNode(["--input-type=module", "--eval", script], work),
      );
    }
    for (const format of Object.keys(FORMATS) as Format[]) {
      const startedAt = performance.now();
      const { length } = await renderReport(cold.report, format);
      const measured = `${Math.round(performance.now() - startedAt)} ms, ${Math.ceil(length / 1024)} kB`;
      yield { work: `${format} report, ${size}`, measured };
    }
  }
};
