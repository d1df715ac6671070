import { describe, expect, test } from "vitest";
import { planOf, usageOf } from "../support/plans.js";

const planCode = (file: string, code: string, more = {}) => planOf(`Use \`${file}\`.`, { [file]: code, ...more });

describe("a script that is described only in prose", () => {
  test.each<[string, string, string, string[]]>([
    [
      "argparse",
      "t.py",
      `import argparse, json
def main():
    p = argparse.ArgumentParser()
    p.add_argument("src")
    p.add_argument("-n", "--rows", type=int, default=5)
    p.add_argument("--style", choices=["wide", "tall"])
    p.add_argument("--all", action="store_true")
    a = p.parse_args()
    with open(a.src) as f:
        print(json.load(f))
if __name__ == "__main__":
    main()`,
      ["t.py <src:path/json> [--rows:value/count] [--style:wide|tall] [--all]"],
    ],
    [
      "argparse subcommands with handlers",
      "t.py",
      `import argparse, os
def scan(a): print(os.listdir(a.where))
p = argparse.ArgumentParser()
subs = p.add_subparsers(dest="cmd")
s = subs.add_parser("scan", aliases=["s"])
s.add_argument("where")
s.set_defaults(func=scan)
subs.add_parser("stats")
a = p.parse_args()
a.func(a)`,
      ["t.py scan <where:path/folder>", "t.py stats"],
    ],
    [
      "click",
      "t.py",
      `import click
@click.group()
def cli(): pass
@cli.command()
@click.argument("sheet")
@click.option("--mode", type=click.Choice(["a", "b"]), default="a")
@click.option("--loud", is_flag=True)
def show_rows(sheet, mode, loud):
    import openpyxl
    openpyxl.load_workbook(sheet)
cli()`,
      ["t.py show-rows <sheet:path/workbook> [--mode:a|b] [--loud]"],
    ],
    [
      "typer with one command",
      "t.py",
      `import typer
app = typer.Typer()
@app.command()
def main(city: str, days: int = typer.Option(3, "--days", "-d"), metric: bool = False): print(city)
app()`,
      ["t.py <city:value/identifier> [--days:value/count] [--metric]"],
    ],
    [
      "bare argv, with a default and a chain of subcommands",
      "t.py",
      `import sys, zipfile
cmd = sys.argv[1]
if cmd == "peek":
    print(zipfile.ZipFile(sys.argv[2]).namelist())
elif cmd == "roll":
    sides = int(sys.argv[2]) if len(sys.argv) > 2 else 6
    print(sides)`,
      ["t.py peek <arg:path/archive>", "t.py roll [sides:value/count]"],
    ],
    [
      "a table of subcommands",
      "t.py",
      `import sys
def half(x): print(float(x) / 2)
def size(x): print(len(open(x).read()))
TABLE = {"half": half, "size": size}
TABLE[sys.argv[1]](sys.argv[2])`,
      ["t.py half <arg:value/number>", "t.py size <arg:path>"],
    ],
    [
      "unpacked argv",
      "t.py",
      "import sys\nfrom datetime import date\nfirst, last = map(date.fromisoformat, sys.argv[1:])\nprint(last - first)",
      ["t.py <first:value/date> <last:value/date>"],
    ],
    ["stdin", "t.py", "import json, sys\nprint(json.load(sys.stdin))", ["t.py <stdin:value/json>"]],
    [
      "commander",
      "t.js",
      `const { program } = require("commander");
program.command("get <link>").option("-r, --retries <n>", "tries", "2").action((link, options) => fetch(link));
program.parse();`,
      ["t.js get <link:value/url> [--retries:value/count]"],
    ],
    [
      "yargs",
      "t.js",
      `const argv = require("yargs")(process.argv.slice(2)).option("ratio", { type: "number", demandOption: true }).argv;
console.log(argv.ratio);`,
      ["t.js <--ratio:value/count>"],
    ],
    [
      "parseArgs in TypeScript",
      "t.ts",
      `import { parseArgs } from "node:util";
import { readdirSync } from "node:fs";
const { values } = parseArgs({ options: { at: { type: "string" }, deep: { type: "boolean" } } });
console.log(readdirSync(values.at as string));`,
      ["t.ts <--at:path/folder> [--deep]"],
    ],
    [
      "a hand-written loop",
      "t.js",
      `const args = process.argv.slice(2);
let width = 80, target;
for (let i = 0; i < args.length; i++) {
  if (args[i] === "-w" || args[i] === "--width") width = parseInt(args[++i]);
  else if (args[i] === "--bare") console.log();
  else target = args[i];
}
console.log(new URL(target));`,
      ["t.js <target:value/url> [--width:value/count] [--bare]"],
    ],
    [
      "a helper that looks a flag up",
      "t.js",
      `function option(name) { const at = process.argv.indexOf(\`--\${name}\`); return at < 0 ? undefined : process.argv[at + 1]; }
const spec = option("spec");
if (!spec) process.exit(2);
console.log(JSON.parse(spec));`,
      ["t.js <--spec:value/json>"],
    ],
    [
      "options gathered under any name",
      "t.js",
      `const options = {};
const args = process.argv.slice(2);
for (let i = 0; i < args.length; i++) if (args[i].startsWith("--")) options[args[i].slice(2)] = args[++i];
console.log(require("fs").readFileSync(options.from));`,
      ["t.js <--from:path>"],
    ],
    [
      "a while and case loop",
      "t.sh",
      `lines=10
while [ $# -gt 0 ]; do
  case "$1" in
    -l|--lines) lines="$2"; shift 2 ;;
    --quiet) quiet=1; shift ;;
    *) report="$1"; shift ;;
  esac
done
jq . "$report" | head -n "$lines"`,
      ["t.sh <report:path/json> [--lines:value/count] [--quiet]"],
    ],
    [
      "getopts",
      "t.sh",
      'while getopts "r:h" o; do case $o in r) where=$OPTARG ;; h) exit 0 ;; esac; done\ngit -C "$where" log',
      ["t.sh <-r:path/git>"],
    ],
    [
      "shell subcommands that pass their arguments on",
      "t.sh",
      'weigh() { du -s "$1"; }\ncase "$1" in\n weigh) shift; weigh "$@" ;;\n greet) echo "hi ${2:-you}" ;;\nesac',
      ["t.sh weigh <arg:path/folder>", "t.sh greet [arg:value/identifier]"],
    ],
    [
      "a positional that only one subcommand uses",
      "t.js",
      'const [cmd, word] = process.argv.slice(2);\nswitch (cmd) { case "all": all(); break; case "find": find(word); }',
      ["t.js all", "t.js find <word:value/identifier>"],
    ],
    [
      "a flag that must stand in one place",
      "t.py",
      'import os, sys\n"""Usage: t.py <name> --into <dir>"""\nif sys.argv[2] != "--into": sys.exit(1)\nprint(sys.argv[1], os.listdir(sys.argv[3]))',
      ["t.py <name:value/identifier> <--into:path/folder>"],
    ],
    ["$*", "t.sh", 'words="$*"\necho "$words" | wc -w', ["t.sh <words:value/identifier...>"]],
    ["a filter", "t.sh", "tr a-z A-Z | sort", ["t.sh <stdin:value>"]],
    [
      "a variable as the input",
      "t.sh",
      ': "${QUEUE:?}"\nbrokerctl drain "$QUEUE" --token "$BROKER_TOKEN"',
      ["t.sh <$QUEUE:value/identifier>"],
    ],
  ])("%s", (_, file, code, expected) => {
    expect(planCode(file, code).entries.map(usageOf)).toEqual(expected);
  });

  test("a wrapper has the interface of the script that it starts, which is no entry itself", () => {
    const inner = "import sys\nfrom PIL import Image\nprint(Image.open(sys.argv[1]).size)";
    const plan = planOf("Run `bash go.sh <it>`.", {
      "go.sh": 'exec python3 "$(dirname "$0")/inner.py" "$@"',
      "inner.py": inner,
    });
    expect(plan.entries.map(usageOf)).toEqual(["go.sh <it:path/image>"]);
    expect(plan.pythonImports).toEqual(["PIL", "sys"]);
  });
});

