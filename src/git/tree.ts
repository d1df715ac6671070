import fs from "node:fs";
import path from "node:path";
import { SkilltwinError } from "../base/errors.js";
import { gitBytes, gitRecords } from "./run.js";

const MAX_TREE_BYTES = 4 * 2 ** 30;
const MAX_FILE_BYTES = 512 * 2 ** 20;
const BATCH_BYTES = 32 * 2 ** 20;

export interface TreeFile {
  path: string;
  isLink: boolean;
  isExecutable: boolean;
  object: string;
  size: number;
}

/** The files of `commit` at or under `paths`. */
export async function listTree(root: string, commit: string, paths: string[]): Promise<TreeFile[]> {
  // Past a few paths, one listing of everything is quicker, and fits any command line.
  const scope = paths.length > 100 || paths.includes("") ? [] : paths;
  const wanted = new Set(paths);
  const isWanted = (file: string): boolean =>
    wanted.has(file) || (file !== "" && isWanted(file.slice(0, Math.max(0, file.lastIndexOf("/")))));
  const records = paths.length ? await gitRecords(root, ["ls-tree", "-r", "-l", "-z", commit, "--", ...scope]) : [];
  return records.flatMap((record) => {
    const [, mode = "", object = "", size, file = ""] = /^(\d+) blob (\w+) +(\w+)\t(.*)$/s.exec(record) ?? [];
    return file && isWanted(file)
      ? [{ path: file, isLink: mode === "120000", isExecutable: mode === "100755", object, size: Number(size) || 0 }]
      : [];
  });
}

/** Writes files as git stores them. `git archive` and `git checkout` would run the repository's filters. */
export async function writeTree(root: string, files: TreeFile[], target: string): Promise<void> {
  refuseUnsafe(files);
  const links: [string, string][] = [];
  for (const batch of batches(files)) {
    const output = await gitBytes(root, ["cat-file", "--batch"], { input: batch.map((f) => `${f.object}\n`).join("") });
    let offset = 0;
    for (const file of batch) {
      const start = output.indexOf("\n", offset) + 1;
      if (output.toString("latin1", offset, start) !== `${file.object} blob ${file.size}\n`) {
        throw new SkilltwinError(`This clone lacks the content of ${file.path}. Clone again without --filter.`);
      }
      const content = output.subarray(start, start + file.size);
      offset = start + file.size + 1;
      const destination = path.join(target, file.path);
      fs.mkdirSync(path.dirname(destination), { recursive: true });
      if (file.isLink) links.push([content.toString(), destination]);
      else fs.writeFileSync(destination, content, { mode: file.isExecutable ? 0o755 : 0o644 });
    }
  }
  // Links come last, so that nothing is written through one.
  for (const [pointsAt, link] of links)
    if (!fs.lstatSync(link, { throwIfNoEntry: false })) fs.symlinkSync(pointsAt, link);
}

function refuseUnsafe(files: TreeFile[]): void {
  const stray = files.find((file) => file.path.split(/[\\/]/).some((part) => /^(\.\.|\.git)$/i.test(part)));
  if (stray) throw new SkilltwinError(`The commit holds the path ${stray.path}, which git itself would not check out.`);
  const large = files.find((file) => file.size > MAX_FILE_BYTES);
  if (large) throw new SkilltwinError(`${large.path} is over 512 MiB in that commit. Name a folder without it.`);
  if (files.reduce((sum, file) => sum + file.size, 0) > MAX_TREE_BYTES) {
    throw new SkilltwinError("The files to read from git are over 4 GiB. Name a smaller folder.");
  }
}

function* batches(files: TreeFile[]): Generator<TreeFile[]> {
  let batch: TreeFile[] = [];
  let bytes = 0;
  for (const file of files) {
    batch.push(file);
    bytes += file.size;
    if (bytes < BATCH_BYTES) continue;
    yield batch;
    [batch, bytes] = [[], 0];
  }
  if (batch.length) yield batch;
}
