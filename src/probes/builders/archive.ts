import type { FileTree } from "../probe.js";
import { libraries } from "./libraries.js";

/** A zip holds local time, so this has no zone. */
const MODIFIED = "2024-03-05T10:20:30";
const UNIX = 3;

export function buildZip(files: FileTree, level: 0 | 6): Uint8Array {
  const members = Object.entries(files).map(([name, bytes]) => {
    const mode = name.endsWith("/") ? 0o040755 : 0o100644;
    const options = { level: bytes.length ? level : 0, mtime: MODIFIED, os: UNIX, attrs: mode << 16 };
    return [name, [bytes, options]];
  });
  return libraries.fflate().zipSync(Object.fromEntries(members));
}

export function buildTarGz(files: FileTree): Uint8Array {
  const members = Object.entries(files).map(([name, data]) => (name.endsWith("/") ? { name } : { name, data }));
  const tar = libraries.tar().createTar(members, { attrs: { mtime: Date.parse(`${MODIFIED}Z`) } });
  // tar ends an archive with two empty blocks, which the library leaves out when the last record is full.
  return buildGzip(Buffer.concat([tar, Buffer.alloc(10_240)]));
}

export function buildGzip(bytes: Uint8Array): Uint8Array {
  return libraries.fflate().gzipSync(bytes, { mtime: 0 });
}
