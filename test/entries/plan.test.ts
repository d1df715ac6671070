import { symlinkSync } from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { bindCall } from "../../src/entries/bind.js";
import { planSkill } from "../../src/entries/plan.js";
import { readSources } from "../../src/entries/sources.js";
import { layOut } from "../support/file-tree.js";
import { fence, planFolder, planOf, usageOf } from "../support/plans.js";
import { skillFile } from "../support/skill-files.js";

const OPAQUE = { "scripts/go.py": "import engine\nengine.run()" };

test.each([
  [fence("python3 {baseDir}/scripts/go.py <report.csv> [--top N]"), "<report:path/csv> [--top:value/count]"],
  ["Run `uv run ${CLAUDE_SKILL_DIR}/go.py --url https://a.test/b`.", "<--url:value/url>"],
  [
    fence("$ python <skill-dir>/scripts/go.py \\\n  --since 2024-01-02 # from then on\n3 found", "console"),
    "<--since:value/date>",
  ],
  ["| Task | Command |\n|---|---|\n| Go | `~/.claude/skills/x/scripts/go.py path/to/project/` |", "<arg:path/folder>"],
  [fence("cat build.log | python3 scripts/go.py"), "<stdin:value/log>"],
  [fence('GO="python3 scripts/go.py"\n$GO --sort new|old "two words"'), "<arg:value/text> <--sort:new|old>"],
  [fence("REGION=west python3 scripts/go.py"), "<$REGION:value/identifier>"],
  [fence('exec({ command: "python3 scripts/go.py \\"a@b.test\\"" })', "js"), "<arg:value/email>"],
  [fence("python3 scripts/go.py --route /about/team"), "<--route:value/url-path>"],
  [fence("python3 scripts/go.py <file>... --api-key YOUR_KEY"), "<file:path...>"],
])("reads the usage in %j", (body, slots) => {
  expect(planOf(body, OPAQUE).entries.map(usageOf)).toEqual([`scripts/go.py ${slots}`]);
});

test("the instructions and the parser make one entry, and a documented default stays optional", () => {
  const code = `import argparse
p = argparse.ArgumentParser()
p.add_argument("--queue", "-q", required=True)
p.add_argument("--wait", type=int, default=30)
p.add_argument("--dry", action="store_true")
print(p.parse_args())`;
  const { entries } = planOf(fence("python3 go.py -q mail --wait 30"), { "go.py": code });
  expect(entries.map(usageOf)).toEqual(["go.py <--queue:value/identifier> [--wait:value/count] [--dry]"]);
  expect(entries[0]).toMatchObject({ documented: true, examples: [{ queue: "mail", wait: "30" }] });
});

test("a word that names its own place is no example, and the gaps in a link are filled", () => {
  const { entries } = planOf(fence('python3 scripts/go.py "question" "https://tube.test/watch?v=VIDEO_ID"'), OPAQUE);
  expect(entries[0]?.slots).toMatchObject([
    { name: "question", kinds: ["text"], examples: [] },
    { kinds: ["url"], examples: [expect.stringMatching(/^https:\/\/tube\.test\/watch\?v=[A-Za-z\d]{11}$/)] },
  ]);
});

test("a JSON request is split into the fields that the code reads, and other JSON stays data", () => {
  const body = fence(`node go.js '{"city": "Oslo", "nights": 3}'`);
  const [request] = planOf(body, {
    "go.js": "const r = JSON.parse(process.argv[2]);\nconsole.log(r.city, r.nights);",
  }).entries;
  expect(bindCall(request as never, { city: 'A "b"', nights: "2" }).argv.at(-1)).toBe(
    '{"city":"A \\"b\\"","nights":2}',
  );
  const data = planOf(body, { "go.js": "console.log(Object.keys(JSON.parse(process.argv[2])));" });
  expect(data.entries.map(usageOf)).toEqual(["go.js <arg:value/json>"]);
});

const FILES = {
  "a.py": 'import sys, lib\nprint(lib.f(sys.argv[1]), """x\n\ny""")\n',
  "lib.py": "def f(x): return x\n",
  "b.sh": 'echo "$1"\n',
  "c.js": "console.log(process.argv[2]);\n",
  "words.json": "[]",
};
const BODY = fence("python3 a.py <x>\nbash b.sh <y>\nnode c.js <z>");

test("a copy under another name, with comments added and other line endings, has the same plan", () => {
  const commented = Object.entries(FILES).map(([file, text]) => [
    file,
    file.endsWith("json")
      ? text
      : `${text}\n${file.endsWith("js") ? "//" : "#"} Usage: copied.\n`.replaceAll("\n", "\r\n"),
  ]);
  const copy = layOut({
    ...Object.fromEntries(commented),
    "SKILL.md": `\ufeff${skillFile("other", "Runs a.py.", BODY)}`,
    "README.md": "Hi",
  });
  expect(planFolder(copy)).toEqual(planOf(BODY, FILES));
});

