import { createRequire } from "node:module";
import type { Ajv, Schema } from "ajv";
import type * as Jsonc from "jsonc-parser";
import { isJsonDeeperThan } from "./depth.js";
import { SkilltwinError } from "./errors.js";
import { tryParseJson } from "./loose-json.js";
import { readUserFile } from "./read-user-file.js";
import { explainSchemaErrors } from "./schema-errors.js";
import { decodeUtf8 } from "./utf8.js";

const MAX_MEGABYTES = 64;
const MAX_DEPTH = 100;

// Ajv takes a while to load, and most runs have no file to read.
const require = createRequire(import.meta.url);
let ajv: Ajv | undefined;

/** Reads a file that a person saved, or says what is wrong with it. */
export function readJsonFile<T>(file: string, schema: Schema, label = file): T {
  return validated(readAnyJsonFile(file, label), schema, label);
}

/** The same for the value of a flag. */
export function readJsonText<T>(text: string, schema: Schema, label: string): T {
  return validated(parseOrRefuse(text, label), schema, label);
}

function validated<T>(data: unknown, schema: Schema, label: string): T {
  ajv ??= new (require("ajv") as typeof Ajv)({
    allErrors: true,
    verbose: true,
    strict: false,
    validateSchema: false,
    meta: false,
  });
  const validate = ajv.compile<T>(schema);
  if (validate(data)) return data;
  throw new SkilltwinError(explainSchemaErrors(validate.errors ?? [], label));
}

/** The same, for a format that is not ours to judge. */
export function readAnyJsonFile(file: string, label: string): unknown {
  return readJsonBytes(readUserFile(file, label, MAX_MEGABYTES), label);
}

export function readJsonBytes(bytes: Uint8Array, label: string): unknown {
  const text = decodeUtf8(bytes);
  if (text === undefined) throw new SkilltwinError(`${label} is not UTF-8 text. Save it as UTF-8.`);
  return parseOrRefuse(text, label);
}

function parseOrRefuse(text: string, label: string): unknown {
  if (!text.trim()) throw new SkilltwinError(`${label} is not JSON: it is empty.`);
  if (isJsonDeeperThan(text, MAX_DEPTH)) throw new SkilltwinError(`${label} nests deeper than ${MAX_DEPTH} levels.`);
  const data = tryParseJson(text);
  if (data === undefined) refuseSyntax(text, label);
  return data;
}

/** `JSON.parse` gives no position for most mistakes, so a slower parser finds the first. */
function refuseSyntax(text: string, label: string): never {
  const { visit, printParseErrorCode }: typeof Jsonc = require("jsonc-parser");
  const onError: Jsonc.JSONVisitor["onError"] = (code, offset, _length, line) => {
    const fault = printParseErrorCode(code).replace(/\B(?=[A-Z])/g, " ");
    const cause = offset < text.length ? describeMistake(text, offset, fault.toLowerCase()) : "ends too soon";
    throw new SkilltwinError(`${label} is not JSON: line ${line + 1} ${cause}.`);
  };
  visit(text, { onError }, { disallowComments: true });
  throw new SkilltwinError(`${label} is not JSON.`);
}

function describeMistake(text: string, offset: number, fault: string): string {
  const found = text.charAt(offset);
  if ("/#".includes(found)) return "has a comment. Remove it";
  if ("]}".includes(found) && text.slice(0, offset).trimEnd().endsWith(","))
    return `has a comma before its ${found}. Remove that comma`;
  if ("'“”‘’".includes(found)) return `has the quote ${found}. Use "`;
  const shown = /[!-~]/.test(found) ? found : `U+${found.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}`;
  return `has a mistake at ${shown} (${fault})`;
}
