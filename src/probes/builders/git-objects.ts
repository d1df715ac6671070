import { hash } from "node:crypto";
import type { FileTree } from "../probe.js";
import { libraries } from "./libraries.js";

/** The text of every tracked file, by path. */
export type Snapshot = Record<string, string>;

/** Writes a loose object into the repository and returns its id. The formats are those of gitformat-index(5) and Pro Git, 10.2. */
export function writeObject(repository: FileTree, type: string, content: string | Uint8Array): string {
  const object = Buffer.concat([Buffer.from(`${type} ${Buffer.byteLength(content)}\0`), Buffer.from(content)]);
  const id = hash("sha1", object);
  repository[`.git/objects/${id.slice(0, 2)}/${id.slice(2)}`] ??= libraries.fflate().zlibSync(object, { level: 0 });
  return id;
}

export function writeTree(repository: FileTree, snapshot: Snapshot, prefix = ""): string {
  const paths = sortedPaths(snapshot).filter((file) => file.startsWith(prefix));
  // A folder's name keeps its slash here, which is how git sorts it.
  const names = new Set(paths.map((file) => file.slice(prefix.length).replace(/\/.*/, "/")));
  const entries = [...names].flatMap((name) => {
    const [label, id] = name.endsWith("/")
      ? [`40000 ${name.slice(0, -1)}`, writeTree(repository, snapshot, prefix + name)]
      : [`100644 ${name}`, writeObject(repository, "blob", snapshot[prefix + name] ?? "")];
    return [Buffer.from(`${label}\0`), Buffer.from(id, "hex")];
  });
  return writeObject(repository, "tree", Buffer.concat(entries));
}

/** Times and inodes stay zero, so git compares contents on first use. */
export function writeIndex(repository: FileTree, snapshot: Snapshot): void {
  const entries = sortedPaths(snapshot).map((file) => {
    const [name, text] = [Buffer.from(file), snapshot[file] ?? ""];
    const entry = Buffer.alloc((62 + name.length + 8) & ~7);
    entry.writeUInt32BE(0o100644, 24);
    entry.writeUInt32BE(Buffer.byteLength(text), 36);
    entry.write(writeObject(repository, "blob", text), 40, "hex");
    entry.writeUInt16BE(name.length, 60);
    name.copy(entry, 62);
    return entry;
  });
  const header = Buffer.from("DIRC\0\0\0\x02\0\0\0\0");
  header.writeUInt32BE(entries.length, 8);
  const index = Buffer.concat([header, ...entries]);
  repository[".git/index"] = Buffer.concat([index, hash("sha1", index, "buffer")]);
}

function sortedPaths(snapshot: Snapshot): string[] {
  return Object.keys(snapshot).sort((a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b)));
}
