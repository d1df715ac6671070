import type { FileTree } from "../probe.js";
import type { Random } from "../random.js";
import { type Snapshot, writeIndex, writeObject, writeTree } from "./git-objects.js";

/** Commits end here, shortly before the sandbox's clocks, so that "this week" finds some. */
const LAST_COMMIT = Date.parse("2031-03-10T16:00:00Z") / 1000;
const HOUR = 3600;
const CONFIG = `[core]
\trepositoryformatversion = 0
\tbare = false
[user]
\tname = Sam Tester
\temail = sam.tester@example.com
[remote "origin"]
\turl = https://git.example.com/sample/project.git
\tfetch = +refs/heads/*:refs/remotes/origin/*
`;

interface Branch {
  tip?: string;
  files: Snapshot;
}

/** Plays a history of one step to a line, with ";" between its fields. probes/git.yaml lists the steps. */
export function buildRepository(history: string, random: Random): FileTree {
  const repository: FileTree = {
    ".git/config": Buffer.from(CONFIG),
    // `git init` makes these folders, so scripts write into them unasked.
    ".git/hooks/pre-commit.sample": Buffer.from("#!/bin/sh\n"),
    ".git/info/exclude": Buffer.from(""),
  };
  const steps = history.trim().split("\n");
  const branches = new Map<string, Branch>();
  const uncommitted: Snapshot = {};
  let head = "main";
  let current: Branch = { files: {} };

  for (const [index, step] of steps.entries()) {
    const [action, first = "", second = ""] = step.split(";");
    const time = LAST_COMMIT - (steps.length - index) * 11 * HOUR - random.int(0, 10 * HOUR);
    const commit = (merged?: string) => {
      const parents = [current.tip, merged].flatMap((parent) => (parent ? `parent ${parent}\n` : [])).join("");
      const people = `author ${first} ${time} +0000\ncommitter ${first} ${time} +0000\n`;
      const text = `tree ${writeTree(repository, current.files)}\n${parents}${people}\n${second.replaceAll("\\n", "\n")}\n`;
      current.tip = writeObject(repository, "commit", text);
    };
    const appended = () => `${current.files[first] ?? ""}${second.replaceAll("\\n", "\n")}\n`;

    if (action === "add") current.files[first] = appended();
    else if (action === "edit") uncommitted[first] = appended();
    else if (action === "remove") delete current.files[first];
    else if (action === "commit") commit();
    else if (action === "merge") {
      const other = branches.get(step.split(";")[3] ?? "");
      current.files = { ...other?.files, ...current.files };
      commit(other?.tip);
    } else if (action === "switch") {
      branches.set(head, current);
      head = first;
      current = branches.get(head) ?? { ...current, files: { ...current.files } };
    } else if (action === "tag") {
      const annotation = `object ${current.tip}\ntype commit\ntag ${first}\ntagger ${second} ${time} +0000\n\n${first}\n`;
      const target = second ? writeObject(repository, "tag", annotation) : current.tip;
      repository[`.git/refs/tags/${first}`] = Buffer.from(`${target}\n`);
    } else throw new Error(`No such step: ${step}`);
  }

  branches.set(head, current);
  for (const [name, { tip }] of branches) repository[`.git/refs/heads/${name}`] = Buffer.from(`${tip}\n`);
  // What a fetch would have left, since a runbook goes on to rebase on it or branch from it.
  repository[".git/refs/remotes/origin/main"] = Buffer.from(`${branches.get("main")?.tip ?? current.tip}\n`);
  repository[".git/HEAD"] = Buffer.from(`ref: refs/heads/${head}\n`);
  writeIndex(repository, current.files);
  for (const [file, text] of Object.entries({ ...current.files, ...uncommitted })) repository[file] = Buffer.from(text);
  return repository;
}
