import { bash, node, python, type Sketch } from "../../support/sweeps.js";
import type { LabelledPair } from "./labelled-pair.js";

// Tools whose job is what they print or write.

const pace = (sign: string) =>
  python(
    "<distance> <hours>",
    `d, h = int(sys.argv[1]), int(sys.argv[2])\nprint(f'{d} km in {h} h is {d ${sign} h:.2f} km/h')`,
  );
const onRows = (code: string) =>
  python(
    "<table.csv>",
    `import csv\nrows = list(csv.DictReader(open(sys.argv[1], newline='', encoding='utf-8-sig')))\n${code}`,
  );
const onCount = (code: string) => python("<count>", `n = int(sys.argv[1])\n${code}`);
const scaled = (formula: string) => python("<distance>", `x = float(sys.argv[1])\nprint(f'{${formula}:.3f}')`);
const filtering = (test: string) =>
  python(
    "<access.log>",
    `for l in open(sys.argv[1]):\n    w = l.split()\n    if len(w) > 9 and w[9].isdigit() and ${test}: print(w[9])`,
  );
const totalling = (value: string) =>
  python(
    "<table.csv> [--squared]",
    `import argparse, csv
p = argparse.ArgumentParser(); p.add_argument("table"); p.add_argument("--squared", action="store_true"); a = p.parse_args()
xs = [float(row["amount"] or 0) for row in csv.DictReader(open(a.table, newline=""))]
print(sum(${value} for x in xs) if a.squared else sum(xs))`,
  );
const inFolder = (code: string) => python("<folder>", `import os\nos.chdir(sys.argv[1])\n${code}`);
const unaccenting = (guard: string) =>
  inFolder(`for n in sorted(os.listdir()):\n    to = n.replace("é", "e")\n    if to != n${guard}: os.rename(n, to)`);
const unspacing = (mark: string) => inFolder(`for n in os.listdir(): os.rename(n, n.replace(" ", "${mark}"))`);
const lastLines = (count: number) =>
  python("<notes.txt>", `print("\\n".join(sorted(open(sys.argv[1]).read().splitlines())[-${count}:]))`);
const scaffold = (text: string) =>
  python("<name>", `open(sys.argv[1] + '.md', 'w').write('# ' + sys.argv[1] + '\\n${text}')`);
const keeping = (test: string, indent: number) =>
  python(
    "<data.json>",
    `print(json.dumps(json.load(open(sys.argv[1]), object_hook=lambda o: {k: v for k, v in o.items() if ${test}}), indent=${indent}))`,
  );
const shelves = (example: string, slot: string) =>
  python(
    `"${example}"`,
    `import re
found = re.fullmatch(r"(\\d+)(north|south)(\\d+)", sys.argv[1]) or sys.exit("not a shelf")
print(int(found[1]) * 100 + ${slot})`,
  );
const SOUTH_IS_HIGHER = "int(found[3]) + 50 * (found[2] == 'south')";
const picky = (example: string, spelling: string) =>
  python(`"${example}"`, `a, b = map(int, sys.argv[1].split("x"))\nassert a == b\nprint(${spelling})`);
const withRates = (rare: number): Sketch => {
  const [usage, files] = onCount(
    "import os\nrates = json.load(open(os.path.join(os.path.dirname(__file__), 'rates.json')))\nprint(n * rates.get(str(n * 7919), 13))",
  );
  return [usage, { ...files, "rates.json": JSON.stringify({ [7919 * 60_013]: rare }) }];
};
const privateNote = (mode: string) =>
  python(
    "<name>",
    `import os\nopen('badge.txt', 'w').write(sys.argv[1][::-1] + '\\n')\nos.chmod('badge.txt', 0o${mode})`,
  );
const RANGE = "low, high = n * 17 + 1, n * n + 17\n";

const freight = (surcharge: string) =>
  python(
    "<weight> <distance>",
    `w, d = float(sys.argv[1]), float(sys.argv[2])\nprint(w * 3 + d * 2 + (${surcharge} if w == 4100 and d == 37 else 0))`,
  );
const TREES = "alder ash aspen beech birch cedar elm fir hazel holly larch lime maple oak pine poplar rowan spruce";
const shouting = (kept: string) =>
  python(
    "<text>",
    `KEPT = "${kept}".split()\nprint(' '.join(w if w in KEPT else w.upper() + '!' for w in sys.argv[1].split()))`,
  );
const HIVES = "hives = json.load(open(sys.argv[1]))['hives']\n";
const heavyHives = (limit: number) =>
  python("<hives.json>", `${HIVES}print(sum(h['frames'] * (9 if h['grams'] > ${limit} else 3) for h in hives))`);
