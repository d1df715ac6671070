import { existsSync, realpathSync } from "node:fs";
import path from "node:path";
import { SkilltwinError } from "../base/errors.js";
import { readJsonFile } from "../base/json-file.js";
import { isInside } from "../base/paths.js";
import { HOST_NAMES, type HostName } from "../catalog/hosts.js";
import { OVERRIDE_SCHEMA } from "../entries/override.js";
import { RULES, SEVERITIES } from "../rules/finding.js";
import { CANNED_REPLY_SCHEMA } from "../world/replies/canned.js";
import type { BehaviorSettings } from "./behavior-settings.js";
import type { Severities } from "./severities.js";

interface ConfigFile {
  exclude?: string[];
  layout?: string | string[];
  host?: HostName;
  thresholds?: Record<string, number>;
  severities?: Severities;
  behavior?: BehaviorSettings;
}

const text = { type: "string", pattern: "\\S" };
const texts = (example: string) => ({ type: "array", items: text, examples: [[example]] });
const share = { type: "number", exclusiveMinimum: 0, maximum: 1, examples: [0.8] };
const section = (properties: object) => ({ type: "object", additionalProperties: false, properties });

const CONFIG_SCHEMA = {
  required: ["version"],
  ...section({
    $schema: text,
    version: { const: 1 },
    exclude: texts("drafts/*"),
    layout: { type: ["string", "array"], items: text, examples: ["skills/{publisher}/{name}"] },
    host: { enum: HOST_NAMES },
    thresholds: section({ mediumOverlap: share, highOverlap: share, overclaim: share, semantic: share, copied: share }),
    severities: section(Object.fromEntries(RULES.map((rule) => [rule, { enum: SEVERITIES }]))),
    behavior: section({
      probes: texts("probes"),
      replies: { type: "array", items: CANNED_REPLY_SCHEMA },
      overrides: { type: "object", additionalProperties: OVERRIDE_SCHEMA },
      realTools: texts("tools/deployctl"),
      helperFolders: { type: "object", additionalProperties: text, examples: [{ "/opt/helpers": "helpers" }] },
    }),
  }),
};

export function readConfigFile(file: string, label: string, { isTrusted }: { isTrusted: boolean }) {
  const {
    exclude = [],
    layout = [],
    host,
    thresholds,
    severities = {},
    behavior = {},
  } = readJsonFile<ConfigFile>(file, CONFIG_SCHEMA, label);
  const folder = realpathSync(path.dirname(file));
  const locate = (option: string) => (given: string) => {
    const target = path.resolve(folder, given);
    const where = `${label}: "behavior.${option}" names ${given}`;
    if (!existsSync(target)) throw new SkilltwinError(`${where}, which does not exist.`);
    // A file that came with a catalog is a stranger's, and must not show this machine's files to its skills.
    if (isTrusted || isInside(folder, realpathSync(target))) return target;
    throw new SkilltwinError(`${where}, outside its own folder. If you trust the file, pass --config ${label}.`);
  };
  const helpers = Object.entries(behavior.helperFolders ?? {});
  const settings: BehaviorSettings = {
    ...behavior,
    probes: behavior.probes?.map(locate("probes")),
    realTools: behavior.realTools?.map(locate("realTools")),
    helperFolders: Object.fromEntries(helpers.map(([inside, given]) => [inside, locate("helperFolders")(given)])),
  };
  return { exclude, layout: [layout].flat(), host, thresholds, severities, behavior: settings };
}
