/**
 * line: a value of one line. list: values, which a slot that takes several gets as separate words.
 * text: free text of several lines. structured: text in a format. file: exists only as a file or folder.
 */
type Form = "line" | "list" | "text" | "structured" | "file";

const TRAITS = {
  text: { form: "line" },
  lines: { form: "text" },
  identifier: { form: "line" },
  count: { form: "line" },
  number: { form: "line" },
  numbers: { form: "list" },
  expression: { form: "line" },
  date: { form: "line" },
  url: { form: "line" },
  email: { form: "line" },
  json: { form: "structured" },
  csv: { form: "structured" },
  markdown: { form: "structured" },
  html: { form: "structured" },
  xml: { form: "structured" },
  yaml: { form: "structured" },
  log: { form: "text" },
  code: { form: "text" },
  image: { form: "file" },
  pdf: { form: "file" },
  workbook: { form: "file" },
  document: { form: "file" },
  slides: { form: "file" },
  media: { form: "file" },
  archive: { form: "file" },
  sqlite: { form: "file" },
  folder: { form: "file" },
  git: { form: "file" },
  ip: { form: "line" },
  cidr: { form: "line" },
  mac: { form: "line" },
  domain: { form: "line" },
  "url-path": { form: "line" },
  "file-path": { form: "line" },
  version: { form: "line" },
  colour: { form: "line" },
  duration: { form: "line" },
  time: { form: "line" },
  timecode: { form: "line" },
  timestamp: { form: "line" },
  epoch: { form: "line" },
  year: { form: "line" },
  month: { form: "line" },
  uuid: { form: "line" },
  phone: { form: "line" },
  size: { form: "line" },
  roman: { form: "line" },
  base64: { form: "line" },
  hex: { form: "line" },
  binary: { form: "line" },
  "percent-encoded": { form: "line" },
  isbn: { form: "line" },
  card: { form: "line" },
  iban: { form: "line" },
  cron: { form: "line" },
  regex: { form: "line" },
  glob: { form: "line" },
  coordinates: { form: "line" },
  versions: { form: "list" },
  tsv: { form: "structured" },
  jsonl: { form: "structured" },
  dotenv: { form: "structured" },
  ini: { form: "structured" },
  toml: { form: "structured" },
  sql: { form: "text" },
  diff: { form: "text" },
  subtitles: { form: "text" },
  requirements: { form: "text" },
  gzip: { form: "file" },
} as const;

export type ProbeKind = keyof typeof TRAITS;
export const KIND_TRAITS: Record<ProbeKind, { form: Form }> = TRAITS;
export const PROBE_KINDS = Object.keys(TRAITS) as readonly ProbeKind[];

/** A file's bytes, by its relative path. A path that ends in "/" is an empty folder. */
export type FileTree = Record<string, Uint8Array>;

export type ProbeContent =
  { type: "text"; text: string } | { type: "binary"; bytes: Uint8Array } | { type: "tree"; files: FileTree };

export interface Probe {
  /** Such as "csv/quoted-comma". */
  id: string;
  kind: ProbeKind;
  /** An ordinary edge (an accent, a quoted comma, a blank line), on which siblings tend to part. */
  edge: boolean;
  /** Set on a user's own, which may be the only input that a skill accepts. */
  own?: true;
  /** For when it is passed as a file, with the dot. Empty for a tree. */
  extension: string;
  content: ProbeContent;
  /** What a second argument could select in it: column names, key paths, member names, words. */
  selectors: string[];
}

export interface ProbeSet {
  /** Changes whenever a probe does, a user's own included. */
  version: string;
  /** Always in the same order. The first eight are plain, rich and unlike each other. */
  of(kind: ProbeKind): readonly Probe[];
}

/** So many plain probes lead every kind. */
export const LEADING_PLAIN = 8;
