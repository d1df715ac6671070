import { auditBlocks } from "../blocks/audit.js";
import { baselineBlocks } from "../blocks/baseline.js";
import { incidentBlocks } from "../blocks/incidents.js";
import { sectionOf } from "./blocks.js";
import { closingSection } from "./closing.js";
import { comparisonSection } from "./comparison.js";
import { coverageSection, missingPackagesSection } from "./coverage.js";
import { findingsSection } from "./findings.js";
import { headerSection } from "./header.js";
import type { Section } from "./line.js";

/** In the order in which they are printed. */
export const SECTIONS: Section[] = [
  headerSection,
  sectionOf(auditBlocks),
  comparisonSection,
  findingsSection,
  sectionOf(baselineBlocks),
  sectionOf(incidentBlocks),
  coverageSection,
  closingSection,
  missingPackagesSection,
];
