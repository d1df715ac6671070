import fs from "node:fs";
import { expect, test } from "vitest";
import { digestFolder } from "../../src/store/folder-digest.js";
import { layOut } from "../support/file-tree.js";

const files = { "SKILL.md": "one", "lib/é.py": "two", ".env": "" };

test("the folder's name, times and .git do not count", () => {
  const other = layOut({ ...files, ".git/HEAD": "main" });
  fs.utimesSync(`${other}/SKILL.md`, 1, 1);
  expect(digestFolder(other)).toBe(digestFolder(layOut(files)));
});

test("any change to a path or a byte does", () => {
  const large = (last: string) => ({ ...files, large: "x".repeat(3_000_000) + last });
  const variants = [
    files,
    { ...files, ".env": "A=1" },
    { ...files, empty: "" },
    { a: "b" },
    { ab: "" },
    { "a/b": "" },
    large("a"),
    large("b"),
  ];
  expect(new Set(variants.map((variant) => digestFolder(layOut(variant)))).size).toBe(variants.length);
});

test("a link counts by its target's path, and is not followed", () => {
  const outside = layOut({ canary: "before" });
  const linkTo = (target: string) => {
    const folder = layOut(files);
    fs.symlinkSync(target, `${folder}/link`);
    return digestFolder(folder);
  };
  const before = linkTo(outside);
  fs.writeFileSync(`${outside}/canary`, "after");
  expect(linkTo(outside)).toBe(before);
  expect(linkTo("elsewhere")).not.toBe(before);
});

test("a name that is not UTF-8 is read", () => {
  const folder = layOut();
  const file = Buffer.concat([Buffer.from(`${folder}/`), Buffer.from([0xff])]);
  fs.writeFileSync(file, "one");
  const before = digestFolder(folder);
  fs.writeFileSync(file, "two");
  expect(digestFolder(folder)).not.toBe(before);
});
