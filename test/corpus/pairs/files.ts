import { bash } from "../../support/sweeps.js";
import type { LabelledPair } from "./labelled-pair.js";

// Tools that print the same, and differ in what they leave behind in a repository.

const inRepository = (line: string) =>
  bash(
    "<repo-dir>",
    `cd "$1"\ngit rev-parse --git-dir >/dev/null\n${line}\necho "$(git rev-list --count HEAD) commits"`,
  );

type Row = [name: string, line: string, first: string, second: string, verdict: LabelledPair["verdict"], says?: RegExp];

const ROWS: Row[] = [
  ["a hook's text", "echo 'make %' > .git/hooks/pre-commit", "test", "lint", "drift", /make lint/],
  ["a hook's name", "echo 'make test' > .git/hooks/%", "pre-commit", "pre-push", "drift", /hooks\/pre-push/],
  ["a hook's comment", "printf '# %\\nmake test\\n' > .git/hooks/pre-commit", "Tests", "Guard", "twin"],
  ["what git is to ignore", "echo % >> .git/info/exclude", ".env", ".idea", "drift", /\.idea/],
  ["a setting of git", "git config pull.rebase %", "true", "false", "drift", /rebase = false/],
  ["the order of git's settings", "for k in %; do git config $k.x 1; done", "gc diff", "diff gc", "twin"],
  ["what is staged", "echo new > new.txt; git add %", "-A", "-u", "overlap", /only a stages or commits more files/],
  ["a lock file's text", "echo 'pin %' > deps.lock", "old", "new", "overlap", /own text to \S*deps\.lock/],
  ["a log of their own", "echo ran >> %.log", "setup", "history", "twin"],
  [
    "an empty folder",
    "mkdir -p notes/inbox %",
    "notes/drafts",
    "",
    "overlap",
    /only a makes the empty folder \S*drafts/,
  ],
  ["the stray files that they remove", "find . -name '*.%' -delete", "log", "pyc", "drift", /\.log/],
];

export const FILES = ROWS.map(([name, line, first, second, verdict, says]): LabelledPair => {
  const [a, b] = [first, second].map((word) => inRepository(line.replace("%", word)));
  return { name: `tools that differ in ${name}`, a, b, verdict, says };
});
