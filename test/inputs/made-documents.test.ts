import { expect, test } from "vitest";
import { fieldsReadBy } from "../../src/analysis/replies/infer.js";
import { madeDocuments } from "../../src/inputs/made-documents.js";
import { js, py } from "../analysis/sources.js";

const madeFor = (source, extension, words = [], answer = undefined) =>
  madeDocuments(fieldsReadBy([source]), words, answer).findLast((made) => made.extension === extension)?.text;

test.each([
  py('for hive in json.load(open(path))["hives"]:\n    total += hive["frames"] * 2'),
  js("for (const hive of JSON.parse(fs.readFileSync(path)).hives) total += hive.frames * 2;"),
])("JSON has the lists and numbers that are read by $text", (source) => {
  const { hives } = JSON.parse(madeFor(source, ".json"));
  expect(hives.length).toBeGreaterThan(1);
  for (const hive of hives) expect(hive.frames).toBeTypeOf("number");
});

const TABLE_READER = py('for row in csv.DictReader(open(path)):\n    print(row["queen"], float(row["frames"]))');

test("a table has the columns that are read", () => {
  const [header, ...rows] = madeFor(TABLE_READER, ".tsv")
    .trim()
    .split("\n")
    .map((line) => line.split("\t"));
  expect(header.toSorted()).toEqual(["frames", "queen"]);
  expect(rows.map((row) => Number(row[header.indexOf("frames")]) > 0)).toEqual(Array(5).fill(true));
});

test("words stand in for columns that are not read by name", () => {
  expect(madeFor(py("rows = list(csv.reader(f))"), ".csv", ["frames", "a b", "combs"])).toMatch(/^frames,combs\n/);
});

test("code that reads no document gets none", () => {
  expect(madeDocuments(fieldsReadBy([py("print(2 * n)")]))).toEqual([]);
});
