import { type Command, InvalidArgumentError, Option } from "commander";
import { HOST_NAMES } from "../catalog/hosts.js";
import { FAIL_ON } from "../report/exit-status.js";
import { FORMATS } from "../report/formats.js";

export function withOptions(command: Command, ...groups: (Option | Option[])[]): Command {
  for (const option of groups.flat()) command.addOption(option);
  return command;
}

export const configOption = () => new Option("--config <file>", "the config file (default: skilltwin.config.json)");

/** Parsed into `CatalogOptions`. */
export const catalogOptions = () => [
  new Option("--scan", "read the skills installed for this user's agents, in place of a path"),
  new Option("--host <name>", "judge loading as this host does").choices(HOST_NAMES),
  new Option("--exclude <glob>", "leave matching folders out; repeatable").argParser(collect),
  new Option("--layout <pattern>", "a marketplace's layout, such as skills/{publisher}/{name}"),
  configOption(),
];

export const modelOption = () => new Option("--model <name|dir|none>", "the embedding model; `default` names ours");

/** Parsed into `TextOptions`. */
export const textOptions = () => [
  new Option("--skill <name>", "judge one skill against the rest"),
  new Option("--names", "report shadowed names only"),
  new Option("--threshold <n>", "the lowest overlap reported (default: 0.5)").argParser(parseThreshold),
  new Option("--cases <file>", "routing cases (default: cases.json at the catalog's root)"),
  modelOption(),
];

export const baselineOptions = () => [
  new Option("--baseline <file>", "known findings, which do not fail the run"),
  new Option("--update-baseline", "accept today's findings into the baseline"),
];

export const cacheOption = () => new Option("--cache-dir <dir>", "the store of observations and embeddings");

export const jobsOption = () => new Option("--jobs <n>", "sandboxes at a time").argParser(parseCount);

export const minObservedOption = () =>
  new Option("--min-observed <share>", "exit 2 when fewer of the runnable skills were observed").argParser(parseShare);

/** Parsed into `{ index, count }`, with `index` counted from 1. */
export const shardOption = () =>
  new Option("--shard <i/n>", "run only this machine's part of the skills and pairs, and make no report")
    .argParser(parseShard)
    // A gate that was silently ignored would pass.
    .conflicts(["baseline", "updateBaseline", "minObserved", "failOn", "skill", "names", "cases"]);

export const outputOption = () => new Option("--output <file>", "write to this file, not to stdout");

/** Parsed into `ReportFlags`. */
export const reportOptions = () => [
  new Option("--format <format>", "the report's format").choices(Object.keys(FORMATS)).default("text"),
  outputOption(),
  new Option("--fail-on <severity>", "exit 1 on a finding this severe").choices(FAIL_ON).default("high"),
];

export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

function parseShare(text: string): number {
  const share = /^[\d.]+$/.test(text) ? Number(text) : Number.NaN;
  if (!(share <= 1)) throw new InvalidArgumentError("Give a number from 0 to 1, such as 0.8.");
  return share;
}

function parseThreshold(text: string): number {
  const threshold = parseShare(text);
  if (threshold === 0) throw new InvalidArgumentError("Every pair would be reported; give a number above 0.");
  return threshold;
}

function parseCount(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError("Give a whole number, 1 or more.");
  return Number(text);
}

function parseShard(text: string): { index: number; count: number } {
  const [index = 0, count = 0] = /^\d+\/\d+$/.test(text) ? text.split("/").map(Number) : [];
  if (index < 1 || index > count) throw new InvalidArgumentError("Give I/N with I from 1 to N, such as 2/4.");
  return { index, count };
}
