import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { layOut } from "./file-tree.js";

/** A git repository on branch `main` that is removed after the test. */
export function makeRepository(files: Record<string, string> = {}) {
  const root = layOut();
  const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: os.devNull };
  const run = (args: string[], more = {}, input = "") =>
    execFileSync("git", args, { cwd: root, env: { ...env, ...more }, encoding: "utf8", stdio: "pipe", input }).trim();
  let day = 0;
  const repository = {
    root,
    at: (file: string) => path.join(root, file),
    git: (...args: string[]) => run(args),
    gitWithInput: (input: string, ...args: string[]) => run(args, {}, input),
    write(more: Record<string, string>) {
      for (const [file, text] of Object.entries(more)) {
        fs.mkdirSync(path.dirname(repository.at(file)), { recursive: true });
        fs.writeFileSync(repository.at(file), text);
      }
    },
    /** The first commit is of 2025-03-01, and each one is a day later. */
    commit(subject: string, more: Record<string, string> = {}, author = "first") {
      repository.write(more);
      const date = `2025-03-${String(++day).padStart(2, "0")}T12:00:00Z`;
      run(["add", "--all"]);
      run(["commit", "--allow-empty", "-m", subject, `--author=${author} <${author}@example.com>`], {
        GIT_AUTHOR_DATE: date,
        GIT_COMMITTER_DATE: date,
      });
      return run(["rev-parse", "HEAD"]);
    },
  };
  run(["init", "--initial-branch=main"]);
  run(["config", "user.name", "test"]);
  run(["config", "user.email", "test@example.com"]);
  repository.commit("Start", files);
  return repository;
}
