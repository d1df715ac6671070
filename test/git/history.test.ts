import os from "node:os";
import { expect, test } from "vitest";
import { lastChanged } from "../../src/git/history.js";
import { findOwners } from "../../src/git/owners.js";
import { whenParted } from "../../src/git/parting.js";
import { makeRepository } from "../support/repository.js";

const skills = { "a/SKILL.md": "a", "a/run.sh": "prime\npaint\n", "b é/SKILL.md": "b", "b é/run.sh": "prime\npaint\n" };

test("each folder gets the date of its own last commit", async () => {
  const repo = makeRepository(skills);
  repo.commit("Edit", { "a/deep/file": "x" });
  repo.write({ "new/SKILL.md": "" });
  const folders = [...["a", "b é", "new", "."].map(repo.at), os.tmpdir()];
  expect(await Promise.all(folders.map(lastChanged))).toEqual([
    "2025-03-02",
    "2025-03-01",
    undefined,
    "2025-03-02",
    undefined,
  ]);
  expect(await lastChanged(repo.at("b é"))).toBe("2025-03-01");
});

test("a shallow clone gives no date that it cannot know", async () => {
  const repo = makeRepository(skills);
  repo.commit("Edit", { "a/file": "x" });
  repo.git("clone", "--depth=1", `file://${repo.root}`, "shallow");
  expect(await lastChanged(repo.at("shallow/b é"))).toBeUndefined();
});

test("siblings part at the commit that brought their difference, not at an earlier edit", async () => {
  const repo = makeRepository(skills);
  repo.commit("Fix a typo", { "b é/SKILL.md": "bb" });
  repo.commit("Varnish too", { "a/run.sh": "prime\npaint\nvarnish\n" });
  const folders: [string, string] = [repo.at("a"), repo.at("b é")];
  expect(await whenParted(folders, [["varnish"], []])).toMatchObject({
    side: 0,
    subject: "Varnish too",
    date: "2025-03-03",
    basis: "difference",
  });
  expect(await whenParted(folders, [[], []])).toMatchObject({
    side: 1,
    subject: "Fix a typo",
    basis: "first-separate-change",
  });
});

test("siblings part where one lost a step", async () => {
  const repo = makeRepository(skills);
  repo.commit("Skip priming", { "b é/run.sh": "paint\n" });
  expect(await whenParted([repo.at("a"), repo.at("b é")], [["prime"], []])).toMatchObject({
    side: 1,
    subject: "Skip priming",
  });
});

test.each([
  ["* @all\n/a/ @team @other # note\n", ["@team", "@other"]],
  ["\uFEFF/a @team\r\n/b @other\r\n", ["@team"]],
  ["a/ @team\n*.md docs@example.com\n", ["docs@example.com"]],
  ["* @all\n[Data] @section\n", ["@all"]],
  ["* @all\n/* @top\n/A/ @upper\n", ["@all"]],
])("the last matching rule of CODEOWNERS decides: %j", async (text, owners) => {
  const repo = makeRepository({ ...skills, ".github/CODEOWNERS": text });
  expect(await findOwners(repo.at("a"))).toEqual({ owners, source: "CODEOWNERS" });
});

test("with a commit, a later CODEOWNERS does not count, and the commonest author owns", async () => {
  const repo = makeRepository(skills);
  repo.commit("One", { "a/1": "" }, "second");
  const base = repo.commit("Two", { "a/2": "" }, "second");
  repo.commit("Claim it", { CODEOWNERS: "* @claimant" });
  const owners = ["second <second@example.com>", "first <first@example.com>"];
  expect(await findOwners(repo.at("a"), base)).toEqual({ owners, source: "git" });
});
