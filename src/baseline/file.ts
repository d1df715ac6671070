import { readJsonFile } from "../base/json-file.js";
import { writeUserFile } from "../base/write-user-file.js";
import { RULES } from "../rules/finding.js";
import type { Exception } from "./outcome.js";

/** What it takes to know a skill again after its folder has moved. */
export interface KnownSkill {
  name: string;
  /** A short hash of its description. */
  words?: string;
  /** How many of its entries were observed. */
  observed?: number;
}

export interface Baseline {
  version: 1;
  accepted: Exception[];
  /** By id: the skills of `accepted`, and all that were observed. */
  skills: Record<string, KnownSkill>;
}

export const EMPTY_BASELINE: Baseline = { version: 1, accepted: [], skills: {} };

const strings = { type: "array", items: { type: "string" } };
const SCHEMA = {
  type: "object",
  required: ["version", "accepted"],
  additionalProperties: false,
  properties: {
    version: { const: 1 },
    accepted: {
      type: "array",
      items: {
        type: "object",
        required: ["rule", "skills"],
        additionalProperties: false,
        properties: {
          rule: { enum: RULES },
          skills: { ...strings, minItems: 1 },
          prompt: { type: "string" },
          difference: strings,
          reason: { type: "string" },
        },
      },
    },
    skills: {
      type: "object",
      additionalProperties: {
        type: "object",
        required: ["name"],
        additionalProperties: false,
        properties: { name: { type: "string" }, words: { type: "string" }, observed: { type: "integer" } },
      },
    },
  },
};

export function readBaseline(file: string, label: string): Baseline {
  return { ...EMPTY_BASELINE, ...readJsonFile<Partial<Baseline>>(file, SCHEMA, label) };
}

export function writeBaseline(file: string, baseline: Baseline): Promise<void> {
  return writeUserFile(file, `${JSON.stringify(baseline, null, 2)}\n`);
}
