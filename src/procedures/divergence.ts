import type { Quote } from "../drivers/procedure/procedure.js";
import { DRIFT } from "./costs.js";

/** Where two procedures part. A side with no quote has nothing on the matter. */
export interface Divergence {
  quotes: [Quote | undefined, Quote | undefined];
  /** Runs show what commands do, but not what the instructions around them say. */
  about: "commands" | "instructions";
  /** From 0 to 1: how sure it is that the two really differ here. */
  strength: number;
}

export function isDrift({ strength }: Divergence): boolean {
  return strength >= DRIFT;
}
