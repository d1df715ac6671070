import type { Command } from "commander";
import { SkilltwinError } from "../../base/errors.js";
import { count } from "../../base/wording.js";
import type { ShardResult } from "../../workflows/sweep.js";
import {
  baselineOptions,
  cacheOption,
  catalogOptions,
  jobsOption,
  minObservedOption,
  reportOptions,
  shardOption,
  textOptions,
  withOptions,
} from "../options.js";
import { emitReport, writeOutput } from "../output.js";
import { withProgress } from "../progress.js";

export function addSweepCommand(program: Command): void {
  const command = program
    .command("sweep")
    .description("run every skill in the sandbox, and apply every rule to whole catalogs")
    .argument("[path...]", "catalogs (default: .)");
  const running = [cacheOption(), jobsOption(), minObservedOption(), shardOption()];
  withOptions(command, catalogOptions(), textOptions(), baselineOptions(), running, reportOptions()).action(
    async (paths: string[], options) => {
      const { observeShard, sweep } = await import("../../workflows/sweep.js");
      if (!options.shard)
        return emitReport(await withProgress((onProgress) => sweep({ ...options, paths, onProgress })), options);
      if (options.format !== "text" && options.format !== "json")
        throw new SkilltwinError("A shard makes no report. Give that --format to the sweep over the merged stores.");
      const result = await withProgress((onProgress) => observeShard(options.shard, { ...options, paths, onProgress }));
      await writeOutput(
        `${options.format === "json" ? JSON.stringify(result, null, 2) : describeShard(result)}\n`,
        options.output,
      );
    },
  );
}

function describeShard({ shard, observed, skills, compared, awaited }: ShardResult): string {
  const next = awaited
    ? `${count(awaited, "skill")} of other shards ${awaited === 1 ? "is" : "are"} not in this store. Merge the stores, run the shards again to share out the pairs, and then`
    : "Merge the stores, then";
  return `Shard ${shard.index}/${shard.count}: observed ${observed} of ${count(skills, "skill")}, and compared ${count(compared, "pair")}. ${next} sweep without --shard for the report.`;
}
