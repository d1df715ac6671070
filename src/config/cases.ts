import { SkilltwinError } from "../base/errors.js";
import { readJsonFile } from "../base/json-file.js";

/** friskeval's format, unchanged, so it has no version. */
export interface RoutingCase {
  skill: string;
  positive?: { prompt: string; top_k?: number }[];
  negative?: { prompt: string }[];
}

const OPTIONAL_KEYS = ["positive", "negative", "top_k"];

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
    anyOf: [{ required: ["positive"] }, { required: ["negative"] }],
    properties: {
      skill: text,
      positive: prompts({ top_k: { type: "integer", minimum: 1, examples: [3] } }),
      negative: prompts({}),
    },
  },
};

export function readCases(file: string, label: string): RoutingCase[] {
  const cases = readJsonFile<RoutingCase[]>(file, CASES_SCHEMA, label);
  cases.forEach((each, at) => {
    refuseMisspelt([each, ...(each.positive ?? [])].flatMap(Object.keys), `${label}, case ${at + 1}`);
  });
  return cases;
}

/** Other keys are the user's own business, but prompts under "negatives" must not pass untried. */
function refuseMisspelt(keys: string[], where: string): void {
  const fold = (key: string) => key.toLowerCase().replace(/[^a-z]|s$/g, "");
  for (const key of keys) {
    const meant = OPTIONAL_KEYS.find((known) => known !== key && fold(known) === fold(key));
    if (meant) throw new SkilltwinError(`${where}: "${key}" is unknown; write "${meant}".`);
  }
}
