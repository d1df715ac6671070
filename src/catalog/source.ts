import type { OnProgress } from "../base/progress.js";
import type { HostName } from "./hosts.js";

export interface CatalogSource {
  cwd: string;
  paths: string[];
  host?: HostName;
  /** Whether the paths are this user's installed skills, to which their settings apply. */
  isScan?: boolean;
  exclude?: string[];
  layout?: string[];
  /** Whether a layout that fits no skill is a mistake. */
  isLayoutRequired?: boolean;
  configFolder?: string;
  /** A catalog with no skills is otherwise an error. */
  allowEmpty?: boolean;
  onProgress?: OnProgress;
}

/** A folder that was met and not judged. */
export interface LeftOut {
  id: string;
  cause: "excluded" | "copy" | "old-version" | "nested" | "other-host" | "unreadable";
  /** The glob that matched, the skill or version that stands for it, or what went wrong. */
  detail: string;
}