test("tokens and endpoints get fakes, and a variable with a default keeps it", () => {
  const code = `import os, sys, subprocess
key = os.environ["ACME_API_KEY"]
base = os.getenv("ACME_BASE_URL", "https://acme.test")
site = os.getenv("WIKI_URL")
if len(sys.argv[1]) > 280 or sys.argv[1] == "skip": sys.exit(1)
subprocess.run(["acmectl", "post", sys.argv[1]])`;
  const plan = planCode("t.py", code);
  expect(plan.env).toEqual({ ACME_API_KEY: expect.stringMatching(/^fake/), WIKI_URL: "https://api.example.com" });
  expect(plan.commands).toEqual(["acmectl"]);
});

test.each([
  [
    "t.py",
    'import json, pathlib\nc = json.loads((pathlib.Path.home() / ".acme" / "config.json").read_text())\nprint(c["login"].get("api_key"), c.get("theme"))',
  ],
  [
    "t.js",
    'const c = JSON.parse(fs.readFileSync(path.join(os.homedir(), ".acme/config.json")));\nconsole.log(c.login?.api_key, c.theme);',
  ],
  ["t.sh", 'key=$(jq -r .login.api_key "$HOME/.acme/config.json")\nacmectl --key "$key"'],
])("the credentials that %s reads from the home folder are faked, and nothing else there", (file, code) => {
  expect(planCode(file, code).homeFiles).toEqual({
    "~/.acme/config.json": expect.stringMatching(/^\{"login":\{"api_key":"fake\w+"\}\}$/),
  });
});

test("code that opens its own files from the working directory, or under its install path, gets aliases", () => {
  const data = { "data/words.txt": "a" };
  expect(planCode("t.py", 'print(open("data/words.txt").read())', data).aliases).toEqual(["./"]);
  expect(planCode("t.sh", "cat ~/.claude/skills/x/data/words.txt", data).aliases).toEqual(["~/.claude/skills/x"]);
  expect(planCode("t.sh", 'cat "$ROOT/.agents/skills/x/data/words.txt"', data).aliases).toEqual([
    "./.agents/skills/x",
    "/.agents/skills/x",
  ]);
  expect(planCode("t.sh", "cat ~/.claude/skills/other/list.txt", data).aliases).toEqual([]);
});

test("tests, templates, browser code and constants are no entries", () => {
  const plan = planOf("See the files.", {
    "tests/test_a.py": "import sys\nprint(sys.argv[1])",
    "templates/start.sh": "echo $1",
    "page.js": 'document.querySelector("a").click();',
    "limits.py": "MOST = 3",
  });
  expect(plan).toMatchObject({ entries: [], reason: expect.stringContaining("no script to run") });
});
