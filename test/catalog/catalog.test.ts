import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { readCatalog } from "../../src/catalog/catalog.js";
import { LIMITS } from "../../src/catalog/limits.js";
import { readSkill } from "../../src/catalog/read-skill.js";
import type { CatalogSource } from "../../src/catalog/source.js";
import { layOut } from "../support/file-tree.js";
import { described, skillFile } from "../support/skill-files.js";

const MIST = "Mist the ferns.";
const mistAt = (...folders: string[]) => described(Object.fromEntries(folders.map((folder) => [folder, MIST])));

async function read(cwd: string, source: Partial<CatalogSource> = {}) {
  const { skills, leftOut } = await readCatalog({ cwd, paths: ["."], ...source });
  return { ids: skills.map(({ id }) => id), leftOut: leftOut.map(({ id, cause }) => `${cause} ${id}`), skills };
}

function link(root: string, links: Record<string, string>): string {
  for (const [name, target] of Object.entries(links)) {
    fs.mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
    fs.symlinkSync(target, path.join(root, name));
  }
  return root;
}

describe("finding skills", () => {
  test("reads nested and dot folders, and no dependencies", async () => {
    const root = layOut(mistAt(".claude/skills/a", "b", "b/parts/c", "node_modules/x/d", ".git/e"));
    expect(await read(root)).toMatchObject({ ids: [".claude/skills/a", "b", "b/parts/c"], leftOut: [] });
  });

  test("counts a linked folder or file once, by its own path", async () => {
    const links = { "a/alias": "../z/mist", "z/mist/up": "..", "z/mist/self": ".", "b/SKILL.md": "../z/mist/SKILL.md" };
    expect(await read(link(layOut(mistAt("z/mist")), links))).toMatchObject({ ids: ["z/mist"], leftOut: [] });
  });

  test("follows a link to a skill elsewhere, but none out of a skill or above the catalog", async () => {
    const links = { "in/linked": "../out/b", "in/a/escape": "../../out/c", "in/up": "..", "in/gone": "nowhere" };
    expect(await read(link(layOut(mistAt("in/a", "out/b", "out/c")), links), { paths: ["in"] })).toMatchObject({
      ids: ["in/a", "in/linked"],
      leftOut: ["unreadable in/a/escape", "unreadable in/gone", "unreadable in/up"],
    });
  });

  test("gives the same catalog for overlapping paths in any order", async () => {
    const root = layOut(mistAt("x/a", "x/b"));
    expect((await read(root, { paths: ["x/a/SKILL.md", "x", "./x/"] })).ids).toEqual(["x/a", "x/b"]);
  });

  test("names a folder too deep", async () => {
    const root = layOut({ ...mistAt("a", `${"d/".repeat(70)}b`) });
    expect((await read(root)).leftOut).toEqual([`unreadable ${"d/".repeat(64)}d`]);
  });

  test("lists a pipe, a dead link and a huge file as invalid, and goes on", async () => {
    const files = { ...mistAt("ok"), "pipe/": "", "huge/SKILL.md": skillFile("huge", MIST, "x".repeat(5 * 2 ** 20)) };
    const root = link(layOut(files), { "dead/SKILL.md": "nowhere" });
    execFileSync("mkfifo", [path.join(root, "pipe/SKILL.md")]);
    expect((await read(root)).skills.map(({ invalid }) => invalid?.cause)).toEqual([
      "its SKILL.md is a link to nothing",
      "its SKILL.md is larger than the limit of 4 MB",
      undefined,
      "its SKILL.md is not a regular file",
    ]);
  });

  test.each([
    ["skills", 2, "."],
    ["folders", 3, "."],
    ["skills", 2, "list.json"],
  ] as const)("takes as many %s as the limit, and refuses more", async (limit, amount, given) => {
    const root = layOut({ ...mistAt("a", "b"), "list.json": '[{"name": "a"}, {"name": "b"}]' });
    const usual = LIMITS[limit];
    onTestFinished(() => void Object.assign(LIMITS, { [limit]: usual }));
    LIMITS[limit] = amount;
    expect((await read(root, { paths: [given] })).ids).toEqual(["a", "b"]);
    LIMITS[limit] = amount - 1;
    await expect(read(root, { paths: [given] })).rejects.toThrow(`the limit of ${amount - 1} ${limit}`);
  });

  test("says where a linked skill's file really is", async () => {
    const root = link(layOut(mistAt("in/a", "out/b", "out/c")), {
      "in/b": "../out/b",
      "in/c/SKILL.md": "../../out/c/SKILL.md",
    });
    const { skills } = await read(root, { paths: ["in"] });
    expect(skills.map(({ realFile }) => realFile)).toEqual([undefined, "out/b/SKILL.md", "out/c/SKILL.md"]);
  });

  test("says what is wrong with a path", async () => {
    const root = layOut({ "notes.txt": "", "empty/": "" });
    await expect(read(root, { paths: ["gone"] })).rejects.toThrow("gone does not exist");
    await expect(read(root, { paths: ["notes.txt"] })).rejects.toThrow("notes.txt is a file");
    await expect(read(root, { paths: ["empty"] })).rejects.toThrow("No skills found in empty");
    expect(() => readSkill("empty", root)).toThrow("empty has no SKILL.md");
  });

  test("reads one skill with its plugin and its own scripts", () => {
    const files = {
      "kit/.claude-plugin/plugin.json": "{}",
      "kit/skills/a/bin/go.py": "",
      "kit/skills/a/sub/go.sh": "",
    };
    const root = layOut({ ...files, ...mistAt("kit/skills/a", "kit/skills/a/sub") });
    expect(readSkill("kit/skills/a", root)).toMatchObject({
      pluginRoot: path.join(root, "kit"),
      scripts: ["bin/go.py"],
    });
  });

  test("takes a skills.json for a path", async () => {
    const rows = [{ name: "a", description: MIST }, { name: "a", description: "Feed." }, { name: "b" }];
    const { ids, skills } = await read(layOut({ "skills.json": JSON.stringify(rows) }), { paths: ["skills.json"] });
    expect(ids).toEqual(["a", "a#2", "b"]);
    expect(skills[2]?.invalid?.cause).toBe("it has no description");
  });
});

