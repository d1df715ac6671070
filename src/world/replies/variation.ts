import type { Answer } from "./answer/leaf.js";

/** How a world differs from the usual one. The user's canned replies stay as they are. */
export interface ReplyVariation {
  /** Made-up values depend on what was asked, so that two look-ups give two ids. */
  distinctIds?: boolean;
  /** Every list has two pages. */
  secondPage?: boolean;
  /** Wherever a reply has this field, it holds this value. */
  answer?: Answer;
}
