import { createRequire } from "node:module";

const require = createRequire(import.meta.url);

/** Loaded on first use, and with `require` because probes are handed out synchronously. */
export const libraries = {
  fflate: (): typeof import("fflate") => require("fflate"),
  gif: (): typeof import("omggif") => require("omggif"),
  jpeg: (): typeof import("jpeg-js") => require("jpeg-js"),
  png: (): typeof import("fast-png") => require("fast-png"),
  sqlite: (): typeof import("node-sqlite3-wasm") => require("node-sqlite3-wasm"),
  tar: (): typeof import("nanotar") => require("nanotar"),
};
