import { findingsSection } from "./findings.js";
import { headerSection } from "./header.js";
import type { Section } from "./line.js";

/** In the order in which they are printed. */
export const SECTIONS: Section[] = [
  headerSection,
  // A command's own sections go between these.
  findingsSection,
];
