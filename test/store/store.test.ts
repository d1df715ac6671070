import fs from "node:fs";
import { execa } from "execa";
import { globSync } from "tinyglobby";
import { expect, test } from "vitest";
import { SkilltwinError } from "../../src/base/errors.js";
import { hashData } from "../../src/base/hash.js";
import { packagePath } from "../../src/base/package-path.js";
import { openStore } from "../../src/store/store.js";
import { layOut } from "../support/file-tree.js";

const [key, otherKey] = [hashData(1), hashData(2)];
const fileOf = (folder: string, wanted: string) =>
  globSync(`**/${wanted}.run`, { cwd: folder, absolute: true })[0] as string;

test("a value is found again by its kind and key alone", () => {
  const folder = layOut();
  openStore(folder).put("run", key, { text: "é\n", list: [null, 0] });
  const store = openStore(folder);
  expect(store.get("run", key)).toEqual({ text: "é\n", list: [null, 0] });
  expect([store.get("plan", key), store.get("run", otherKey)]).toEqual([undefined, undefined]);
});

test.each([
  ["cut short", (record: string) => record.slice(0, -1)],
  ["changed", (record: string) => record.replace(/5$/, "6")],
  ["emptied", () => ""],
])("a record that was %s reads as absent, and can be written again", (_, damage) => {
  const folder = layOut();
  const store = openStore(folder);
  store.put("run", key, 12345);
  fs.writeFileSync(fileOf(folder, key), damage(fs.readFileSync(fileOf(folder, key), "utf8")));
  expect(store.get("run", key)).toBeUndefined();
  store.put("run", key, 7);
  expect(store.get("run", key)).toBe(7);
});

test("two stores merge by copying", () => {
  const [first, second] = [layOut(), layOut()];
  openStore(first).put("run", key, "one");
  openStore(second).put("run", otherKey, "two");
  fs.cpSync(second, first, { recursive: true });
  expect([key, otherKey].map((each) => openStore(first).get("run", each))).toEqual(["one", "two"]);
});

test("trimming drops what was used longest ago", () => {
  const folder = layOut();
  const store = openStore(folder, 8 * 4096);
  const keys = Array.from({ length: 10 }, (_, index) => hashData(index));
  for (const [index, each] of keys.entries()) {
    store.put("run", each, index);
    fs.utimesSync(fileOf(folder, each), index + 1, index + 1);
  }
  store.get("run", hashData(0));
  store.trim();
  expect(keys.flatMap((each) => store.get("run", each) ?? [])).toEqual([0, 5, 6, 7, 8, 9]);
});

test("a store that cannot be written names its folder and the way out", () => {
  const blocked = `${layOut({ file: "" })}/file`;
  const put = () => openStore(blocked).put("run", key, 1);
  expect(put).toThrow(SkilltwinError);
  expect(put).toThrow(/Cannot write to the store in .*file: .*--cache-dir/);
});

test("while several processes write one record and are killed, a reader only ever sees a whole one", async () => {
  const folder = layOut();
  const script = `
    const store = (await import(${JSON.stringify(packagePath("dist/store/store.js"))})).openStore(process.argv[1]);
    for (let round = 0; round < 5000; round++) {
      store.put("run", "${key}", process.argv[2].repeat(500_000));
      if (round === 0) console.log("writing");
    }`;
  const writers = ["a", "b"].map((letter) =>
    execa("node", ["--input-type=module", "-e", script, folder, letter], { reject: false }),
  );
  await Promise.all(writers.map((writer) => new Promise((resolve) => writer.stdout.once("data", resolve))));
  const read = () => openStore(folder).get<string>("run", key)?.length;
  const lengths = new Set(Array.from({ length: 100 }, read));
  for (const writer of writers) writer.kill("SIGKILL");
  await Promise.all(writers);
  expect([...lengths, read()]).toEqual([500_000, 500_000]);
});