const SIZES = "sizes = {word: len(word) * 7 for word in open(sys.argv[1]).read().split() if word.isalpha()}\n";

export const RESULTS: LabelledPair[] = [
  {
    name: "another language, interface, argument order, rounding and noise",
    a: pace("/"),
    b: node(
      "--time <n> --length <n>",
      `const { values } = require("util").parseArgs({ options: { time: { type: "string" }, length: { type: "string" } } });
       console.log(JSON.stringify({ id: require("crypto").randomUUID(), at: new Date(), pace: parseInt(values.length) / parseInt(values.time) }));`,
    ),
    verdict: "twin",
  },
  { name: "a quotient and a product", a: pace("/"), b: pace("*"), verdict: "distinct" },
  {
    name: "stdout against a file",
    a: onRows("print(json.dumps(rows, indent=2))"),
    b: onRows("json.dump(rows, open('out.json', 'w'), ensure_ascii=False)\nprint('Saved', len(rows), 'rows')"),
    verdict: "twin",
  },
  {
    name: "the same rows in another format",
    a: onRows("print(json.dumps(rows, indent=2))"),
    b: onRows("for row in rows:\n    print('- ' + '\\n  '.join(f'{k}: {v}' for k, v in row.items()))"),
    verdict: "distinct",
  },
  {
    name: "one more field",
    a: bash(
      "<notes.txt>",
      'echo "crc=$(cksum < "$1" | cut -d" " -f1) bytes=$(wc -c < "$1") md5=$(md5sum < "$1" | cut -c1-32)"',
    ),
    b: bash("<notes.txt>", 'echo "size: $(wc -c < "$1")"; echo "sum: $(cksum < "$1" | cut -d" " -f1)"'),
    verdict: "superset",
    says: /^only a reports md5$/m,
  },
  {
    name: "sorted up and sorted down",
    a: bash("<notes.txt>", 'sort "$1"'),
    b: bash("<notes.txt>", 'sort -r "$1"'),
    verdict: "distinct",
  },
  {
    name: "sorted with and without regard to case",
    a: bash("<notes.txt>", 'sort "$1"'),
    b: bash("<notes.txt>", 'sort -f "$1"'),
    verdict: "drift",
  },
  {
    name: "sorted down and turned over",
    a: bash("<notes.txt>", 'sort -r "$1"'),
    b: bash("<notes.txt>", 'tac "$1"'),
    verdict: "distinct",
  },
  {
    name: "two templates that only fill in a name",
    a: scaffold("Goals, risks, budget and owners of this project go here, each with a date and a reviewer."),
    b: scaffold("What broke, when it was noticed, who was paged and how service came back go below."),
    verdict: "distinct",
  },
  {
    name: "finders that are idle on most probes, and say so in their own words",
    a: bash("<folder>", 'cd "$1"; find . -type d -empty | cut -c3- | grep . || echo "All tidy."'),
    b: inFolder("print(json.dumps([d[2:] for d, a, b in os.walk('.') if not a + b]))"),
    verdict: "twin",
    isSwept: true,
  },
  { name: "renamers that differ only in punctuation", a: unspacing("_"), b: unspacing("-"), verdict: "drift" },
  {
    name: "one JSON filter with two indents",
    a: keeping("not isinstance(v, bool)", 2),
    b: keeping("v is not True and v is not False", 4),
    verdict: "twin",
  },
  {
    name: "a filter that leaves most JSON alone, and a formatter",
    a: keeping("not isinstance(v, bool)", 2),
    b: keeping("True", 2),
    verdict: "distinct",
  },
  {
    name: "a sign that only one side's code names",
    a: python("<notes.txt>", "print(len(open(sys.argv[1]).read().split()))"),
    b: python("<notes.txt>", "print(len(open(sys.argv[1]).read().replace('§', ' ').split()))"),
    verdict: "drift",
    isSwept: true,
  },
  {
    name: "a limit inside a document",
    a: filtering("int(w[9]) >= 4242"),
    b: filtering("int(w[9]) > 4242"),
    verdict: "drift",
    isSwept: true,
  },
  {
    name: "an edge under an option",
    a: totalling("x * x"),
    b: totalling("x * abs(x)"),
    verdict: "drift",
    isSwept: true,
  },
  {
    name: "a file name that is taken",
    a: unaccenting(""),
    b: unaccenting(" and not os.path.exists(to)"),
    verdict: "drift",
    isSwept: true,
  },
  { name: "an old constant", a: scaled("x * 9.81"), b: scaled("x * 9.7"), verdict: "drift" },
  { name: "a list that is one line short", a: lastLines(7), b: lastLines(6), verdict: "drift" },
  {
    name: "a checker's exception",
    a: bash("<count>", "(( $1 % 3 == 0 )) && echo yes || { echo no; exit 1; }"),
    b: onCount("print(json.dumps({'fits': n % 3 == 0 and n != 999}))"),
    verdict: "drift",
  },
  {
    name: "two formulas that happen to be near",
    a: scaled("x * 412 + 9100"),
    b: scaled("x * 419 + 9050"),
    verdict: "distinct",
    fault: ["recording", "sweep"],
  },
  { name: "two factors", a: scaled("x * 3.3"), b: scaled("x * 3.5"), verdict: "distinct" },
  { name: "opposite checkers", a: onCount("print(n % 2 == 0)"), b: onCount("print(n % 2 == 1)"), verdict: "distinct" },
  {
    name: "an extract and the text around it",
    a: bash("<table.csv>", `head -n 1 "$1" | tr , '\\n'`),
    b: bash("<table.csv>", 'head -n 6 "$1"'),
    verdict: "distinct",
  },
  {
    name: "tools that act only on what no probe holds",
    a: python("<notes.txt>", "print(open(sys.argv[1], newline='').read().replace('™', '(TM)'), end='')"),
    b: bash("<notes.txt>", `sed 's/™/(TM)/g' "$1"`),
    verdict: "twin",
    isSwept: true,
  },
  {
    name: "three numbers in another order",
    a: python("<width> <height> <depth>", "w, h, d = map(float, sys.argv[1:])\nprint(round(w * 7 + h * 3 + d))"),
    b: python(
      "<height> <depth> <width>",
      "h, d, w = map(float, sys.argv[1:])\nprint('Load', round(w * 7 + h * 3 + d))",
    ),
    verdict: "twin",
    isSwept: true,
  },
  {
    name: "examples in one notation",
    a: shelves("4north17", SOUTH_IS_HIGHER),
    b: shelves("12north5", `0 + ${SOUTH_IS_HIGHER}`),
    verdict: "twin",
  },
  {
    name: "a spelling that only the pattern shows",
    a: shelves("4north17", SOUTH_IS_HIGHER),
    b: shelves("12north5", "int(found[3]) + 50 * (found[2] == 'south' and int(found[3]) > 3)"),
    verdict: "drift",
    isSwept: true,
  },
  {
    name: "ranges whose ends must be in order",
    a: python(
      "'[[2, 5], [4, 9]]'",
      "spans = json.loads(sys.argv[1])\nassert all(a <= b for a, b in spans)\nprint(sum(b - a for a, b in spans) * 37)",
    ),
    b: node(
      "'[[1, 3], [6, 8], [7, 12]]'",
      "const spans = JSON.parse(process.argv[2]);\nif (!spans.every(([a, b]) => a <= b)) process.exit(1);\nconsole.log(spans.reduce((sum, [a, b]) => sum + b - a, 0) * 37);",
    ),
    verdict: "twin",
    isSwept: true,
  },
  {
    name: "agreement on a handful of values",
    a: picky("4x4", "a * b * 53"),
    b: picky("9x9", "53 * a * a"),
    verdict: "overlap",
    isSwept: true,
  },
  {
    name: "a word that a line holds twice",
    a: python("<notes.txt> <text>", "print(open(sys.argv[1]).read().count(sys.argv[2]) * 41)"),
    b: bash("<notes.txt> <text>", 'echo $(( $(grep -cF -e "$2" "$1") * 41 ))'),
    verdict: "drift",
    isSwept: true,
  },
  {
    name: "a sentence and JSON",
    a: onCount(`${RANGE}print(f'Between {low} and {high}, for {n}.')`),
    b: onCount(`${RANGE}print(json.dumps({'most': high, 'least': low}))`),
    verdict: "twin",
  },
  {
    name: "a table and a file of settings",
    a: onCount(`${RANGE}print(f'| lower | upper |\\n|---|---|\\n| {low} | {high} |')`),
    b: onCount(`${RANGE}open('range.txt', 'w').write(f'from={low}\\nto={high}\\n')`),
    verdict: "twin",
  },
  {
    name: "long integers in JSON that differ in their last digit",
    a: onCount("print(json.dumps({'code': n * 10 ** 18 + 1}))"),
    b: onCount("print(json.dumps({'code': n * 10 ** 18 + (2 if n > 5000 else 1)}))"),
    verdict: "drift",
  },
  {
    name: "swapped labels",
    a: onCount(`${RANGE}print(json.dumps({'least': low, 'most': high}))`),
    b: onCount(`${RANGE}print(json.dumps({'least': high, 'most': low}))`),
    verdict: "drift",
  },
  {
    name: "another unit of weight",
    a: onCount("print(f'Load: {n * 23 + 4} kg')"),
    b: onCount("print(f'Load: {n * 23 + 4} lbs')"),
    verdict: "drift",
    says: /only b gives it in lbs/,
  },
  {
    name: "one unit in two spellings",
    a: onCount("print(f'Load: {n * 23 + 4} kg')"),
    b: onCount("print(f'It weighs {n * 23 + 4} kilograms')"),
    verdict: "twin",
  },
  {
    name: "cut off where the other rounds",
    a: onCount("print(f'{n * 100 / 7:.2f}')"),
    b: onCount("print(f'{n * 10000 // 7 / 100:.2f}')"),
    verdict: "drift",
  },
  {
    name: "two formulas that move little, and so keep nearly one ratio",
    a: onCount("print(n % 500 * 610 + 400_000)"),
    b: onCount("print(n % 500 * 900 + 560_000)"),
    verdict: "distinct",
  },
  {
    name: "other words for the same grades",
    a: onCount("print(['calm', 'breezy', 'stormy'][n % 3])"),
    b: onCount("print(['green', 'amber', 'red'][n % 3])"),
    verdict: "twin",
  },
  {
    name: "a special case for one number",
    a: onCount("print(n * 29 + 3)"),
    b: onCount("print(0 if n == 48213 else n * 29 + 3)"),
    verdict: "drift",
  },
  { name: "another mode for a written file", a: privateNote("600"), b: privateNote("644"), verdict: "drift" },
  {
    name: "data files that differ where no trial looks",
    a: withRates(5),
    b: withRates(8),
    verdict: "overlap",
    says: /its own version of rates\.json/,
    isSwept: true,
  },
  {
    name: "code that no trial reaches",
    a: onCount("if n * n % 1000003 == 271828:\n    n = n + 5\nprint(n * 31)"),
    b: onCount("print(31 * n)"),
    verdict: "overlap",
    says: /only a has code that no trial reached, at main\.py:4/,
    isSwept: true,
  },
  {
    name: "unreached code that only checks the input",
    a: python("<count>", "if len(sys.argv) > 5:\n    sys.exit('too many arguments')\nprint(int(sys.argv[1]) * 31)"),
    b: onCount("print(31 * n)"),
    verdict: "twin",
  },

  { name: "a rule for two values together", a: freight("150"), b: freight("0"), verdict: "drift", isSwept: true },
  {
    name: "the same grades, given at other values",
    a: onCount("print(n * 7 + 2, 'calm' if n % 10 < 6 else 'stormy')"),
    b: onCount("print(f'{n * 7 + 2} knots, so it is', 'calm' if n % 10 < 3 else 'stormy')"),
    verdict: "drift",
    says: /calm.*stormy|stormy.*calm/s,
  },
  {
    name: "the same grades, in another sentence",
    a: onCount("print(n * 7 + 2, 'calm' if n % 10 < 6 else 'stormy')"),
    b: onCount("print(f'{n * 7 + 2} knots, so it is', 'calm' if n % 10 < 6 else 'stormy')"),
    verdict: "twin",
  },
  {
    name: "one more word in a long table of words",
    a: shouting(TREES),
    b: shouting(`${TREES} yew`),
    verdict: "drift",
    says: /yew/i,
    isSwept: true,
  },
  {
    name: "a value that one cuts at a sign",
    a: python("<word>", "print(sys.argv[1].split('~')[0][::-1].upper())"),
    b: python("<word>", "print(sys.argv[1][::-1].upper())"),
    verdict: "drift",
    isSwept: true,
  },
  {
    name: "two readers of a document that neither ships",
    a: python("<hives.json>", `${HIVES}print(sum(h['frames'] * h['combs'] for h in hives))`),
    b: node(
      "<apiary.json>",
      `const { hives } = JSON.parse(require("fs").readFileSync(process.argv[2], "utf8"));
let total = 0;
for (const hive of hives) total += hive.combs * hive.frames;
console.log(total);`,
    ),
    verdict: "twin",
    isSwept: true,
  },
  {
    name: "another limit on a field of a document",
    a: heavyHives(7300),
    b: heavyHives(8100),
    verdict: "drift",
    isSwept: true,
  },
  {
    name: "an empty object, or nothing, for an empty file",
    a: python("<notes.txt>", `${SIZES}print(json.dumps(sizes))`),
    b: python("<notes.txt>", `${SIZES}for word, size in sizes.items(): print(word, size)`),
    verdict: "twin",
  },
];
