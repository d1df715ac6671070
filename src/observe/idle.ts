import { groupBy } from "../base/group-by.js";
import { isEcho, isEmpty, residueOf } from "./evidence.js";
import type { Sample } from "./session.js";

// A call is idle when its input gave it nothing to do, as plain text gives a cleaner or a finder.

/** A longer text that never changes is a template or a demonstration. */
const LONGEST_IDLE_ANSWER = 200;

/** What a call did, apart from repeating its input: the same for all idle calls of one entry. */
export function answerOf(sample: Sample): string {
  return JSON.stringify([sample.steps, residueOf(sample)]);
}

/** Whether one call shows it by itself: it gave nothing, its input, or "none found". */
export function isPlainlyIdle(sample: Sample): boolean {
  return !sample.steps.length && (!sample.content.length || isEcho(sample) || isEmpty(sample));
}

/** Whether it ended well and said so little that other calls must tell. */
export function mayBeIdle(sample: Sample): boolean {
  return !sample.failure && residueOf(sample).length < LONGEST_IDLE_ANSWER;
}

/** The inputs that left every entry idle: each then gives the answer that it gives to most. */
export function idleAmong<Run extends { samples: Sample[] }>(runs: Run[]): Run[] {
  const groups = [...groupBy(runs, ({ samples }) => samples.map(answerOf).join()).values()];
  const usual = groups.find((group) => group.length > 2 && group.length >= runs.length / 2) ?? [];
  return usual.every(({ samples }) => samples.every(mayBeIdle)) ? usual : [];
}
