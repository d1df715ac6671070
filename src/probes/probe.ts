export const PROBE_KINDS = [
  "text",
  "lines",
  "identifier",
  "count",
  "number",
  "numbers",
  "expression",
  "date",
  "url",
  "email",
  "json",
  "csv",
  "markdown",
  "html",
  "xml",
  "yaml",
  "log",
  "code",
  "image",
  "pdf",
  "workbook",
  "document",
  "slides",
  "media",
  "archive",
  "sqlite",
  "folder",
  "git",
] as const;

export type ProbeKind = (typeof PROBE_KINDS)[number];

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
