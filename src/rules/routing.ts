export interface RoutingSummary {
  /** Positive prompts. */
  prompts: number;
  rankedFirst: number;
  tooCloseToCall: number;
}
