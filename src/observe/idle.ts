import type { Sample } from "../drivers/script/session.js";
import { residueOf } from "../trace/answer.js";
import { INPUT_NAME } from "../trace/content.js";
import { termsOf } from "../trace/tokens.js";

// A call is idle when its input gave it nothing to do, as plain text gives a cleaner or a finder.

/** A longer text that never changes is a template or a demonstration. */
const LONGEST_IDLE_ANSWER = 200;

/** What a call did, apart from repeating its input: the same for all idle calls of one entry. */
export function answerOf(sample: Sample): string {
  return JSON.stringify([sample.work, residueOf(sample)]);
}

/** Whether it ended well and said so little that other calls must tell. */
export function mayBeIdle(sample: Sample): boolean {
  return !sample.failure && residueOf(sample).length < LONGEST_IDLE_ANSWER;
}

/** What a call said, apart from repeating its input. */
export function wordingOf({ failure, content, given }: Sample): string {
  const input = new Set(termsOf(`${given.texts.join(" ")} ${INPUT_NAME}`));
  const said = (failure?.detail ?? content.join()).replace(/sample-input[\w.]*/g, "");
  return termsOf(said)
    .filter((term) => !input.has(term))
    .join(" ");
}
