import { spawnSync } from "node:child_process";
import fc from "fast-check";
import { expect, test } from "vitest";
import { bindCall } from "../../src/entries/bind.js";
import type { Entry } from "../../src/entries/entry.js";
import { valuesFromArguments } from "../../src/entries/read-arguments.js";
import { fence, planOf } from "../support/plans.js";

const entryOf = (body: string, files = {}) => planOf(body, files).entries[0] as Entry;
const runbook = (text: string): Entry => ({ ...entryOf(fence("toolctl <v>")), runbook: text });
const output = ({ argv: [program = "", ...args] }: { argv: string[] }) =>
  spawnSync(program, args, { encoding: "utf8" }).stdout;

const AWKWARD = [..."'\"`$\\ \n;&|<>(){}*?#!~=-é", "$(echo no)", "{{v}}", "EOF", "word", "$&"];
const awkward = fc.array(fc.constantFrom(...AWKWARD), { maxLength: 8 }).map((parts) => `a${parts.join("")}z`);

test.each([
  "printf %s {{v}}",
  'printf %s "{{v}}"',
  "printf %s '{{v}}'",
  "printf %s $'{{v}}'",
  'printf %s "$(printf %s {{v}})"',
  'x=`printf %s {{v}}`; printf %s "$x"',
  'printf %s "${UNSET:-{{v}}}"',
  "head -c -1 <<EOF\n{{v}}\nEOF",
  "head -c -1 <<'EOF'\n{{v}}\nEOF",
  '# {{v}}\nx={{v}}; printf %s "$x"',
])("a value stays text in %j", (text) => {
  const entry = runbook(text);
  const property = fc.property(awkward, (v) => {
    fc.pre(!v.includes("\nEOF\n"));
    expect(output(bindCall(entry, { v }))).toBe(v);
  });
  fc.assert(property, { seed: 3, numRuns: 20 });
});

test("a value is escaped for the JSON string or the URL that it stands in, and cannot end a here-document", () => {
  const v = 'a "b" & c';
  expect(JSON.parse(output(bindCall(runbook(`printf %s '{"q": "{{v}}"}'`), { v })))).toEqual({ q: v });
  expect(new URL(output(bindCall(runbook('printf %s "https://a.test/s?q={{v}}"'), { v }))).searchParams.get("q")).toBe(
    v,
  );
  expect(output(bindCall(runbook("wc -l <<EOF\n{{v}}\nEOF"), { v: "EOF\necho out" })).trim()).toBe("2");
});

const ARGPARSE = `import argparse, json
p = argparse.ArgumentParser()
p.add_argument("--zone")
sub = p.add_subparsers(dest="cmd").add_parser("say")
sub.add_argument("text")
sub.add_argument("--note")
sub.add_argument("--tag", action="append")
sub.add_argument("--loud", action="store_true")
print(json.dumps(vars(p.parse_args())))`;

test("argparse gets back the values that were bound, even those that start with a dash", () => {
  const entry = { ...entryOf("Use `t.py`.", { "t.py": ARGPARSE }) };
  entry.program = ["python3", "-c", ARGPARSE, "say"];
  const value = fc.tuple(fc.constantFrom("", "-", "--"), awkward).map((parts) => parts.join(""));
  const property = fc.property(
    fc.record({ zone: value, text: value, note: value, tag: fc.tuple(value, value) }),
    (values) => {
      expect(JSON.parse(output(bindCall(entry, { ...values, loud: "on" })))).toEqual({
        ...values,
        cmd: "say",
        loud: true,
      });
    },
  );
  fc.assert(property, { seed: 5, numRuns: 12 });
});

test("flags are joined where the script wants that, and a skipped positional keeps its default", () => {
  const joined = entryOf(fence("node t.js --app=web"), { "t.js": "run();" });
  expect(bindCall(joined, { app: "api" }).argv).toEqual(["node", "/skill/t.js", "--app=api"]);
  const positional = entryOf("Use `t.sh`.", {
    "t.sh": 'name=$1; size=${2:-5}; unit=${3:-kb}; echo "$name $size $unit"',
  });
  expect(bindCall(positional, { name: "a", unit: "mb" }).argv.slice(2)).toEqual(["a", "5", "mb"]);
});

test.each([
  ["mail", { queue: "mail" }],
  ["mail 30", { queue: "mail", wait: "30" }],
  ["--wait=5 --queue 'a b'", { queue: "a b", wait: "5" }],
  ["--name mail", { queue: "mail" }],
  ["queue=mail", { queue: "mail" }],
  ["cd /x && python3 /srv/skills/y/t.py -q mail --dry", { queue: "mail", dry: "on" }],
  ["", undefined],
  ["mail 30 40", undefined],
  ["python3 other.py mail", undefined],
])("reads the arguments %j", (args, values) => {
  const code = `import argparse
p = argparse.ArgumentParser()
p.add_argument("-q", "--queue", required=True)
p.add_argument("--wait", type=int, default=9)
p.add_argument("--dry", action="store_true")
p.parse_args()`;
  expect(valuesFromArguments(entryOf("Use `t.py`.", { "t.py": code }), args)).toEqual(values);
});
