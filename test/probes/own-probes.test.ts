import fs from "node:fs";
import { expect, test } from "vitest";
import { loadProbes } from "../../src/probes/load.js";
import { layOut } from "../support/file-tree.js";

const own = (probes: object[], files = {}) =>
  layOut({ "probes.json": JSON.stringify({ version: 1, probes }), ...files });

test("a user's probes come right after the first eight", () => {
  const folder = own(
    [
      { id: "ticket", kind: "identifier", text: "OPS-1234" },
      { id: "export", kind: "csv", path: "export.tsv", edge: true, selectors: ["team"] },
      { id: "service", kind: "folder", path: "service" },
    ],
    { "export.tsv": "\uFEFFteam\n", "service/.config/a": "1" },
  );
  const probes = loadProbes([folder]);
  expect(probes.of("identifier")[8]).toMatchObject({ id: "identifier/own-ticket", content: { text: "OPS-1234" } });
  expect(probes.of("csv")[8]).toMatchObject({
    edge: true,
    extension: ".tsv",
    selectors: ["team"],
    content: { text: "team\n" },
  });
  expect(probes.of("folder")[8]?.content).toEqual({ type: "tree", files: { ".config/a": Buffer.from("1") } });
});

test("the version follows what the probes hold, not where they lie", () => {
  const versionOf = (text: string) => loadProbes([own([{ id: "a", kind: "text", path: "a" }], { a: text })]).version;
  expect(versionOf("one")).toBe(versionOf("one"));
  expect(new Set([versionOf("one"), versionOf("two"), loadProbes().version]).size).toBe(3);
});

test.each([
  [[{ id: "a", kind: "table", text: "" }], /"probes\[0\].kind" is "table"; give one of text/],
  [[{ id: "a", kind: "csv" }], /"a" needs either "text" or "path"/],
  [[{ id: "a", kind: "pdf", text: "x" }], /needs a "path"/],
  [[{ id: "a", kind: "csv", path: "gone.csv" }], /gone.csv, which is no file/],
  [[{ id: "a", kind: "text", path: "latin" }], /not UTF-8/],
  [[1, 2].map(() => ({ id: "a", kind: "text", text: "x" })), /listed twice/],
])("%j is refused with its cause", (probes, message) => {
  expect(() => loadProbes([own(probes, { latin: Buffer.from([0xe9]) })])).toThrow(message);
});

test("a link does not make a probe of a file elsewhere", () => {
  const folder = own([{ id: "a", kind: "text", path: "link" }]);
  fs.symlinkSync(`${layOut({ canary: "private" })}/canary`, `${folder}/link`);
  expect(() => loadProbes([folder])).toThrow(/leads out of/);
});
