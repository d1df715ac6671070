import type { SkillOnDisk } from "../../drivers/script/subject.js";
import type { Override } from "../../entries/override.js";
import type { Profile, WorkingCalls } from "../../fingerprint/profile.js";

export interface Profiled {
  skill: SkillOnDisk;
  override?: Override;
  /** The skill whose samples it was given. */
  lender?: Profiled;
  /** Where its results are stored. */
  key: string;
  profile: Profile;
  /** Set when a lost call kept its results from the store. */
  unstored?: FreshProfile;
}

export interface FreshProfile {
  profile: Profile;
  /** As it is stored. */
  workingCalls: WorkingCalls;
  hasLostCall: boolean;
}
