import type { Command } from "commander";
import { baselineOptions, cacheOption, catalogOptions, reportOptions, textOptions, withOptions } from "../options.js";
import { emitReport } from "../output.js";
import { withProgress } from "../progress.js";

export function addCheckCommand(program: Command): void {
  const command = program
    .command("check")
    .description("check names, descriptions, copied content and routing, executing nothing")
    .argument("[path...]", "catalogs, or a skills.json (default: .)");
  withOptions(command, catalogOptions(), textOptions(), baselineOptions(), cacheOption(), reportOptions()).action(
    async (paths: string[], options) => {
      const { check } = await import("../../workflows/check.js");
      await emitReport(await withProgress((onProgress) => check({ ...options, paths, onProgress })), options);
    },
  );
}