test("a change to a module, a string or a data file changes the hashes that cover it", () => {
  const hashes = (changed: Record<string, string>) => {
    const { codeHash, entries } = planOf(BODY, { ...FILES, ...changed });
    return [codeHash, ...entries.map((entry) => entry.codeHash)];
  };
  const before = hashes({});
  const moved = (changed: Record<string, string>) => hashes(changed).map((hash, at) => hash !== before[at]);
  expect(moved({ "lib.py": "def f(x): return 1\n" })).toEqual([true, true, false, false]);
  expect(moved({ "a.py": FILES["a.py"].replace("x\n\ny", "x\ny") })).toEqual([true, true, false, false]);
  expect(moved({ "words.json": "[1]" })).toEqual([true, false, false, false]);
});

test("scripts too large to read are still told apart", () => {
  const hashOf = (letter: string) =>
    planOf(fence("node big.js <url>"), { "big.js": letter.repeat(600_000) }).entries[0]?.codeHash;
  expect(hashOf("a")).not.toBe(hashOf("b"));
});

test("scripts that differ only in bytes that are not UTF-8 have different hashes", () => {
  const hashOf = (letter: string) =>
    planFolder(layOut({ "SKILL.md": "", "t.py": Buffer.from(`print("${letter}")`, "latin1") })).codeHash;
  expect(hashOf("é")).not.toBe(hashOf("è"));
});

test("an override replaces the entries, and sets kinds and variables", () => {
  const usage = ["python3 scripts/go.py tally <thing>", "ledgerctl show <account>"];
  const plan = planOf(fence("python3 scripts/go.py --other 1"), OPAQUE, {
    usage,
    slots: { thing: "csv" },
    env: { MODE: "dry" },
  });
  expect(plan.entries.map(usageOf)).toEqual([
    "scripts/go.py tally <thing:either/csv>",
    "runbook 1 <account:value/identifier>",
  ]);
  expect(plan.entries.map((entry) => entry.source)).toEqual(["override", "override"]);
  expect(plan.env).toEqual({ MODE: "dry" });
  expect(planOf(fence("python3 scripts/go.py 1"), OPAQUE, { usage: [] }).entries).toEqual([]);
});

test("sources include scripts known by their shebang, and nothing that a link leads out to", () => {
  const outside = layOut({ "secret.py": "print(1)" });
  const folder = layOut({
    "SKILL.md": "",
    "bin/tool": "#!/usr/bin/env python3\n",
    NOTES: "text",
    "big.js": "x".repeat(600_000),
  });
  symlinkSync(path.join(outside, "secret.py"), path.join(folder, "link.py"));
  symlinkSync(outside, path.join(folder, "linked"));
  expect(readSources(folder).map(({ path, language, text }) => [path, language, text.length])).toEqual([
    ["SKILL.md", "markdown", 0],
    ["big.js", "javascript", 0],
    ["bin/tool", "python", 23],
  ]);
});

const SCRAPS = [
  ..."python3 t.py t.sh t.js <x> [ ] ( ) { } {{x}} $1 $@ \" ' ` \\ | && ; << EOF # ... --a -b = == : , . 1 é __proto__ constructor".split(
    " ",
  ),
  ..."sys.argv process.argv args .slice(2) [0] if else case in esac do done while for def function => import from shift lambda class".split(
    " ",
  ),
  ...[
    "\n",
    "\n    ",
    "\n```bash\n",
    "\n```\n",
    "\n# ",
    "Usage:",
    "argparse.ArgumentParser()",
    ".add_argument",
    ".push(",
  ],
];

test("no mix of scraps makes planning or binding throw, or gives two slots one name", () => {
  const text = fc.array(fc.constantFrom(...SCRAPS), { maxLength: 40, size: "max" }).map((scraps) => scraps.join(" "));
  const property = fc.property(text, text, (body, code) => {
    const sources = [
      { path: "SKILL.md", language: "markdown", text: fence(body) },
      { path: "t.py", language: "python", text: `import sys\n${code}` },
      { path: "t.sh", language: "shell", text: code },
      { path: "t.js", language: "javascript", text: code },
    ] as const;
    const { entries } = planSkill({ id: "x", name: "x", description: "", frontMatter: {} }, { sources: [...sources] });
    expect(new Set(entries.map((entry) => entry.id)).size).toBe(entries.length);
    for (const entry of entries) {
      expect(new Set(entry.slots.map((slot) => slot.name)).size).toBe(entry.slots.length);
      bindCall(entry, Object.fromEntries(entry.slots.map((slot) => [slot.name, "v"])));
    }
  });
  fc.assert(property, { seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? 300) });
});
