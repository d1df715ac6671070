import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { onExit } from "signal-exit";

/** Gives `work` a way to make temporary folders, and removes them when it ends or the process is interrupted. */
export async function withScratch<T>(work: (makeFolder: () => string) => Promise<T>): Promise<T> {
  const folders: string[] = [];
  const clean = () => {
    for (const folder of folders) fs.rmSync(folder, { recursive: true, force: true });
  };
  const unhook = onExit(clean);
  try {
    return await work(() => {
      const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "skilltwin-git-")));
      folders.push(folder);
      return folder;
    });
  } finally {
    unhook();
    clean();
  }
}
