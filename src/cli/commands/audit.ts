import { type Command, Option } from "commander";
import { SkilltwinError } from "../../base/errors.js";
import {
  baselineOptions,
  cacheOption,
  catalogOptions,
  collect,
  jobsOption,
  minObservedOption,
  reportOptions,
  textOptions,
  withOptions,
} from "../options.js";
import { emitReport } from "../output.js";
import { withProgress } from "../progress.js";

export function addAuditCommand(program: Command): void {
  const command = program
    .command("audit")
    .description("judge what submitted skills add to a catalog, or make worse")
    .usage("SKILL... --against PATH | SKILL... --scan | --since GIT_REF [PATH]")
    .argument("[path...]", "the submitted skills; with --since, the catalog (default: .)");
  withOptions(
    command,
    new Option("--against <path>", "the catalog to judge the skills against; repeatable").argParser(collect),
    new Option("--since <ref>", "judge the skills that changed since the merge base with this git ref"),
    new Option("--replaces <id>", "the skill that the submission is a new version of"),
    new Option("--honour-exceptions", "apply the config, baseline and cases that the change itself brings"),
    catalogOptions(),
    textOptions().filter((option) => option.long !== "--skill"),
    baselineOptions(),
    minObservedOption(),
    cacheOption(),
    jobsOption(),
    reportOptions(),
  ).action(async (given: string[], { against, ...options }) => {
    if (options.since !== undefined && against)
      throw new SkilltwinError("With --since, give the catalog as PATH, not with --against.");
    const subject = options.since === undefined ? { skills: given, paths: against } : { paths: given };
    const { audit } = await import("../../workflows/audit.js");
    await emitReport(await withProgress((onProgress) => audit({ ...options, ...subject, onProgress })), options);
  });
}
