import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { SkilltwinError } from "../../src/base/errors.js";
import { readCases } from "../../src/config/cases.js";
import { CONFIG_FILE, DEFAULT_CONFIG, loadConfig } from "../../src/config/config.js";
import { layOut } from "../support/file-tree.js";
import { checkFiles, described, verdicts } from "../support/skill-files.js";

const load = (content: string | Uint8Array) => loadConfig(layOut({ [CONFIG_FILE]: content }), undefined, ["."]);
const CLEAN = '{\n  "version": 1,\n  "thresholds": { "copied": 0.9 }\n}\n';

test.each([CLEAN, `\ufeff${CLEAN}`, CLEAN.replaceAll("\n", "\r\n"), `\n\t${CLEAN}\n\n`])("reads %j", async (text) => {
  expect((await load(text)).thresholds).toEqual({ ...DEFAULT_CONFIG.thresholds, copied: 0.9 });
});

test.each([
  ["", "it is empty"],
  ['{\n"version": 1,\n}', "line 3 has a comma before its }"],
  ['{"exclude": [\n"a",\n]}', "line 3 has a comma before its ]"],
  ['{ // mine\n"version": 1 }', "line 1 has a comment"],
  ["{\n“version”: 1 }", "line 2 has the quote “"],
  ['{\n\u00a0"version": 1 }', "line 2 has a mistake at U+00A0"],
  ['{\r\n"version": 1\r\n"host": "codex" }', 'line 3 has a mistake at " (comma expected)'],
  ["{\n<<<<<<< HEAD\n}", "line 2 has a mistake at <"],
  ['{\n"version": 1', "line 2 ends too soon"],
  ["[".repeat(100_000), "deeper than 100 levels"],
  [Buffer.from(`\ufeff${CLEAN}`, "utf16le"), "not UTF-8"],
  [`${"[".repeat(500)}${"]".repeat(500)}`, "deeper than 100 levels"],
  ["{}", '"version" is missing; add it, such as 1.'],
  ['{"version": 2}', '"version" is 2; give 1.'],
  ['{"version": 1, "excludes": []}', '"excludes" is unknown; the options there are version, exclude,'],
  ['{"version": 1, "exclude": "drafts"}', '"exclude" is "drafts"; give a list, such as ["drafts/*"].'],
  ['{"version": 1, "thresholds": {"semantic": "85%"}}', '"thresholds.semantic" is "85%"; give a number, such as 0.8.'],
  ['{"version": 1, "thresholds": {"semantic": 85}}', "it must be <= 1"],
  ['{"version": 1, "host": "claude"}', "give one of spec, claude-code"],
  ['{"version": 1, "behavior": {"probes": ["gone"]}}', '"behavior.probes" names gone, which does not exist'],
])("refuses case %#", async (text, message) => {
  await expect(load(text)).rejects.toThrow(message);
});

test("brackets and quotes inside a string are no nesting", async () => {
  const glob = `\\"${"[".repeat(200)}\\`;
  expect((await load(JSON.stringify({ version: 1, exclude: [glob, glob] }))).exclude).toEqual([glob, glob]);
});

test("a folder, or a file past the limit, is refused unread", () => {
  const file = path.join(layOut({ "big.json": "" }), "big.json");
  fs.truncateSync(file, 64 * 2 ** 20 + 1);
  expect(() => readCases(file, "big.json")).toThrow("big.json is larger than the limit of 64 MB.");
  expect(() => readCases(path.dirname(file), "here")).toThrow("Cannot read here: it is a folder.");
});

test.each([
  [{ positive: [], Negatives: [] }, '"Negatives" is unknown; write "negative"'],
  [{ positive: [{ prompt: "crop", topK: 1 }] }, '"topK" is unknown; write "top_k"'],
])("a misspelt key of a case is refused: %j", async (fields, message) => {
  const files = { ...described({ a: "Crop." }), "cases.json": JSON.stringify([{ skill: "a", note: "", ...fields }]) };
  await expect(checkFiles(files)).rejects.toThrow(message);
});

test.each(["cafe\u0301", "ＣＡＦÉ", " all\\café\\ "])("a case finds its skill as %j", async (skill) => {
  const cases = JSON.stringify([{ skill, positive: [{ prompt: "crop" }] }]);
  const report = await checkFiles({ ...described({ "all/café": "Crop." }), "cases.json": cases });
  expect(report.routing?.rankedFirst).toBe(1);
});

test("an override that fits no skill is pointed out", async () => {
  const config = JSON.stringify({ version: 1, behavior: { overrides: { crop: {}, "all/crop": {}, corp: {} } } });
  const { notes } = await checkFiles({ ...described({ "all/crop": "Crop." }), [CONFIG_FILE]: config });
  expect(notes).toEqual(['The config overrides "corp", but no skill here has that name or id.']);
});

test("the catalog's file sets excludes and thresholds", async () => {
  const skills = described({
    "all/aa": "Crop large photos.",
    "all/bb": "Crop large scans.",
    "all/drafts/aa": "Crop large photos.",
  });
  const config = JSON.stringify({ version: 1, exclude: ["drafts/*"], thresholds: { highOverlap: 0.4 } });
  const report = await checkFiles({ ...skills, [`all/${CONFIG_FILE}`]: config }, { paths: ["all"] });
  expect(verdicts(report)).toEqual(["HIGH_OVERLAP all/aa all/bb"]);
});

test("a file that came with a catalog cannot show its skills a folder outside, unless it is named", async () => {
  for (const target of ["../private", "link"]) {
    const config = JSON.stringify({ version: 1, behavior: { helperFolders: { "/opt/x": target } } });
    const root = layOut({ [`catalog/${CONFIG_FILE}`]: config, "private/": "" });
    fs.symlinkSync("../private", path.join(root, "catalog/link"));
    await expect(loadConfig(root, undefined, ["catalog"])).rejects.toThrow("outside its own folder");
    const trusted = await loadConfig(root, `catalog/${CONFIG_FILE}`, []);
    expect(trusted.behavior.helperFolders).toEqual({ "/opt/x": path.join(root, "catalog", target) });
  }
});

test("any JSON is read, or refused with a message that names the file", async () => {
  const root = layOut();
  const file = path.join(root, "data.json");
  const keys = fc.constantFrom(
    "exclude",
    "layout",
    "host",
    "thresholds",
    "behavior",
    "overrides",
    "replies",
    "skill",
    "positive",
    "prompt",
    "__proto__",
  );
  const shaped = fc.dictionary(keys, fc.oneof(fc.jsonValue(), fc.dictionary(keys, fc.jsonValue())), { maxKeys: 2 });
  const property = fc.asyncProperty(
    fc.oneof(
      fc.jsonValue(),
      fc.array(shaped),
      shaped.map((data) => ({ ...data, version: 1 })),
    ),
    async (data) => {
      fs.writeFileSync(file, JSON.stringify(data));
      for (const read of [() => loadConfig(root, "data.json", []), async () => readCases(file, "data.json")]) {
        await read().catch((error) => {
          expect(error).toBeInstanceOf(SkilltwinError);
          expect(error.message).toMatch(/^data\.json: \S/);
        });
      }
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 300 });
});
