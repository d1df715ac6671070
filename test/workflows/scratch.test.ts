import fs from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { withScratch } from "../../src/workflows/scratch.js";
import { layOut } from "../support/file-tree.js";

test("it catches no signal, and after a failure removes its own folders and abandoned ones only", async () => {
  const root = layOut({ "skilltwin-git-old/": "", "skilltwin-git-busy/": "", "other/": "" });
  for (const name of ["skilltwin-git-old", "other"]) fs.utimesSync(path.join(root, name), 1, 1);
  vi.stubEnv("TMPDIR", root);
  onTestFinished(() => void vi.unstubAllEnvs());
  const handlers = process.listenerCount("SIGINT");
  const work = withScratch(async (makeFolder) => {
    makeFolder();
    expect(process.listenerCount("SIGINT")).toBe(handlers);
    throw new Error("planned");
  });
  await expect(work).rejects.toThrow("planned");
  expect(fs.readdirSync(root).sort()).toEqual(["other", "skilltwin-git-busy"]);
});
