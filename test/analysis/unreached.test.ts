import { expect, test } from "vitest";
import type { SourceFile } from "../../src/analysis/source-file.js";
import { unreachedIn } from "../../src/analysis/unreached.js";
import type { Reach } from "../../src/sandbox/contract.js";
import { js, py, sh } from "./sources.js";

/** What one call leaves unreached, if it runs all but what stands «between these». */
function unreached({ text: marked, ...file }: SourceFile, others?: SourceFile[]) {
  const text = marked.replace(/[«»]/g, "");
  const skipped = Array.from(marked.matchAll(/«([^»]*)»/g), ({ index, 1: inner = "" }, at): [number, number] => [
    index - 2 * at,
    index - 2 * at + inner.length,
  ]);
  const run = marked.replace(/«[^»]*»/g, (part) => part.replace(/[^\n]/g, "")).split("\n");
  const reach: Reach = {
    lines: run.flatMap((line, at) => (line.trim() ? [at + 1] : [])),
    commands: run.flatMap((line, at) => line.split(/[\s;]+/).map((word) => `${at + 1}:${word.split("=")[0]}`)),
    skipped,
  };
  return unreachedIn({ ...file, text }, [reach], others);
}

const summaryOf = (source: SourceFile) => unreached(source).map(({ line, text }) => `${line} ${text}`);

test("each region is as large as it can be, and has its guard and first statement", () => {
  const python = "def undo():\n  «a()\n  b()»\nif n:\n  c()\n«elif m:\n  undo()\nelse:\n  d()»\nif k: e()";
  expect(summaryOf(py(python))).toEqual(["2 def undo(): a()", "6 unless n: elif m:"]);
  expect(summaryOf(sh("[ -e hold ] && «exit 1»\nif a; then exit; fi\n«b\nc»"))).toEqual([
    "1 if [ -e hold ]: exit 1",
    "3 unless a: b",
  ]);
  expect(summaryOf(js("\ufeffrun();\r\nconst n = big «? 9» : 1;\r\njob.catch(«(e) => { undo(e); }»);"))).toEqual([
    "2 if big: 9",
    "3 (e) =>: undo(e)",
  ]);
});

test("what any call reached is reached, and with no call nothing is", () => {
  const python = py("if n:\n  a()\nelse:\n  b()");
  expect(unreachedIn(python, [{ lines: [1, 2] }, { lines: [1, 4] }])).toEqual([]);
  expect(unreachedIn(python, [])).toMatchObject([{ path: "scripts/t.py", line: 1, isInputCheck: false }]);
  const skipping = (from: number, to: number): Reach => ({ lines: [], skipped: [[from, to]] });
  expect(unreachedIn(js("if (n) a(); else b();"), [skipping(7, 11), skipping(11, 21)])).toEqual([]);
});

test("Bash may give any line of a long command", () => {
  const script = sh('brokerctl pause \\\n  --all \\\n  "$1"');
  for (const line of [1, 2, 3])
    expect(unreachedIn(script, [{ lines: [line], commands: [`${line}:brokerctl`] }])).toEqual([]);
});

test("a function that nothing refers to is left out, unless another file or a computed name may call it", () => {
  const python = py("def spare():\n  «wipe()»\nrun()");
  expect(unreached(python)).toEqual([]);
  expect(unreached(python, [py("t.spare()")])).toHaveLength(1);
  expect(unreached(py("def spare():\n  «wipe()»"))).toHaveLength(1);
  expect(unreached(sh("on_stop() { «wipe»; }\nbrokerctl list"))).toEqual([]);
  expect(unreached(sh('on_stop() { «wipe»; }\n"on_$1"'))).toHaveLength(1);
  expect(unreached(js("function spare() «{ wipe(); }»\nrun();"))).toEqual([]);
});

test.each([js("= ="), sh("if then"), py("[".repeat(600))])("$language that cannot be read is one region", (source) => {
  expect(unreachedIn(source, [{ lines: [1] }])).toMatchObject([{ line: 1, isInputCheck: false }]);
});

const DIE = 'die() { «echo "t: $*" >&2; exit 2;» }\n';

test.each([
  sh(`${DIE}[ $# -ge 3 ] || «die "too few"»`),
  sh(`${DIE}case $1 in up|down) a;; *) «die "what?"»;; esac`),
  sh("usage() { «cat <<EOF\nUsage: t QUEUE\nEOF»\n}\ncase $1 in -h|--help) «usage; exit 0»;; esac"),
  sh('if [ -z "$KEY" ]; then «echo "set KEY"; exit 1»; fi'),
  sh("[[ $1 =~ ^[0-9]+$ ]] || «exit 2»\ncommand -v jq >/dev/null || «exit 3»\nbrokerctl ping || «true»"),
  sh("[ -f /etc/rota ] || «exit 1»\nif ! brokerctl ping; then «echo down >&2; exit 1»; fi"),
  py("if len(sys.argv) < 4:\n  «print(__doc__)\n  return 2»"),
  py('try:\n  import yaml\n«except ImportError as e:\n  why = str(e)\n  print(f"no yaml: {why}")\n  sys.exit(1)»'),
  py("def main():\n  if run(job).returncode:\n    «print(job)\n    return 1»\nmain()"),
  sh("brokerctl ping\nif [ $? -ge 2 ]; then «exit 1»; fi"),
  py("try:\n  a()\n«except KeyError:\n  pass»"),
  py("r = requests.get(u)\nif r.status_code >= 400:\n  «raise RuntimeError(r.text)»"),
  py('if unit not in ("cm", "mm") or n <= 0:\n  «parser.error("bad")»'),
  py('if not os.path.exists(name):\n  «print(json.dumps({"error": "gone"}))\n  return»'),
  js('if (!file) «{ console.error("no file"); process.exit(2); }»'),
  js("main().catch(«(e) => { console.error(e); process.exitCode = 1; }»);"),
  js('switch (verb) { case "up": case "down": a(); break; «default: throw new Error("what?");» }'),
])("an input check: $text", (source) => {
  expect(new Set(unreached(source).map(({ isInputCheck }) => isInputCheck))).toEqual(new Set([true]));
});

