import { createHash, type Hash } from "node:crypto";
import { closeSync, openSync, readdirSync, readlinkSync, readSync } from "node:fs";
import { SkilltwinError } from "../base/errors.js";

const chunk = Buffer.allocUnsafe(1024 * 1024);

/** Covers every file's path and bytes and every link's target. Modes, times and empty folders differ by machine. */
export function digestFolder(folder: string): string {
  const digest = createHash("sha256");
  try {
    addFolder(digest, Buffer.from(folder).toString("latin1"), "");
  } catch (error) {
    throw new SkilltwinError(`Cannot read ${folder}: ${(error as Error).message}. Fix that, or --exclude the folder.`);
  }
  return digest.digest("hex");
}

/** Paths are held in Latin-1, a character for each byte, so that names that are not UTF-8 survive. */
function addFolder(digest: Hash, root: string, prefix: string): void {
  const onDisk = (relative: string) => Buffer.from(`${root}/${relative}`, "latin1");
  const entries = readdirSync(onDisk(prefix), { withFileTypes: true, encoding: "latin1" });
  for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    if (entry.name === ".git") continue;
    const relative = prefix + entry.name;
    if (entry.isDirectory()) addFolder(digest, root, `${relative}/`);
    else if (entry.isFile()) addFile(digest, relative, onDisk(relative));
    else if (entry.isSymbolicLink()) digest.update(`\0${relative}\0link ${readlinkSync(onDisk(relative), "hex")}\0`);
  }
}

/** The length follows the bytes: read from its end, the stream splits into files in one way only. */
function addFile(digest: Hash, relative: string, file: Buffer): void {
  const descriptor = openSync(file, "r");
  try {
    let length = 0;
    for (let read = readSync(descriptor, chunk); read > 0; read = readSync(descriptor, chunk)) {
      digest.update(chunk.subarray(0, read));
      length += read;
    }
    digest.update(`\0${relative}\0file ${length}\0`);
  } finally {
    closeSync(descriptor);
  }
}
