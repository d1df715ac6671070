import { readFileSync } from "node:fs";
import { load } from "js-yaml";
import { packagePath } from "../base/package-path.js";
import type { Grammar } from "./template.js";

/** How to make a probe. An edge is laid over a plain variant, which is laid over its spec's `defaults`. */
export interface Variant {
  text?: string;
  /** Templates by path; a path that ends in "/" is an empty folder. */
  files?: Record<string, string>;
  symbols?: Grammar;
  /** Applied in turn to the text, or to every file. */
  filters?: string[];
  /** What turns the text or the files into a binary file or a repository. */
  build?: string;
  extension?: string;
  selectors?: string[];
  /** For an edge: the plain variants on each of which it is tried. Otherwise it takes them in turn. */
  on?: string[];
}

/** A string is short for a variant with only a text, and a list gives several variants one name. */
export type Variants = Record<string, string | Variant | (string | Variant)[]>;

/** A file in probes/, named after its kind. */
export interface KindSpec {
  version: 1;
  defaults?: Variant;
  plain: Variants;
  /** Groups of edges from shared.yaml. */
  sharedEdges?: string[];
  /** Edges that some tools exist for. They come first, three times each, so that such a tool soon shows three results. */
  leadingEdges?: string[];
  edgeDefaults?: Variant;
  edges?: Variants;
  /** How many probes to make at least, when fewer than usual will do. */
  size?: number;
}

/** What every spec may use. */
export interface Shared {
  version: 1;
  symbols: Grammar;
  edges: Record<string, Variants>;
}

/** The shipped files are checked against probes/kind-spec.schema.json by the tests, not on every run. */
export function readSpecFile<T extends KindSpec | Shared>(name: string): T {
  return load(readFileSync(packagePath("probes", `${name}.yaml`), "utf8")) as T;
}
