import type { Override } from "../entries/override.js";
import type { SandboxSettings } from "../sandbox/contract.js";
import type { CannedReply } from "../world/replies/canned.js";

/** The `behavior` section of the config, with its paths made absolute. */
export interface BehaviorSettings extends SandboxSettings {
  /** Folders of the user's own probes. */
  probes?: string[];
  replies?: CannedReply[];
  /** By the skill's name or id. */
  overrides?: Record<string, Override>;
}
