import type { Command } from "commander";
import { cacheOption, configOption, modelOption, reportOptions, withOptions } from "../options.js";
import { emitReport } from "../output.js";
import { withProgress } from "../progress.js";

export function addCompareCommand(program: Command): void {
  const command = program
    .command("compare")
    .description("show two skills side by side, with the inputs that separate them")
    .argument("<skill-a>", "a skill's folder")
    .argument("<skill-b>", "another");
  withOptions(command, configOption(), modelOption(), cacheOption(), reportOptions()).action(
    async (first: string, second: string, options) => {
      const { compare } = await import("../../workflows/compare.js");
      await emitReport(await withProgress((onProgress) => compare(first, second, { ...options, onProgress })), options);
    },
  );
}
