// Every number that comparing procedures weighs with.

/** How many of its nearest a skill is compared with, and how near they must be, by TF-IDF. A step or fact weighs `mark` words. */
export const CANDIDATES = { each: 4, cosine: 0.1, mark: 2 };

/** `check` reads all of up to `whole` skills. To stay quick on more, it reads `suspects`, of `characters` each at most. */
export const QUICK_READING = { whole: 1000, suspects: 100, characters: 12_000 };

/** With this share of their sentences in common, two duplicates stand for each other in findings about a third skill. */
export const NEAR_COPY = 0.85;

/** What it says of one job that both have a fact. Any two texts may share a small count or a role; few share a sum. */
export const FACT_WEIGHT: Record<string, number> = {
  money: 1.5,
  duration: 1,
  percent: 1,
  size: 1,
  clock: 1,
  count: 0.6,
  channel: 1,
  address: 1,
  handle: 0.7,
  link: 0.7,
  setting: 0.6,
  literal: 0.6,
  weekday: 0.6,
  label: 0.3,
  name: 0.4,
  section: 0,
  role: 0.3,
  choice: 0,
  consent: 0,
};

/** The chance that an unrelated skill has a given value: in each of its facts of that kind or, for words, in 100 terms. */
export const BY_CHANCE: Record<string, number> = {
  count: 0.08,
  duration: 0.05,
  percent: 0.06,
  money: 0.03,
  size: 0.05,
  weekday: 0.1,
  label: 0.1,
  link: 0.1,
  name: 0.12,
  role: 0.15,
  literal: 0.08,
  setting: 0.1,
};

/** With this overlap of the terms around them, two equal values are no chance. */
export const SAME_SETTING = 0.45;

/** The longer two texts are, the more words they share by chance: `slope` of a cosine for each factor e over `from` terms. */
export const WORDS_BY_CHANCE = { from: 150, slope: 0.13, most: 0.35 };

/** What a step weighs beside those. Opposite jobs look the same things up, so it is the changes that tell. */
export const STEP_WEIGHT = { write: 2.5, read: 1, other: 0.3 };

/** What is left of a step's weight when the other has the same act with other arguments, or only says it in words. */
export const STEP_CREDIT = { sameAct: 0.6, inWords: 0.5 };

/** With more `steps` than this, a skill is a reference, whose arguments are examples: another one has this `strength` at most. */
export const REFERENCE = { steps: 35, strength: 0.45 };

/** What is left of a fact or a word that stands in a sentence that both have: a template would explain it as well. */
export const IN_SHARED_WORDING = 0.25;

/** Two statements with this overlap of terms are one wording. */
export const SAME_WORDING = 0.75;

/** Weight that nothing matches, added to each side, so that agreement on very little scores little. */
export const DOUBT = 1.5;

/** How much the better covered side counts: one skill may hold the other and do more. */
export const SMALLER_SIDE = 0.65;

/** The shares of steps and facts, and of words, in the score. */
export const BLEND = { marks: 0.6, words: 0.4 };

/** Manuals of one field agree on much and still tell two jobs. Beyond these sizes, a disagreement costs more for each factor e. */
export const BULK = { marks: 10, terms: 600, cost: 0.12 };

/** Skills that share this much wording are by one author, which explains much that they share unless their subject is one. */
export const FAMILY = { wording: 0.06, subject: 0.85, cost: 0.35 };

/** Scores from which two procedures are one job, and below which they are surely two. */
export const JOB = { one: 0.385, two: 0.36, marks: 0.33 };

/** Where the score is near that, a model moves it by `most` at most: by how far the share of paraphrase is from `usual`. */
export const PARAPHRASE = { usual: 0.12, range: 0.1, most: 0.1 };

/** How many sentences of a skill a model reads, and the cosine that unrelated sentences of one document reach. */
export const MEANING = { sentences: 100, unrelated: 0.25 };

/**
 * Texts that share this much `wording`, or of their `subject`, may come from one template. A word is the subject of one
 * alone from these `mentions`, this `share` of its terms, and this `ratio` to the other's mentions.
 */
export const TEMPLATE = { wording: 0.15, subject: 0.6, mentions: 3, share: 0.01, ratio: 4, variantRatio: 2 };

/** The weight of steps and facts that each must have alone before a wording rule is lowered. */
export const SHOWN_APART = 4;

/**
 * How well the settings of two facts must fit for them to be on one matter: where neither value is anywhere in the other
 * skill, and where one is. Kinds that a paraphrase changes freely need more.
 */
export const ONE_MATTER: Record<string, [bothNew: number, otherwise: number]> = {
  money: [0, 0.15],
  percent: [0, 0.15],
  size: [0, 0.15],
  clock: [0, 0.15],
  channel: [0, 0.2],
  address: [0, 0.2],
  duration: [0.06, 0.2],
  weekday: [0.05, 0.25],
  handle: [0.1, 0.3],
  count: [0.17, 0.3],
  setting: [0, 0.35],
  consent: [0.05, 0.3],
  choice: [0, 0.4],
  "choice rank": [0.25, 0.45],
  "choice scope": [0.25, 0.45],
  "choice audience": [0.15, 0.45],
  link: [0.25, 0.5],
  role: [0.25, 0.5],
  label: [0.3, 0.55],
  literal: [0.4, 0.6],
  name: [0.55, 0.7],
};

/** How much better they must fit, for `each` factor e in the pairs that they were picked from. A `usual` number is free. */
export const CROWDING = { each: 0.05, usual: 40, most: 0.4 };

/** How much better than any fact of the same value a fact of another value must fit, to be its counterpart. */
export const EQUAL_VALUE = 0.12;

/** How many characters on each side of a fact say what it is about. */
export const NEARBY = 45;

/** The strength of a rule that one side lacks, and the overlap of terms from which a sentence may be that rule reworded. */
export const OMISSION = { strength: 0.55, reworded: 0.35 };

/** From this strength, a divergence makes two procedures drift. Weaker ones are only shown. */
export const DRIFT = 0.5;

/** Below this, two facts are not even shown side by side. */
export const WORTH_SHOWING = 0.42;

/** A procedure that lacks this share of the other's steps and facts, and has few of its own, is a part of it. */
export const PART = { lacks: 0.3, own: 0.5 };

/** With no step and fewer sentences than this, a skill has no procedure: `alone`, or `beside` a script that could not be read. */
export const FEWEST_STATEMENTS = { alone: 3, beside: 15 };
