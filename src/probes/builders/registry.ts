import type { FileTree, ProbeContent } from "../probe.js";
import type { Random } from "../random.js";
import { buildGzip, buildTarGz, buildZip } from "./archive.js";
import { buildRepository } from "./git.js";
import { buildImage } from "./image.js";
import { buildPdf } from "./pdf.js";
import { buildDatabase } from "./sqlite.js";
import { buildWave } from "./wave.js";

/** A variant with its templates expanded. */
export interface Draft {
  text: string;
  files: Record<string, string>;
  random: Random;
}

const binary = (bytes: Uint8Array): ProbeContent => ({ type: "binary", bytes });
const tree = (files: FileTree): ProbeContent => ({ type: "tree", files });
const encode = (files: Draft["files"]): FileTree =>
  Object.fromEntries(Object.entries(files).map(([file, text]) => [file, Buffer.from(text)]));

/** What a spec's `build` may name. Each is pure JavaScript or WebAssembly, so the bytes are the same everywhere. */
export const BUILDERS: Record<string, (draft: Draft) => ProbeContent> = {
  text: ({ text }) => ({ type: "text", text }),
  tree: ({ files }) => tree(encode(files)),
  git: ({ text, random }) => tree(buildRepository(text, random)),
  zip: ({ files }) => binary(buildZip(encode(files), 6)),
  "stored-zip": ({ files }) => binary(buildZip(encode(files), 0)),
  "tar-gz": ({ files }) => binary(buildTarGz(encode(files))),
  gzip: ({ text }) => binary(buildGzip(Buffer.from(text))),
  image: ({ text, random }) => binary(buildImage(text, random)),
  pdf: ({ text }) => binary(buildPdf(text)),
  sqlite: ({ text }) => binary(buildDatabase(text)),
  wave: ({ text }) => binary(buildWave(text)),
};
