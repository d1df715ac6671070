import fs from "node:fs";
import path from "node:path";
import ignore from "ignore";
import { locate } from "./repository.js";
import { askGit } from "./run.js";

/** In the order in which GitHub looks; then GitLab's own place. */
const CODEOWNERS_FILES = [".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS", ".gitlab/CODEOWNERS"];
/** GitHub loads no larger file. */
const MAX_BYTES = 3 * 2 ** 20;

export interface Ownership {
  owners: string[];
  source: "CODEOWNERS" | "git";
}

/** Who answers for a skill: its CODEOWNERS, else those who committed to it most. With `commit`, as of then. */
export async function findOwners(folder: string, commit?: string): Promise<Ownership | undefined> {
  const location = locate(folder);
  if (!location) return undefined;
  const codeowners = await readCodeowners(location.root, commit);
  const listed = matchCodeowners(codeowners, path.posix.join(location.path, "SKILL.md"));
  if (listed.length) return { owners: listed, source: "CODEOWNERS" };

  const args = ["log", "--no-merges", "-100", "--format=%aN <%aE>", commit ?? "HEAD", "--", location.path || "."];
  const commits = new Map<string, number>();
  for (const author of (await askGit(location.root, args))?.split("\n") ?? []) {
    commits.set(author, (commits.get(author) ?? 0) + 1);
  }
  const owners = [...commits].sort((a, b) => b[1] - a[1]).map(([author]) => author);
  return owners.length ? { owners: owners.slice(0, 2), source: "git" } : undefined;
}

async function readCodeowners(root: string, commit?: string): Promise<string> {
  for (const name of CODEOWNERS_FILES) {
    const file = path.join(root, name);
    const stats = fs.lstatSync(file, { throwIfNoEntry: false });
    const text = commit
      ? await askGit(root, ["cat-file", "blob", `${commit}:${name}`])
      : stats?.isFile() && stats.size <= MAX_BYTES && fs.readFileSync(file, "utf8");
    if (text) return text;
  }
  return "";
}

/** The last rule that matches decides, even one that names nobody. */
function matchCodeowners(text: string, file: string): string[] {
  for (const line of text.split(/[\r\n]+/).reverse()) {
    const [pattern, ...words] = line
      .trim()
      .replace(/(^|\s)#.*/, "")
      .split(/(?<!\\)\s+/);
    // A GitLab section heading, which as a pattern would be a class of characters.
    if (!pattern || /^\^?\[/.test(pattern) || !ignore({ ignoreCase: false }).add(pattern).ignores(file)) continue;
    // Unlike in .gitignore, "docs/*" stops at the files directly in docs.
    const depth = pattern.split("/").filter(Boolean).length;
    if (pattern.endsWith("/*") && !pattern.includes("**") && depth !== file.split("/").length) continue;
    return words.filter((word) => word.includes("@"));
  }
  return [];
}
