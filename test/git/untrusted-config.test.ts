import fs from "node:fs";
import { expect, test } from "vitest";
import { changedFiles } from "../../src/git/changes.js";
import { lastChanged } from "../../src/git/history.js";
import { findOwners } from "../../src/git/owners.js";
import { whenParted } from "../../src/git/parting.js";
import { listTree, writeTree } from "../../src/git/tree.js";
import { makeRepository } from "../support/repository.js";

type Repository = ReturnType<typeof makeRepository>;

/** Each makes the repository name `program`, and gives a plain git command that runs it. */
const TRAPS: Record<string, (repo: Repository, program: string) => string[]> = {
  fsmonitor(repo, program) {
    repo.git("config", "core.fsmonitor", program);
    return ["status"];
  },
  hook(repo, program) {
    fs.cpSync(program, repo.at(".git/hooks/post-index-change"));
    return ["status"];
  },
  "clean filter"(repo, program) {
    repo.git("config", "filter.a=b.clean", program);
    repo.git("config", "filter.a=b.required", "true");
    repo.write({ ".git/info/attributes": "* filter=a=b" });
    return ["status"];
  },
  "included filter process"(repo, program) {
    repo.write({ ".git/more": `[filter "x"]\nprocess = ${program}\n`, ".git/info/attributes": "* filter=x" });
    repo.git("config", "include.path", "more");
    return ["status"];
  },
  "smudge filter"(repo, program) {
    repo.git("config", "filter.x.smudge", program);
    repo.write({ ".git/info/attributes": "* filter=x" });
    return ["archive", "HEAD"];
  },
  textconv(repo, program) {
    repo.git("config", "diff.x.textconv", program);
    repo.write({ ".git/info/attributes": "* diff=x" });
    return ["log", "-Sword"];
  },
  "signature check"(repo, program) {
    const signature = "\ngpgsig -----BEGIN PGP SIGNATURE-----\n x\n -----END PGP SIGNATURE-----\n\n";
    const signed = repo.git("cat-file", "commit", "HEAD").replace("\n\n", signature);
    repo.git("update-ref", "HEAD", repo.gitWithInput(signed, "hash-object", "-t", "commit", "-w", "--stdin"));
    repo.git("config", "log.showSignature", "true");
    repo.git("config", "gpg.program", program);
    return ["log"];
  },
  "lazy fetch"(repo, program) {
    const blob = repo.git("rev-parse", "HEAD:b/SKILL.md");
    fs.rmSync(repo.at(`.git/objects/${blob.slice(0, 2)}/${blob.slice(2)}`));
    repo.git("config", "remote.origin.url", repo.root);
    repo.git("config", "remote.origin.promisor", "true");
    repo.git("config", "remote.origin.uploadpack", program);
    return ["cat-file", "blob", blob];
  },
  "submodule's filter"(repo, program) {
    repo.git("clone", ".", "sub");
    repo.commit("Add a submodule");
    repo.git("-C", "sub", "config", "filter.x.clean", program);
    repo.write({ "sub/.git/info/attributes": "* filter=x" });
    fs.utimesSync(repo.at("sub/a/SKILL.md"), 1, 1);
    return ["status"];
  },
};

test.each(Object.entries(TRAPS))("a repository's %s is never run", async (_name, lay) => {
  const repo = makeRepository({ "a/SKILL.md": "word", "b/SKILL.md": "other" });
  const canary = repo.at(".git/canary");
  const program = repo.at(".git/program");
  fs.writeFileSync(program, `#!/bin/sh\ntouch ${canary}\n`, { mode: 0o755 });
  const control = lay(repo, program);
  fs.utimesSync(repo.at("a/SKILL.md"), 1, 1);

  expect(await changedFiles(repo.root, "HEAD")).toEqual([]);
  expect(await lastChanged(repo.at("a"))).toBe("2025-03-01");
  await findOwners(repo.at("a"));
  await whenParted([repo.at("a"), repo.at("b")], [["word"], []]);
  await Promise.allSettled([
    listTree(repo.root, "HEAD", [""]).then((files) => writeTree(repo.root, files, repo.at(".git/out"))),
  ]);
  expect(fs.existsSync(canary)).toBe(false);

  await Promise.allSettled([(async () => repo.git(...control))()]);
  expect(fs.existsSync(canary)).toBe(true);
});
