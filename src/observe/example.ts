import path from "node:path";
import { stripVTControlCharacters } from "node:util";
import { clip } from "../base/wording.js";
import { commandLine, replayLine } from "../drivers/script/replay-line.js";
import type { Sample } from "../drivers/script/session.js";
import { redactSecrets } from "../secrets/redact.js";
import { resultFiles } from "../trace/content.js";
import type { Example } from "../trace/example.js";
import { PLAIN_REPLY } from "../trace/observation.js";
import { describeStep } from "../trace/steps.js";

const MOST_LINES = 6;
const MOST_STEPS = 12;
const WIDEST = 200;

export function toExample(sample: Sample): Example {
  const { layout, observation, secrets } = sample;
  const mask = (text: string) => redactSecrets(text, secrets);
  const standIns = observation.effects.flatMap((effect) =>
    effect.type === "command" ? path.basename(effect.argv[0] ?? "") : [],
  );
  const command = layout.calls.map((call) => commandLine(call, mask).replaceAll("/skill/", "")).join("; ");
  return {
    replay: replayLine(layout, mask),
    command: clip(command.replace(/\s+/g, " "), WIDEST),
    did: accountOf(sample, MOST_LINES).map((line) => clip(line.trimEnd(), WIDEST)),
    standIns: [...new Set(standIns)],
  };
}

/** What a call did, a line for each thing. */
export function accountOf({ observation, steps, work, failure, layout }: Sample, mostLines: number): string[] {
  const excerpt = (text: string) => {
    const lines = stripVTControlCharacters(text)
      .split("\n")
      .filter((line) => /[^\s=─━-]/.test(line) && !(work.length && line === PLAIN_REPLY));
    return [
      ...lines.slice(0, mostLines),
      ...(lines.length > mostLines ? [`… ${lines.length - mostLines} more lines`] : []),
    ];
  };
  const files = resultFiles(observation);
  const shown = steps.filter(
    ({ kind, effect }) => /^(read|write|wait)$/.test(kind) && (work.length || effect !== undefined),
  );
  const stops = layout.circumstance ? "stops" : "stops on the made-up replies";
  return [
    ...shown.slice(0, Math.max(MOST_STEPS, mostLines)).map(describeStep),
    ...(failure ? [] : excerpt(observation.stdout).map((line) => `prints: ${line}`)),
    ...files
      .slice(0, mostLines)
      .flatMap(([file, text], n) => [
        `writes: ${file.replace(/^work\//, "")}`,
        ...(n === 0 || mostLines > MOST_LINES ? excerpt(text).map((line) => `  ${line}`) : []),
      ]),
    ...observation.removed.slice(0, mostLines).map((file) => `removes: ${file.replace(/^work\//, "")}`),
    ...(failure ? [`${work.length ? stops : "fails"}: ${failure.detail}`] : []),
  ];
}
