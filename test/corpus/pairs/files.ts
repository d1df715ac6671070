import { bash } from "../../support/sweeps.js";
import type { LabelledPair } from "./labelled-pair.js";

// Tools that give one result, and differ in what they leave behind or say beside it.

const inRepository = (line: string) =>
  bash(
    "<repo-dir>",
    `cd "$1"\ngit rev-parse --git-dir >/dev/null\n${line}\necho "$(git rev-list --count HEAD) commits"`,
  );

const onNotes = (line: string) => bash("<notes.txt>", `n=$(wc -w < "$1")\n${line}`);
const SHOUT = 'tr a-z A-Z < "$1" > loud.txt';

type Row = [name: string, line: string, first: string, second: string, verdict: LabelledPair["verdict"], says?: RegExp];

const IN_REPOSITORY: Row[] = [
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

const ON_NOTES: Row[] = [
  ["a count in their notice", `${SHOUT}; echo "Wrote loud.txt, $((n + %)) words"`, "0", "1", "overlap", /\(words\)/],
  ["what their notice counts", `${SHOUT}; echo "Wrote loud.txt, %"`, "$n words", "$((n + 1)) gaps", "twin"],
  ["when they warn", 'echo $n; [ $n -le % ] || echo "too long" >&2', "30", "60", "overlap", /only a warns: too long/],
  ["the words of a warning", 'echo $n; [ $n -le 30 ] || echo "%" >&2', "too long", "cut it down", "twin"],
  ["whether they offer a temporary file", 'sort "$1" %', '> /tmp/s.txt; echo "See /tmp/s.txt"', "", "twin"],
];

const pairsOf = (rows: Row[], skillOf: typeof onNotes) =>
  rows.map(([name, line, first, second, verdict, says]): LabelledPair => {
    const [a, b] = [first, second].map((word) => skillOf(line.replace("%", () => word)));
    return { name: `tools that differ in ${name}`, a, b, verdict, says };
  });

export const FILES = [...pairsOf(IN_REPOSITORY, inRepository), ...pairsOf(ON_NOTES, onNotes)];
