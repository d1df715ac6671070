import { readFileSync, realpathSync, statSync } from "node:fs";
import path from "node:path";
import { sumBy } from "es-toolkit/math/sumBy";
import { globSync } from "tinyglobby";
import { SkilltwinError } from "../base/errors.js";
import { readJsonFile } from "../base/json-file.js";
import { isInside } from "../base/paths.js";
import { decodeUtf8 } from "../base/utf8.js";
import { type KindSpec, readSpecFile } from "./kind-spec.js";
import { KIND_TRAITS, PROBE_KINDS, type Probe, type ProbeContent, type ProbeKind } from "./probe.js";

interface OwnProbe {
  id: string;
  kind: ProbeKind;
  text?: string;
  /** A file or folder inside the folder that holds probes.json. */
  path?: string;
  edge?: boolean;
  selectors?: string[];
}

const MAX_MEGABYTES = 8;
const TREE_KINDS: ProbeKind[] = ["folder", "git"];

const SCHEMA = {
  type: "object",
  required: ["version", "probes"],
  additionalProperties: false,
  properties: {
    $schema: { type: "string" },
    version: { const: 1 },
    probes: {
      type: "array",
      items: {
        type: "object",
        required: ["id", "kind"],
        additionalProperties: false,
        properties: {
          id: { type: "string", pattern: "^[\\w.-]+$", examples: ["ticket-key"] },
          kind: { enum: PROBE_KINDS },
          text: { type: "string", examples: ["OPS-1234"] },
          path: { type: "string", pattern: "\\S" },
          edge: { type: "boolean" },
          selectors: { type: "array", items: { type: "string" } },
        },
      },
    },
  },
};

/** The probes that a folder's probes.json lists. */
export function readOwnProbes(folder: string): Probe[] {
  const file = path.join(folder, "probes.json");
  const { probes } = readJsonFile<{ probes: OwnProbe[] }>(file, SCHEMA);
  const ids = new Set<string>();
  return probes.map((own) => {
    const { kind, edge = false, selectors = [] } = own;
    const refuse = (problem: string) => new SkilltwinError(`${file}: the probe "${own.id}" ${problem}.`);
    const id = `${kind}/own-${own.id}`;
    if (ids.has(id)) throw refuse("is listed twice; give each its own id");
    ids.add(id);
    const content = readContent(own, folder, refuse);
    return {
      id,
      kind,
      edge,
      own: true,
      selectors,
      content,
      extension: content.type === "tree" ? "" : extensionOf(own),
    };
  });
}

function readContent(own: OwnProbe, folder: string, refuse: (problem: string) => Error): ProbeContent {
  const isTree = TREE_KINDS.includes(own.kind);
  const isBinary = !isTree && KIND_TRAITS[own.kind].form === "file";
  if ((own.text === undefined) === (own.path === undefined)) throw refuse('needs either "text" or "path"');
  if (own.text !== undefined) {
    if (isTree || isBinary) throw refuse(`is of kind ${own.kind}, which needs a "path" in place of "text"`);
    return { type: "text", text: own.text };
  }

  const given = path.resolve(folder, own.path ?? "");
  const stats = statSync(given, { throwIfNoEntry: false });
  if (!(isTree ? stats?.isDirectory() : stats?.isFile()))
    throw refuse(`names ${given}, which is no ${isTree ? "folder" : "file"}`);
  // Skills get to read every probe, and a catalog can bring its own config.
  if (!isInside(realpathSync(folder), realpathSync(given))) throw refuse(`leads out of ${folder}; copy it in there`);
  const names = isTree ? globSync("**", { cwd: given, dot: true, followSymbolicLinks: false }).sort() : [""];
  const size = sumBy(names, (name) => statSync(path.join(given, name)).size);
  if (size > MAX_MEGABYTES * 2 ** 20) throw refuse(`is larger than the limit of ${MAX_MEGABYTES} MB`);

  if (isTree)
    return {
      type: "tree",
      files: Object.fromEntries(names.map((name) => [name, readFileSync(path.join(given, name))])),
    };
  const bytes = readFileSync(given);
  if (isBinary) return { type: "binary", bytes };
  const text = decodeUtf8(bytes);
  if (text === undefined) throw refuse(`names ${given}, which is not UTF-8 text; save it as UTF-8`);
  return { type: "text", text };
}

function extensionOf({ kind, path: file }: OwnProbe): string {
  return /(?:\.tar)?\.\w+$/.exec(file ?? "")?.[0] ?? readSpecFile<KindSpec>(kind).defaults?.extension ?? ".txt";
}
