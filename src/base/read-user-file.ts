import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { SkilltwinError } from "./errors.js";

const MEGABYTE = 2 ** 20;

/** A file or a pipe that the user named. `remedy` is for one that is too large. */
export function readUserFile(file: string, label: string, maxMegabytes: number, remedy = ""): Buffer {
  let bytes: Buffer | undefined;
  try {
    const descriptor = openSync(file, "r");
    try {
      bytes = readUpTo(descriptor, maxMegabytes * MEGABYTE);
    } finally {
      closeSync(descriptor);
    }
  } catch (error) {
    const { code = "", message } = error as NodeJS.ErrnoException;
    const cause = { ENOENT: "there is no such file", EISDIR: "it is a folder" }[code] ?? message;
    throw new SkilltwinError(`Cannot read ${label}: ${cause}.`);
  }
  if (!bytes) throw new SkilltwinError(`${label} is larger than the limit of ${maxMegabytes} MB. ${remedy}`.trim());
  return bytes;
}

function readUpTo(descriptor: number, limit: number): Buffer | undefined {
  const stats = fstatSync(descriptor);
  if (stats.isCharacterDevice()) throw new Error("it is a device, not a file");
  if (stats.size > limit) return undefined;
  // A pipe has no size to ask for. Pages that are never written cost no memory.
  const buffer = Buffer.allocUnsafe((stats.isFile() ? stats.size : limit) + 1);
  let length = 0;
  for (let read = 1; read > 0 && length < buffer.length; length += read) {
    read = readSync(descriptor, buffer, length, buffer.length - length, null);
  }
  return length > limit ? undefined : buffer.subarray(0, length);
}
