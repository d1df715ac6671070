import { expect, test } from "vitest";
import { readSources } from "../../src/entries/sources.js";
import { shapeOf } from "../../src/world/replies/shape.js";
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

const scripts = (count: number) =>
  Object.fromEntries(Array.from({ length: count }, (_, at) => [`s${100 + at}.sh`, `echo "${at} $1"`]));
const subcommands = (count: number) => `case "$1" in\n${lines(count, (at) => `job${at}) echo "${at} $2";;`)}\nesac`;
const sections = (count: number, last = "") =>
  lines(count, (at) => `## Option ${at}\n\n${fence(`brokerctl task${at} <queue>${at === count - 1 ? last : ""}`)}`);

test.each<[string, string, Record<string, string>]>([
  ["s140.sh is past the limit of 40 scripts", "", scripts(41)],
  ["t.sh job40 is past the limit of 40 subcommands", "", { "t.sh": subcommands(41) }],
  ["`brokerctl task40 {{queue}}` is past the limit of 40 entries", sections(41), {}],
  ["is past the limit of 4 runbooks beside scripts", `${fence("bash s100.sh <x>")}\n${sections(5)}`, scripts(1)],
  ["`brokerctl task200 {{queue}}` is past the limit of 200 groups", sections(201), {}],
  ["40 steps for a runbook", lines(41, (at) => `## Step ${at + 1}\n\n${fence(`brokerctl task${at} <queue>`)}`), {}],
  ["500 inline commands", lines(501, (at) => `1. Run \`brokerctl task${at} <queue>\``), {}],
  ["characters for a fence", fence(`brokerctl note ${"x".repeat(20_000)}`), {}],
  ["characters for a call", fence(`bash s100.sh ${"x".repeat(2000)}`), scripts(1)],
  ["characters for a call", fence(`bash s100.sh <<EOF\n${"a b\n".repeat(50)}EOF`), scripts(1)],
  ["s100.sh is past the limit of 500 documented calls", fence(lines(501, (at) => `bash s100.sh ${at}`)), scripts(1)],
  [
    "--a24 is past the limit of 24 slots",
    fence("python3 t.py"),
    {
      "t.py": `import argparse\np = argparse.ArgumentParser()\n${lines(25, (at) => `p.add_argument("--a${at}")`)}\np.parse_args()`,
    },
  ],
  [
    '"zone24" is past the limit of 24 choices',
    fence("bash t.sh <zone>"),
    { "t.sh": `case "$1" in ${lines(25, (at) => `zone${at}`).replaceAll("\n", "|")}) echo "$1";; esac` },
  ],
  ["t.js is past the limit of 512 KiB", "", { "t.js": "a;".repeat(300_000) }],
  ["t.py is past the limit of nesting", fence("python3 t.py <x>"), { "t.py": nest("[", "", "]", 900) }],
  ["16 levels of folders", "", { [`${"d/".repeat(16)}t.sh`]: "echo" }],
])("a cut is named: %s", (line, instructions, files) => {
  expect(planOf(instructions, files).cuts).toContainEqual(expect.stringContaining(line));
});

test("a skill at the limit has no cuts, and one far past it has one line", () => {
  expect(planOf("", scripts(40)).cuts).toEqual([]);
  expect(planOf("", scripts(60)).cuts).toEqual([
    "s140.sh, s141.sh, s142.sh and 17 more are past the limit of 40 scripts",
  ]);
});

test("a script is kept before a second subcommand of another", () => {
  const { entries, cuts } = planOf(fence("bash a.sh job0 <x>"), { "a.sh": subcommands(40), ...scripts(2) });
  expect(entries.slice(-3).map(({ id }) => id)).toEqual(["a.sh job37", "s100.sh", "s101.sh"]);
  expect(cuts).toEqual(["a.sh job38 and a.sh job39 are past the limit of 40 entries"]);
});

test.each<[string, (word: string) => [string, Record<string, string>?]]>([
  ["a late group", (word) => [sections(201, ` ${word}`)]],
  ["a long fence", (word) => [fence(`brokerctl note ${"x".repeat(20_000)} ${word}`)]],
  ["a large SKILL.md", (word) => [`${"text ".repeat(110_000)}\n${fence(`brokerctl ${word}`)}`]],
  ["a deep file", (word) => ["", { [`${"d/".repeat(16)}t.sh`]: `echo ${word}` }]],
])("the hash covers what was cut: %s", (_, skill) => {
  expect(planOf(...skill("keep")).codeHash).not.toBe(planOf(...skill("drop")).codeHash);
});
