// Every number that the comparison weighs with. They decide whether two entries do one job, and never whether they are equal.

/** A score above this is one job. */
export const ONE_JOB = 0.5;

/** What two steps are worth as a match. A changed word may be a stale setting or another target, so it lies on the line. */
export const STEP_MATCH = { same: 1, revised: 0.8, changed: 0.45, other: 0 };

/** Among this many other values that agree, one changed word is a revision. */
export const SURROUNDING_VALUES = 2;

/** What all the look-ups of a call weigh together, beside 1 for each change. A shared status check makes no relation. */
export const READS_WEIGHT = 0.3;

/** What is left of a score when the two send their input to different steps, and share only fixed ones. */
export const INPUT_ELSEWHERE = 0.5;

/**
 * By the form of a result, the agreement beyond chance that scores ONE_JOB. Two jobs seldom reach one value, but related
 * questions often get one answer, and any two templates share words.
 */
export const AGREEMENT = { values: 0.33, rearranged: 0.4, answers: 0.65, text: 0.7 };

/**
 * How much the better covered side counts. One entry may compute several times as many fields, and still hold the other.
 * But what one merely picks from its input, any tool that passes the input on holds too.
 */
export const SMALLER_SIDE = { computed: 2 / 3, picked: 1 / 3, steps: 1 / 2 };

/** Numbers are near for less and less, up to this share of their size: a revised rate, not another unit. */
export const NEAR = 0.08;

/** What a number is worth that is one off in its last place, from this many such places on. */
export const LAST_PLACE = { worth: 0.8, from: 5 };

/**
 * Two fields are one formula when, over the `fewest` different values, this `share` keep one ratio, of `widest` at most.
 * The ratio may move with their rounding, or by so much for each power of ten that they span, and never past `wobble`.
 */
export const PROPORTION = { fewest: 4, share: 0.8, wobble: 0.02, wobblePerDecade: 0.005, widest: 1.6 };

/** A result that holds this share of its input's words is also judged by what it changed. */
export const REWRITE = 0.6;

/** Agreement on fewer different results may be chance. */
export const FEWEST_RESULTS = 3;

/** What holds on this share of the trials is the rule, and the rest are its exceptions. */
export const MOST = 0.5;
