import fs from "node:fs/promises";
import path from "node:path";
import { SkilltwinError } from "../base/errors.js";
import { SEVERITY_OF } from "../rules/finding.js";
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
          rule: { enum: Object.keys(SEVERITY_OF) },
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

export async function readBaseline(file: string): Promise<Baseline> {
  const { Ajv } = await import("ajv");
  const ajv = new Ajv();
  let data: unknown;
  try {
    data = JSON.parse(new TextDecoder().decode(await fs.readFile(file)));
  } catch (error) {
    throw new SkilltwinError(`${file}: ${(error as Error).message}`);
  }
  if (!ajv.validate<Baseline>(SCHEMA, data)) throw new SkilltwinError(ajv.errorsText(ajv.errors, { dataVar: file }));
  return { ...EMPTY_BASELINE, ...data };
}

export async function writeBaseline(file: string, baseline: Baseline): Promise<void> {
  const { default: writeAtomically } = await import("write-file-atomic");
  try {
    await fs.mkdir(path.dirname(file), { recursive: true });
    await writeAtomically(file, `${JSON.stringify(baseline, null, 2)}\n`);
  } catch (error) {
    throw new SkilltwinError(`The baseline ${file} could not be written: ${(error as Error).message}`);
  }
}
