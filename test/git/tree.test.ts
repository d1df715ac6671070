import fs from "node:fs";
import { expect, test } from "vitest";
import { changedFiles } from "../../src/git/changes.js";
import { mergeBase, resolveCommit } from "../../src/git/repository.js";
import { listTree, writeTree } from "../../src/git/tree.js";
import { makeRepository } from "../support/repository.js";

test("changes are those committed, staged, edited, deleted and untracked", async () => {
  const repo = makeRepository({ same: "1", edited: "1", deleted: "1", committed: "1" });
  const base = repo.git("rev-parse", "HEAD");
  repo.commit("Edit", { committed: "2" });
  repo.write({ same: "1", edited: "2", staged: "1", 'new folder/"é"': "1" });
  repo.git("add", "staged");
  fs.rmSync(repo.at("deleted"));
  expect(await changedFiles(repo.root, base)).toEqual(["committed", "deleted", "edited", 'new folder/"é"', "staged"]);
});

test("a tree comes out with its bytes, modes and links, and only the folders asked for", async () => {
  const repo = makeRepository({
    "a/run.sh": "old\r\n\0",
    "a/empty": "",
    "ab/other": "x",
    ".gitattributes": "a/empty export-ignore",
  });
  fs.chmodSync(repo.at("a/run.sh"), 0o755);
  fs.symlinkSync("run.sh", repo.at("a/link"));
  const commit = repo.commit("Link");
  repo.commit("Later", { "a/run.sh": "new" });
  await writeTree(repo.root, await listTree(repo.root, commit, ["a"]), repo.at("out"));
  expect(fs.readdirSync(repo.at("out"), { recursive: true }).sort()).toEqual(["a", "a/empty", "a/link", "a/run.sh"]);
  expect(fs.readFileSync(repo.at("out/a/link"), "utf8")).toBe("old\r\n\0");
  expect(fs.statSync(repo.at("out/a/run.sh")).mode & 0o100).toBeTruthy();
});

test("a tree that leads out of its folder is refused", async () => {
  const repo = makeRepository({ "inner/file": "x" });
  const tree = repo.gitWithInput(`040000 tree ${repo.git("rev-parse", "HEAD:inner")}\t..\n`, "mktree");
  await expect(writeTree(repo.root, await listTree(repo.root, tree, [""]), repo.at("out"))).rejects.toThrow(
    "would not check out",
  );
  expect(fs.existsSync(repo.at("file"))).toBe(false);
});

test("a ref that is unknown, looks like a flag or shares no history is explained", async () => {
  const repo = makeRepository();
  await expect(resolveCommit(repo.root, "nope")).rejects.toThrow('no commit "nope"');
  await expect(resolveCommit(repo.root, "--all")).rejects.toThrow('no commit "--all"');
  repo.git("checkout", "--orphan", "other");
  repo.commit("Unrelated");
  await expect(mergeBase(repo.root, "main")).rejects.toThrow("no merge base");
});