test.each([
  sh('[ "$1" = mail ] && «exit 1»'),
  sh('[ "$1" = mail ] || «exit 1»'),
  sh("if [ -e /run/hold ]; then «exit 1»; fi"),
  sh('[ "$(date +%a)" = Sun ] && «exit 1»'),
  sh('[ -n "$QUICK" ] && «exit 0»'),
  sh("brokerctl busy && «exit 1»"),
  sh("if ! brokerctl ping; then «mailctl send; exit 1»; fi"),
  sh('brokerctl ping || «echo "down" >> /var/log/rota»'),
  sh('for q in a b; do [ -n "$q" ] || «continue»; done'),
  py("CAP = 70\nisBig = n > CAP\nif isBig:\n  «sys.exit(1)»"),
  py('def held(q):\n  return q.startswith("mail")\nif held(queue):\n  «sys.exit(1)»'),
  py('state = requests.get(u).json()\nif state["held"]:\n  «sys.exit(1)»'),
  py('if os.getenv("TIER") != "gold":\n  «sys.exit("usage")»'),
  py("try:\n  n = a()\n«except ValueError:\n  n = 0»"),
  py("def f():\n  if not rows:\n    «return 0»\n  return a()\nf()"),
  py('if not rows:\n  «print("none")\n  sys.exit(0)»'),
  py("def undo():\n  «requests.delete(u)»\nif not n:\n  «sys.exit(undo())»"),
  py("def check(n):\n  «if n > 70:\n    raise ValueError()»\nif m:\n  «check(m)»"),
  js('if (items.length > 70) «throw new Error("many");»'),
  js("try { a(); } «catch { await fetch(u); }»"),
])("no input check: $text", (source) => {
  expect(new Set(unreached(source).map(({ isInputCheck }) => isInputCheck))).toEqual(new Set([false]));
});

const SHAPED: [SourceFile, [string, string][], [string, string][]][] = [
  [
    py(
      'def move(src, dst):\n  cap = 70\n  if size(src) > cap:\n    «print("too big, going slowly")\n    log.warning("big")\n    run(["cp", src, dst], check=True)»\nmove(1, 2)',
    ),
    [
      ["src", "origin"],
      ["move", "shift"],
      ["cap", "most"],
      ['"', "'"],
      ["too big, going", "large: we go"],
      ['"big"', 'f"{src}?"'],
      [", check", ",  # why\n      check"],
    ],
    [
      [">", ">="],
      ["70", "71"],
      ['"cp"', '"mv"'],
      ['", src, dst', '", dst, src'],
      ["check=", "text="],
    ],
  ],
  [
    sh(
      'from=$1; to=$2\ncopy() { cp "$@"; }\nif [ "$3" -gt 70 ]; then\n  «echo "too big" >&2\n  copy "$from" "$to" --mode slow >> log\n  exit 3»\nfi',
    ),
    [
      ["from", "origin"],
      ["copy", "put"],
      ['"$to"', "$to"],
      ["slow", "'slow'"],
      ["too big", "large: $3"],
      ["; then", " # why\nthen"],
    ],
    [
      ["-gt", "-ge"],
      ["70", "71"],
      ["cp ", "mv "],
      ['"$from" "$to"', '"$to" "$from"'],
      [">> log", "> log"],
      ["exit 3", "exit 4"],
      ["slow", "fast"],
    ],
  ],
  [
    js(
      'const [from, to] = process.argv;\nconst copy = (a, b) => cp(a, b);\nif (size(from) > 70) «{ console.log("too big"); copy(from, to, { mode: "slow" }); }»',
    ),
    [
      ["from", "origin"],
      ["copy", "put"],
      ['"', "'"],
      ['"slow"', "`slow`"],
      ["too big", "very large"],
      ["; copy", " // why\ncopy"],
      ["const", "let"],
    ],
    [
      [" > ", " >= "],
      ["70", "71"],
      ["cp(", "mv("],
      ["(from, to,", "(to, from,"],
      ["mode", "pace"],
      ["(a, b);", "(b, a);"],
    ],
  ],
];

test.each(SHAPED)("a shape outlasts harmless rewriting, and no other: $language", (source, harmless, harmful) => {
  const shapesAfter = ([from, to]: [string, string]) => {
    expect(source.text).toContain(from);
    return unreached({ ...source, text: source.text.replaceAll(from, () => to) }).map(({ shape }) => shape);
  };
  const shapes = shapesAfter(["\n", "\n"]);
  expect(shapes).toHaveLength(1);
  for (const edit of harmless) expect(shapesAfter(edit), edit[0]).toEqual(shapes);
  for (const edit of harmful) expect(shapesAfter(edit), edit[0]).not.toEqual(shapes);
});

test("TypeScript is said to be untraced, and not to have been passed over", () => {
  const [region] = unreachedIn({ ...js("const n: number = 1;"), path: "t.ts" }, []);
  expect(region.text).toBe("code whose lines cannot be traced");
});
