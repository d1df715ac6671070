import type { Verdict } from "../../../src/compare/relation.js";
import type { Sketch } from "../../support/sweeps.js";

/** Two skills of one entry each, and the right verdict on them. */
export interface LabelledPair {
  name: string;
  a: Sketch;
  b: Sketch;
  /** The larger of a superset is `a`. */
  verdict: Verdict | "distinct";
  /** Must match a line of the difference, or the label of the trial that shows it. */
  says?: RegExp;
  /** Set where the hard part is to make or to record the telling trial, so that `npm test` sweeps the pair as well. */
  isSwept?: true;
  /** Which tests the product is known to fail on this pair. They are expected to fail, and say so once they pass. */
  fault?: ("recording" | "sweep")[];
}
