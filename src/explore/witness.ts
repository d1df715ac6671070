import { diffArrays } from "diff";
import { clip, clipAtDifference, count } from "../base/wording.js";
import { mapPair, type Pair } from "../compare/pair.js";
import type { Witness } from "../compare/relation.js";
import type { Sample } from "../drivers/script/session.js";
import { accountOf, toExample } from "../observe/example.js";
import { redactSecrets } from "../secrets/redact.js";
import type { Example } from "../trace/example.js";
import type { RunTrial } from "./trials.js";

const MOST_DIFF_LINES = 16;
const MOST_CHANGED_LINES = 6;
const CONTEXT_LINES = 2;
/** From where two accounts part. Diffing is quadratic. */
const MOST_LINES_DIFFED = 200;
const WIDEST = 200;
const NO_COMMAND: Example = { replay: "", command: "(no such command)", did: [], standIns: [] };

export function witnessOf({ label, condition, traces }: RunTrial): Witness {
  const { given, secrets } = traces[0];
  const isSpelledOut =
    given.texts.length > 0 && (given.scalars.length === given.texts.length || label.includes("cut down"));
  const spelled = given.texts.map((text) => JSON.stringify(clip(redactSecrets(text, secrets), WIDEST)));
  return {
    input: isSpelledOut ? [...spelled, ...(condition ? [condition] : [])].join(", ") : label,
    sides: mapPair(traces, toExample),
    diff: diffOf(mapPair(traces, (sample) => accountOf(sample, Number.POSITIVE_INFINITY))),
  };
}

/** A command that only one side has. */
export function loneWitness(sample: Sample, side: 0 | 1): Witness {
  const example = toExample(sample);
  return {
    input: example.command,
    sides: side ? [NO_COMMAND, example] : [example, NO_COMMAND],
    diff: diffOf(side ? [[], example.did] : [example.did, []]),
  };
}

function diffOf(accounts: Pair<string[]>): string[] {
  // Where both act, what they print about it is presentation.
  const acts = mapPair(accounts, (lines) => lines.filter((line) => /^(runs|sends|waits|fails|stops)/.test(line)));
  const [first, second] = acts.every((lines) => lines.length) && acts[0].join() !== acts[1].join() ? acts : accounts;
  const from = Math.max(0, first.findIndex((line, n) => line !== second[n]) - CONTEXT_LINES);
  const changes = diffArrays(...mapPair([first, second], (lines) => lines.slice(from, from + MOST_LINES_DIFFED)));
  const shown = changes.flatMap(({ added, removed, value }, n) => {
    const rivals = (
      added && changes[n - 1]?.removed ? changes[n - 1] : removed && changes[n + 1]?.added ? changes[n + 1] : undefined
    )?.value;
    const most = added || removed ? MOST_CHANGED_LINES : CONTEXT_LINES + 1;
    const lines =
      value.length > most ? [...value.slice(0, most - 1), `… ${count(value.length - most + 1, "more line")}`] : value;
    return lines.map(
      (line, at) => `${added ? "+" : removed ? "-" : " "} ${clipAtDifference(line, rivals?.[at] ?? "", WIDEST)}`,
    );
  });
  return [...(from ? [`  … ${count(from, "line")} alike`] : []), ...shown.slice(0, MOST_DIFF_LINES)];
}
