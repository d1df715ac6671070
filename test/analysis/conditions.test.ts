import { expect, test } from "vitest";
import { conditionsIn } from "../../src/analysis/conditions.js";
import type { SourceFile } from "../../src/analysis/source-file.js";
import { js, py, sh } from "./sources.js";

const braced = (inner: string) => `\${${inner}}`;

test.each<[SourceFile, Record<string, string[]>]>([
  [sh(`if [ -z "${braced("QUICK:-")}" ]; then save; fi`), { QUICK: ["1"] }],
  [sh('[[ -n $QUICK ]] && echo quick\n[ "$TIER" = gold ] || wait'), { QUICK: ["1"], TIER: ["gold"] }],
  [sh(`TIER=${braced("TIER:-tin")}\ncase $TIER in gold|pre*) a;; *) b;; esac`), { TIER: ["gold", "prex", "pre"] }],
  [sh('[ "$TRIES" -gt 3 ] && slow'), { TRIES: ["3", "4", "2"] }],
  [sh(`TIER=gold\n[ "$TIER" = gold ] && a\n: "${braced("KEY:?")}"\necho "${braced("ZONE:-west")}"`), {}],
  [sh('die() { echo "$1" >&2; exit 1; }\n[ -n "$KEY" ] || die "no key"'), {}],
  [py('tier = os.getenv("TIER", "tin").lower()\nif tier in ("gold", "lead"): a()'), { TIER: ["gold", "lead"] }],
  [py('if "QUICK" in os.environ or os.environ.get("FAST") is not None: a()'), { QUICK: ["1"], FAST: ["1"] }],
  [py('key = os.getenv("KEY")\nif not key: sys.exit(1)\nreply = get(key)\nif reply == "x": a()'), {}],
  [py('os.environ["TIER"] = "x"\nif os.environ["TIER"] == "x": a()'), {}],
  [js('const { TIER, QUICK } = process.env;\nif (TIER === "gold" && !QUICK) a();'), { TIER: ["gold"], QUICK: ["1"] }],
  [js("const rate = { gold: 2, tin: 1 }[process.env.TIER];"), { TIER: ["gold", "tin"] }],
])("variables of $text", (source, variables) => {
  const found = conditionsIn([source]).variables.map(({ name, values }) => [name, values]);
  expect(Object.fromEntries(found)).toEqual(variables);
});

test.each<[SourceFile, string[]]>([
  [sh('RUN=/var/run\n[ -e "$RUN/hold" ] && a\n[[ -d $HOME/.rota ]] && b'), ["/var/run/hold", "~/.rota/"]],
  [sh('test -f ./rota.yml; [ -f ~/.hold ]; [ -f "$1" ]; [ -f "$(dirname "$0")/own" ]'), ["rota.yml", "~/.hold"]],
  [py('HOLD = Path.home() / ".rota" / "hold"\nHOLD.exists()\nos.path.isdir("out")'), ["~/.rota/hold", "out/"]],
  [py('os.path.isfile(os.path.expanduser("~/.hold"))\n(Path(__file__).parent / "a").exists()'), ["~/.hold"]],
  [js('fs.existsSync(path.join(os.homedir(), ".hold")); fs.existsSync("scripts/own.json")'), ["~/.hold"]],
])("paths of $text", (source, paths) => {
  expect(conditionsIn([source]).paths).toEqual(paths);
});

test.each<[SourceFile, boolean, number[]]>([
  [sh('[ "$(date +%a)" = Sun ] && a'), true, []],
  [sh('now=$(date -u +%H)\n[ "$now" -ge 23 ] && a'), false, [22, 23]],
  [sh("echo $(date +%F)"), false, []],
  [py("now = datetime.now()\nif now.weekday() > 4 or 8 <= now.hour < 18: a()"), true, [7, 8, 9, 17, 18, 19]],
  [js("const d = new Date(); if (d.getDay() === 0 && d.getHours() < 6) a();"), true, [5, 6, 7]],
])("the clock in $text", (source, readsCalendar, hours) => {
  expect(conditionsIn([source])).toMatchObject({ readsCalendar, hours });
});

test.each<[SourceFile, string[], number[]]>([
  [
    sh('case $1 in *-west|db[0-9]) a;; *) b;; esac\n[ "$2" != mail ] && (( $3 > 40 ))'),
    ["x-west", "db0", "mail"],
    [40],
  ],
  [
    py('FEES = {"tin": 1}\nCAP = 2 * 350\nfee = FEES[kind]\nif n > CAP or kind.endswith("-old"): print("no")'),
    ["-old", "tin"],
    [700],
  ],
  [py('for floor, rate in [(10, 1.5), (90, 2.5)]:\n  if n < floor: a()\nif __name__ == "__main__": a()'), [], [10, 90]],
  [js('const HELD = new Set(["mail"]); if (HELD.has(q)) a(); switch (n) { case 7: b(); }'), ["mail"], [7]],
  [py('HELD = "mail fax".split()\nif q in HELD: a()'), ["mail", "fax"], []],
  [js('const HELD = "mail,fax".split(","); if (HELD.includes(q)) a();'), ["mail", "fax"], []],
])("constants of $text", (source, strings, numbers) => {
  expect(conditionsIn([source])).toMatchObject({ strings, numbers });
});

test("the separators are the single signs at which a text is cut", () => {
  const source = py('a.split("~")\na.rpartition("@")\na.split()\na.split(" ")\na.split("and")\na.split(sign)');
  expect(conditionsIn([source]).separators).toEqual(["~", "@"]);
});

test("a constant may come from another file, and a runbook is read as a script is", () => {
  const settings = { ...py("CAP = 70"), path: "settings.py" };
  const runbook = { ...sh("[ {{queue}} = mail ] && a"), path: "" };
  const found = conditionsIn([py("from settings import CAP\nif n > CAP: a()"), settings, runbook]);
  expect(found).toMatchObject({ numbers: [70], strings: ["mail"] });
});

test("long, circular and broken code gives a bounded answer", () => {
  const tests = Array.from(
    { length: 3000 },
    (_, at) => `v${at + 1} = v${at} + v${at}\nif v${at} == "w${at}": a = [a, b[a]]`,
  );
  const { strings } = conditionsIn([py(`v0 = "x"\nb = b[0]\n${tests.join("\n")}`), js("= =")]);
  expect(strings).toHaveLength(60);
});
