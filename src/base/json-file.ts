import { closeSync, fstatSync, openSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import type { Ajv, Schema } from "ajv";
import { isDeeperThan } from "./depth.js";
import { SkilltwinError } from "./errors.js";
import { explainSchemaErrors } from "./schema-errors.js";
import { decodeUtf8 } from "./utf8.js";

const MAX_MEGABYTES = 64;
const MAX_DEPTH = 100;

// Ajv takes a while to load, and most runs have no file to read.
const require = createRequire(import.meta.url);
let ajv: Ajv | undefined;

/** Reads a file that a person saved, or says what is wrong with it. */
export function readJsonFile<T>(file: string, schema: Schema, label = file): T {
  const data = parse(readText(file, label), label);
  if (isDeeperThan(data, MAX_DEPTH)) throw new SkilltwinError(`${label} nests deeper than ${MAX_DEPTH} levels.`);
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

function parse(text: string, label: string): unknown {
  if (!text.trim()) throw new SkilltwinError(`${label} is not JSON: it is empty.`);
  try {
    return JSON.parse(text);
  } catch (error) {
    const lineAt = (_: string, position: string) => `on line ${text.slice(0, Number(position)).split("\n").length}`;
    const cause = (error as Error).message.replace(/(?:in JSON )?at position (\d+).*/, lineAt).replace(/\s+/g, " ");
    throw new SkilltwinError(`${label} is not JSON, which has no comments or trailing commas: ${cause}.`);
  }
}

function readText(file: string, label: string): string {
  let bytes: Buffer | undefined;
  try {
    const descriptor = openSync(file, "r");
    try {
      const stats = fstatSync(descriptor);
      if (stats.isCharacterDevice()) throw new Error("it is a device, not a file");
      if (stats.size <= MAX_MEGABYTES * 2 ** 20) bytes = readFileSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw new SkilltwinError(`Cannot read ${label}: ${code === "ENOENT" ? "there is no such file" : message}.`);
  }
  if (!bytes) throw new SkilltwinError(`${label} is larger than the limit of ${MAX_MEGABYTES} MB.`);
  const text = decodeUtf8(bytes);
  if (text === undefined) throw new SkilltwinError(`${label} is not UTF-8 text. Save it as UTF-8.`);
  return text;
}
