/** How much of one skill is read. They bound the time that a pair takes. */
export const LIMITS = {
  characters: 100_000,
  files: 60,
  statements: 1500,
  steps: 150,
  lineLength: 400,
  factsOfKind: 80,
};

/** A script with more lines than this for each command does work of its own, which reading does not show. */
export const LINES_PER_STEP = 12;
