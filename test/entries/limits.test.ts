import { expect, test } from "vitest";
import { readSources } from "../../src/entries/sources.js";
import { shapeOf } from "../../src/replies/shape.js";
import { layOut } from "../support/file-tree.js";
import { fence, planFolder, planOf, usageOf } from "../support/plans.js";

const nest = (open: string, inner: string, close: string, levels: number) =>
  open.repeat(levels) + inner + close.repeat(levels);
const lines = (count: number, line: (at: number) => string) =>
  Array.from({ length: count }, (_, at) => line(at)).join("\n");

test.each([
  ["Python lists", "t.py", `json = ${nest("[", "", "]", 20_000)}`, "it nests too deeply"],
  ["a sum of many terms", "t.py", `json = ${"a + ".repeat(600)}a`, "it nests too deeply"],
  ["arrow functions", "t.js", `json = ${"a => ".repeat(20_000)}a`, "it nests too deeply"],
  ["increments of increments", "t.js", nest("json[", "0", "]++", 40), "it nests too deeply"],
  ["substitutions that never close", "t.sh", "$(a ".repeat(20_000), "it nests too deeply"],
  ["cases in cases", "t.sh", nest("case $(", "a", ") in a|b*|c*) ;; d) ;; esac", 40), "it nests too deeply"],
  ["broken JavaScript", "t.js", "const json = = 1", "it has a syntax error"],
  ["a bundle", "t.js", "a;".repeat(300_000), "it is larger than 512 KiB, or comes after 8 MiB of other code"],
])("%s: the script is called as documented, and the plan says why it was not read", (_, path, code, reason) => {
  const folder = layOut({ "SKILL.md": fence(`./${path} <url>`), [path]: code });
  const plan = planFolder(folder);
  expect(plan.entries.map(usageOf)).toEqual([`${path} <url:value/url>`]);
  expect(plan.unread).toEqual([{ path, reason }]);
  expect(shapeOf(readSources(folder)).json).toBeUndefined();
});

test("code just inside the limit of nesting is read", () => {
  const plan = planOf(fence("python3 t.py <x>"), {
    "t.py": `import sys\nprint(${"1 + ".repeat(450)}float(sys.argv[1]))`,
  });
  expect(plan.unread).toBeUndefined();
  expect(plan.entries.map(usageOf)).toEqual(["t.py <x:value/number>"]);
});

test("thousands of options, in the code or in the instructions, give an entry of the usual size", () => {
  const code = `import argparse\np = argparse.ArgumentParser()\n${lines(1500, (at) => `p.add_argument("--a${at}")`)}\np.parse_args()`;
  const calls = lines(1500, (at) => `bash t.sh --b${at} 1`);
  const { entries } = planOf(fence(`python3 t.py\n${calls}`), {
    "t.py": code,
    "t.sh": `cat ${"<a> ".repeat(15_000)}b`,
  });
  expect(entries.map(({ slots }) => slots.length)).toEqual([24, 24]);
});

test("a key that is read again and again is in the made-up file once", () => {
  const reads = lines(200, () => 'print(saved["a"]["b"]["c"]["d"]["token"])');
  const code = `import json, os\nsaved = json.load(open(os.path.expanduser("~/.rota/config.json")))\n${reads}`;
  const text = planOf(fence("python3 t.py"), { "t.py": code }).homeFiles?.["~/.rota/config.json"];
  expect(JSON.parse(text ?? "")).toEqual({ a: { b: { c: { d: { token: expect.stringMatching(/^fake/) } } } } });
});
