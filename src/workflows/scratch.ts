import fs from "node:fs";
import os from "node:os";
import path from "node:path";

const PREFIX = "skilltwin-git-";
const ABANDONED_MS = 24 * 60 * 60 * 1000;

/**
 * Gives `work` a way to make temporary folders, and removes them when it ends. What an interrupted run leaves is
 * removed by a later one: a signal handler would make Ctrl-C wait for stages that hold the event loop for minutes.
 */
export async function withScratch<T>(work: (makeFolder: () => string) => Promise<T>): Promise<T> {
  const folders: string[] = [];
  try {
    return await work(() => {
      if (folders.length === 0) folders.push(...abandonedFolders());
      const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), PREFIX)));
      folders.push(folder);
      return folder;
    });
  } finally {
    for (const folder of folders) fs.rmSync(folder, { recursive: true, force: true });
  }
}

function abandonedFolders(): string[] {
  const ours = fs.readdirSync(os.tmpdir()).filter((name) => name.startsWith(PREFIX));
  return ours
    .map((name) => path.join(os.tmpdir(), name))
    .filter((folder) => {
      const stats = fs.lstatSync(folder, { throwIfNoEntry: false });
      return stats && stats.uid === (process.getuid?.() ?? 0) && Date.now() - stats.mtimeMs > ABANDONED_MS;
    });
}
