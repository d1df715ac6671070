import { randomUUID } from "node:crypto";
import { mkdirSync, readFileSync, renameSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import path from "node:path";
import { crc32 } from "node:zlib";
import envPaths from "env-paths";
import { explainWriteFailure, SkilltwinError } from "../base/errors.js";
import { trimRecords } from "./trim.js";

/** JSON values by kind and by a hex hash of everything that they depend on. */
export interface Store {
  get<T>(kind: string, key: string): T | undefined;
  put(kind: string, key: string, value: unknown): void;
  /** Drops the least recently used records once the store has outgrown its bound. */
  trim(): void;
}

const LAYOUT = "records-v1";
const MAX_BYTES = 2 * 1024 ** 3;
const CHECKSUM_LENGTH = 8;

/** One file per record and no index, so processes need no lock and two stores merge by copying. */
export function openStore(cacheDir = envPaths("skilltwin", { suffix: "" }).cache, maxBytes = MAX_BYTES): Store {
  const root = path.resolve(cacheDir, LAYOUT);
  const fileOf = (kind: string, key: string) => {
    if (!/^[\w.-]+$/.test(kind) || !/^[0-9a-f]{2,}$/.test(key)) throw new Error(`Not a store key: ${kind} ${key}`);
    return `${root}/${key.slice(0, 2)}/${key}.${kind}`;
  };
  let hasGrown = false;

  return {
    get<T>(kind: string, key: string) {
      const file = fileOf(kind, key);
      let value: T | undefined;
      try {
        const record = readFileSync(file, "utf8");
        const json = record.slice(CHECKSUM_LENGTH + 1);
        if (!record.startsWith(checksum(key, json))) return undefined;
        value = JSON.parse(json);
        const now = Date.now() / 1000;
        utimesSync(file, now, now);
      } catch {
        // What cannot be read is computed again; a read-only store answers without recording the use.
      }
      return value;
    },

    put(kind, key, value) {
      const json = JSON.stringify(value);
      writeRecord(fileOf(kind, key), `${checksum(key, json)} ${json}`, cacheDir);
      hasGrown = true;
    },

    trim() {
      if (hasGrown) trimRecords(root, maxBytes);
      hasGrown = false;
    },
  };
}

function checksum(key: string, json: string): string {
  return crc32(json, crc32(key)).toString(16).padStart(CHECKSUM_LENGTH, "0");
}

/** There is no fsync: a record that a power cut tears fails its checksum. */
function writeRecord(file: string, record: string, cacheDir: string): void {
  const partial = `${file}.${randomUUID()}.partial`;
  try {
    mkdirSync(path.dirname(file), { recursive: true });
    try {
      writeFileSync(partial, record);
      renameSync(partial, file);
    } catch (error) {
      rmSync(partial, { force: true });
      throw error;
    }
  } catch (error) {
    throw new SkilltwinError(
      `Cannot write to the store in ${cacheDir}: ${explainWriteFailure(error)}, or give another --cache-dir.`,
    );
  }
}
