import { expect, test } from "vitest";
import { bash, python, type Sketch, sweepOf, verdictsOf } from "../support/sweeps.js";

async function behaviorOf(sketch: Sketch) {
  return (await sweepOf({ only: sketch })).skills[0].behavior;
}

test.each<[string, Sketch, string]>([
  ["a missing package", python("<name>", "import absentpackage\nprint(sys.argv[1])"), "missing-package"],
  ["a crash", python("<name>", "print(len(sys.argv[1]) / 0)"), "crashed"],
  ["a usage text", python("<name>", "print('Usage: main.py NAME, not', sys.argv[1:])"), "refused"],
  [
    "an error with exit 0",
    python("<name>", "print(json.dumps({'ok': False, 'error': 'no ' + sys.argv[1]}))"),
    "refused",
  ],
  ["a bare ok", bash("<name>", 'echo "ok $1"'), "no-evidence"],
  ["an echo", bash("<notes.txt>", 'cat "$1"'), "no-evidence"],
  ["an empty result", bash("<notes.txt>", 'test -f "$1"; echo "[]"'), "no-evidence"],
  ["the time alone", bash("<name>", 'test -n "$1"; date'), "no-evidence"],
  ["a login", bash("<name>", 'cloudctl login "$1"; cloudctl --version'), "no-evidence"],
  ["prose", [""], "nothing-to-run"],
])("%s is no evidence, and no twin of its copy", async (_, sketch, cause) => {
  const report = await sweepOf({ a: sketch, b: sketch });
  expect(report.skills[0].behavior).toMatchObject({ status: "unobserved", cause });
  expect(verdictsOf(report)).toEqual([]);
});

test.each([
  ["repeated", "observed"],
  ["errors", "unobserved"],
])("exit 1 with a JSON list under %s leaves a skill %s", async (key, status) => {
  const code = `words = open(sys.argv[1]).read().split()
print(json.dumps({"${key}": sorted({w[::-1] for w in words if words.count(w) > 1})}))
sys.exit(1)`;
  expect(await behaviorOf(python("<notes.txt>", code))).toMatchObject({ status });
});

test("a settings file that a refusal asks for is made up", async () => {
  const code = `import os, subprocess
user = json.load(open(os.path.expanduser("~/.config/chat/credentials.json")))["user"]
subprocess.run(["chatctl", "post", user, sys.argv[1]])`;
  expect(await behaviorOf(python("<channel>", code))).toMatchObject({
    status: "observed",
    example: { standIns: ["chatctl"] },
  });
});

test("a slot that refuses every probe gets values in the shape of its example", async () => {
  const code = `import re\nif not re.fullmatch(r"AB-\\d{4}", sys.argv[1]): sys.exit("no")\nprint(int(sys.argv[1][3:]) % 97)`;
  expect(await behaviorOf(python("AB-1234", code))).toMatchObject({ status: "observed" });
});

test("a cleaner that echoes plain input is observed on an edge", async () => {
  expect(await behaviorOf(bash("<notes.txt>", `grep -v '^$' "$1"`))).toMatchObject({ status: "observed" });
});

test("a reader is observed after its writer", async () => {
  const code = `case "$1" in\n add) echo "pinned note: $2" >> board.txt;;\n show) rev board.txt;;\n *) exit 2;;\nesac\n`;
  const behavior = await behaviorOf(['bash main.sh add "<text>"\n\nbash main.sh show', { "main.sh": code }]);
  expect(behavior).toMatchObject({ entries: { observed: 2, total: 2 } });
});

test("tools that need unusual input are observed", async () => {
  const { skills } = await sweepOf({
    stutter: python("<notes.txt>", "import re\nprint(re.findall(r'\\b([a-z]+) \\1\\b', open(sys.argv[1]).read()))"),
    stack: bash("<first.csv> <second.csv>", '[[ $(head -1 "$1") == "$(head -1 "$2")" ]]\ncat "$1"; tail -n +2 "$2"'),
    rename: [`sed -E 's/\\b(Lorry|Van)\\b/Truck/' "$NOTES_FILE"`],
    sign: bash("<notes.txt>", `sed 's/±/+-/g' "$1"`),
  });
  expect(skills.map(({ behavior }) => behavior.status)).toEqual(Array(4).fill("observed"));
});
