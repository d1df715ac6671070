import { lstatSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import path from "node:path";
import { SkilltwinError } from "../base/errors.js";
import { LARGEST_SKILL } from "./limits.js";
import { type FileNode, folder, link } from "./nodes.js";

const LEFT_OUT = new Set([".git", "__pycache__"]);
const PROGRAM_STARTS = ["#!", "\x7fELF"];
const SCRIPT_NAME = /^[^.]*$|\.(py|sh|bash|zsh|[cm]?[jt]s)$/;

/** The files but those under `skipped`, to be laid out under `target`. Links stay links, and resolve in the sandbox. */
export function copyFolder(source: string, target: string, skipped = ""): FileNode[] {
  const nodes: FileNode[] = [];
  let bytes = 0;
  const pending = [""];
  for (const parent of pending) {
    for (const name of readdirSync(path.join(source, parent)).sort()) {
      const relative = path.join(parent, name);
      if (LEFT_OUT.has(name) || relative === skipped) continue;
      const [from, to] = [path.join(source, relative), path.join(target, relative)];
      // A name that is not UTF-8 cannot be found again.
      const info = lstatSync(from, { throwIfNoEntry: false });
      bytes += info?.size ?? 0;
      if (bytes > LARGEST_SKILL.bytes || nodes.length >= LARGEST_SKILL.files) throw tooLarge(source);
      if (info?.isDirectory()) {
        nodes.push(folder(to));
        pending.push(relative);
      } else if (info?.isSymbolicLink()) {
        nodes.push(link(to, readlinkSync(from)));
      } else if (info?.isFile()) {
        const data = readFileSync(from);
        // Marketplaces and archives lose execute bits, so they play no part.
        const runs =
          SCRIPT_NAME.test(name) || PROGRAM_STARTS.some((start) => data.toString("latin1", 0, 4).startsWith(start));
        nodes.push([to, runs ? "x" : "f", data]);
      }
    }
  }
  return nodes;
}

function tooLarge(source: string): SkilltwinError {
  const { bytes, files } = LARGEST_SKILL;
  return new SkilltwinError(
    `${source} is too large to run: the limit is ${bytes / 2 ** 20} MiB and ${files} files. Leave it out with --exclude.`,
  );
}
