import { clip } from "../base/wording.js";
import { tokenize } from "../trace/tokens.js";
import type { Trace } from "../trace/trace.js";
import { mapPair, otherSide, type Pair, SIDES } from "./pair.js";
import type { Difference } from "./relation.js";

// What a call says beside its result: a notice of the file that it wrote, or a warning. Each author words these freely.

const LONGEST_REMARK = 90;
/** A call that says more is logging. */
const MOST_READ = 2000;

/** Learns from calls that ended well, and gives the remarks of one trial that may be a difference. */
export function learnRemarks(usual: Pair<Trace>[]): (traces: Pair<Trace>) => Difference[] {
  const doBothWarn = SIDES.every((side) => new Set(usual.map((traces) => !warningOf(traces[side]))).size === 2);
  return (traces) => [...(doBothWarn ? loneWarning(traces) : []), ...otherCounts(traces)];
}

function warningOf({ observation }: Trace): string {
  return observation.stderr.trim();
}

function loneWarning(traces: Pair<Trace>): Difference[] {
  const warnings = mapPair(traces, warningOf);
  return SIDES.filter((side) => warnings[side] && !warnings[otherSide(side)]).map((side) => ({
    side,
    text: `warns: ${clip(warnings[side], LONGEST_REMARK)}`,
  }));
}

/** Results in two layouts have two sizes. Of one and the same result, a number under one name should be one number. */
function otherCounts(traces: Pair<Trace>): Difference[] {
  if (traces[0].content.join().trim() !== traces[1].content.join().trim()) return [];
  const counts = mapPair(traces, ({ observation: { stdout, stderr }, content }) =>
    namedNumbers(`${content.includes(stdout) ? "" : stdout}\n${stderr}`.slice(0, MOST_READ)),
  );
  return SIDES.flatMap((side) =>
    counts[side]
      .filter(({ name, text }) => {
        const namesakes = counts[otherSide(side)].filter((other) => other.name === name);
        return namesakes.length && namesakes.every((other) => other.text !== text);
      })
      .map(({ name, text }) => ({ side, text: `remarks ${text} (${clip(name, LONGEST_REMARK)})` })),
  );
}

/** As in "rows: 3" and "3 rows". */
function namedNumbers(remark: string): { name: string; text: string }[] {
  return remark
    .split("\n")
    .map(tokenize)
    .flatMap((tokens) =>
      tokens.flatMap(({ number, text, name = "" }, n) => {
        const called = name || (tokens[n + 1]?.number === undefined && tokens[n + 1]?.text);
        return number !== undefined && called ? { name: called.toLowerCase(), text } : [];
      }),
    );
}
