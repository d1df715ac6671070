/** One call and what it did, ready to show: masked, redacted and cut to a few lines. */
export interface Example {
  /** What follows `skilltwin run SKILL` to repeat it. */
  replay: string;
  /** The call as a user would type it. */
  command: string;
  did: string[];
  /** The commands that were stand-ins, not the real thing. */
  standIns: string[];
}
