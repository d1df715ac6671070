import { type Command, Option } from "commander";
import { catalogOptions, outputOption, withOptions } from "../options.js";
import { writeOutput } from "../output.js";
import { withProgress } from "../progress.js";

export function addPlanCommand(program: Command): void {
  const command = program
    .command("plan")
    .description("show how each skill would be called, or why it can't be, executing nothing")
    .argument("[path...]", "catalogs or skill folders (default: .)");
  const only = new Option("--skill <name>", "only this skill, by name or folder");
  const format = new Option("--format <format>", "the plan's format").choices(["text", "json"]).default("text");
  withOptions(command, catalogOptions(), only, format, outputOption()).action(async (paths: string[], options) => {
    const { plan } = await import("../../workflows/plan.js");
    const { renderPlan, renderPlanJson } = await import("../../report/text/plan.js");
    const report = await withProgress((onProgress) => plan({ ...options, paths, onProgress }));
    await writeOutput(options.format === "json" ? renderPlanJson(report) : renderPlan(report), options.output);
  });
}