describe("leaving folders out", () => {
  test.each(["drafts", "drafts/", "./all/drafts", "all/drafts/*", "**/drafts/**", "drafts/*", "b"])(
    "--exclude %s",
    async (glob) => {
      expect(await read(layOut(mistAt("all/a", "all/drafts/b")), { paths: ["all"], exclude: [glob] })).toMatchObject({
        ids: ["all/a"],
        leftOut: ["excluded all/drafts/b"],
      });
    },
  );

  test("merges equal copies for different hosts, and keeps one that has drifted", async () => {
    const files = mistAt("skills/a", ".claude/skills/a", ".cursor/skills/a", ".gemini/skills/a");
    expect(await read(layOut({ ...files, ".gemini/skills/a/run.sh": "echo" }))).toMatchObject({
      ids: [".gemini/skills/a", "skills/a"],
      leftOut: ["copy .claude/skills/a", "copy .cursor/skills/a"],
    });
  });

  test("keeps equal copies that one host would load", async () => {
    expect((await read(layOut(mistAt("x/a", "y/a")))).ids).toEqual(["x/a", "y/a"]);
  });

  test("keeps the live version of a cached plugin", async () => {
    const at = (plugin: string, version: string) => `plugins/cache/shop/${plugin}/${version}/skills/${plugin}`;
    const files = mistAt(at("a", "1.9.0"), at("a", "1.10.0"), at("a", "1.10.0-rc.1"), at("b", "0c1f"), at("b", "f9e2"));
    const root = layOut({ ...files, "plugins/cache/shop/b/f9e2/.orphaned_at": "" });
    expect((await read(root)).ids).toEqual([at("a", "1.10.0"), at("b", "0c1f")]);
  });

  test("a layout collapses versions, and sets aside what is nested in a skill", async () => {
    const root = layOut(mistAt("s/ann/a/2", "s/ann/a/10", "s/ann/a/10/tests/t", "s/bob/a/1", "loose"));
    const { skills, ...catalog } = await read(root, { layout: ["s/{publisher}/{name}/{version}"] });
    expect(catalog).toEqual({
      ids: ["loose", "s/ann/a/10", "s/bob/a/1"],
      leftOut: ["nested s/ann/a/10/tests/t", "old-version s/ann/a/2"],
    });
    expect(skills.map(({ publisher }) => publisher)).toEqual([undefined, "ann", "bob"]);
  });

  test("refuses a layout that is misspelt or fits nothing", async () => {
    const root = layOut(mistAt("a"));
    await expect(read(root, { layout: ["{owner}/{name}"] })).rejects.toThrow("may hold {publisher}");
    await expect(read(root, { layout: ["s/{name}"], isLayoutRequired: true })).rejects.toThrow("fits no skill");
  });
});
