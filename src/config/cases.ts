import { readJsonFile } from "../base/json-file.js";

/** friskeval's format, unchanged, so it has no version. */
export interface RoutingCase {
  skill: string;
  positive?: { prompt: string; top_k?: number }[];
  negative?: { prompt: string }[];
}

const text = { type: "string", pattern: "\\S" };
const prompts = (more: object) => ({
  type: "array",
  examples: [[{ prompt: "crop this photo" }]],
  items: {
    type: "object",
    required: ["prompt"],
    examples: [{ prompt: "crop this photo" }],
    properties: { prompt: text, ...more },
  },
});

const CASES_SCHEMA = {
  type: "array",
  examples: [[{ skill: "crop-photos", positive: [{ prompt: "crop this photo" }] }]],
  items: {
    type: "object",
    required: ["skill"],
    // Other keys are the user's own business, but a misspelt "positive" must not pass for a case with no prompts.
    anyOf: [{ required: ["positive"] }, { required: ["negative"] }],
    properties: {
      skill: text,
      positive: prompts({ top_k: { type: "integer", minimum: 1, examples: [3] } }),
      negative: prompts({}),
    },
  },
};

export function readCases(file: string, label: string): RoutingCase[] {
  return readJsonFile(file, CASES_SCHEMA, label);
}
