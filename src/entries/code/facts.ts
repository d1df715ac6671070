import type { Entry } from "../entry.js";
import type { Parameter, Signature } from "../signature.js";

/** What reading one script, with the skill's modules that it loads, tells of how to call it. */
export interface ScriptFacts {
  /** Its own inputs first, then one signature for each subcommand, with what that inherits. */
  signatures: Signature[];
  parser?: Entry["parser"];
  /** Whether a subcommand must be given. */
  needsSubcommand: boolean;
  /** The environment variables that it reads. */
  variables: Parameter[];
  /** Whether running it does anything but define things. */
  acts: boolean;
  workFolder?: Entry["workFolder"];
  /** Its usage texts, from strings and from the comment at its top. */
  usages: string[];
  /** Every short string and name in its code. */
  vocabulary: ReadonlySet<string>;
}
