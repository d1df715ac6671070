import { gitRecords } from "./run.js";

/** The files that differ from `commit`: committed, staged, edited, deleted or untracked. */
export async function changedFiles(root: string, commit: string): Promise<string[]> {
  const [committed, uncommitted] = await Promise.all([
    gitRecords(root, ["diff-tree", "-r", "-z", "--name-only", "--ignore-submodules=none", commit, "HEAD"]),
    gitRecords(
      root,
      // To call a submodule dirty git would run inside it, under a config whose filters are still on.
      ["status", "--porcelain", "-z", "--no-renames", "--untracked-files=all", "--ignore-submodules=dirty"],
      { settings: await filtersOff(root) },
    ),
  ]);
  const files = [...committed, ...uncommitted.map((record) => record.slice("XY ".length).replace(/\/$/, ""))];
  return [...new Set(files)].sort();
}

/** `git status` pipes edited files through the filters that the repository names. No one switch turns them off. */
async function filtersOff(root: string): Promise<Record<string, string>> {
  const keys = await gitRecords(root, ["config", "--list", "--name-only", "-z"]);
  return Object.fromEntries(keys.filter((key) => key.startsWith("filter.")).map((key) => [key, ""]));
}
