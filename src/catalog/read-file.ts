import { closeSync, constants, fstatSync, openSync, readSync } from "node:fs";
import { LIMITS } from "./limits.js";

const buffer = Buffer.allocUnsafeSlow(LIMITS.skillFileBytes);

/**
 * A file of a skill, or why it was not read. The bytes last only until the next call: a buffer for each of a
 * catalog's files would keep the garbage collector busier than the reading.
 */
export function borrowFile(file: string): Buffer | string {
  try {
    // Without O_NONBLOCK, opening a named pipe would wait for ever.
    const descriptor = openSync(file, constants.O_RDONLY | constants.O_NONBLOCK);
    try {
      const stats = fstatSync(descriptor);
      if (!stats.isFile()) return "is not a regular file";
      if (stats.size > buffer.length) return `is larger than the limit of ${buffer.length / 2 ** 20} MB`;
      return buffer.subarray(0, readSync(descriptor, buffer, 0, stats.size, 0));
    } finally {
      closeSync(descriptor);
    }
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    return code === "ENOENT" ? "is a link to nothing" : `cannot be read (${code})`;
  }
}
