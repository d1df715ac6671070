import { expect, test } from "vitest";
import { fence, planOf, usageOf } from "../support/plans.js";

const argparse = (...options: string[]) =>
  [
    "import argparse",
    "p = argparse.ArgumentParser()",
    ...options.map((one) => `p.add_argument(${one})`),
    "a = p.parse_args()",
    "",
  ].join("\n");

test.each([
  [
    "a script whose only act is in a loop is a program",
    "node t.js",
    "for (const line of require('fs').readFileSync(0, 'utf8').split('\\n')) console.log(line);",
    "t.js [stdin:value]",
  ],
  [
    "the place of a flag that picks a mode is no positional",
    "bash t.sh --drain",
    'case "$1" in --drain) brokerctl drain ;; *) echo "Unknown option: $1"; exit 1 ;; esac',
    "t.sh [--drain]",
  ],
  [
    "the start of a long option is that option",
    "python3 t.py --queue orders",
    argparse("'--queue-name', required=True"),
    "t.py <--queue-name:value/identifier>",
  ],
  [
    "an option that only the script's own text names is not required",
    "python3 t.py --wait 5",
    `# --wait is gone\nNOTE = "see --wait"\n${argparse("'--all', action='store_true'", "'--zone'", "'--team'")}`,
    "t.py [--wait:value/count] [--all] [--zone:value/identifier] [--team:value/identifier]",
  ],
  ["true and false are choices", "bash t.sh true", 'PAUSED="$1"\nbrokerctl set "$PAUSED"', "t.sh <paused:true|false>"],
  [
    "a sentence that starts with the script's name is no call",
    "bash t.sh\n# t.sh writes to the log each hour",
    "brokerctl status",
    "t.sh",
  ],
  [
    "a sentence is a call of a script that takes any number of words",
    "bash t.sh how to drain",
    'brokerctl ask "$*"',
    "t.sh <arg:value/text...>",
  ],
  ["a JSON body is JSON", "bash t.sh <json_body>", 'brokerctl put "$1"', "t.sh <json-body:either/json>"],
  [
    "a limit that the code later calls a column selects nothing",
    "python3 t.py --max-width 9",
    `${argparse("'--max-width', type=int")}column = a.max_width`,
    "t.py <--max-width:value/count>",
  ],
])("%s", (_, calls, code, usage) => {
  const [script = ""] = usage.split(" ");
  expect(planOf(fence(calls), { [script]: code }).entries.map(usageOf)).toEqual([usage]);
});

test("a slot's own name in capitals is no example", () => {
  const [entry] = planOf(fence("bash t.sh TENANT --shard SHARD\nbash t.sh EU"), {
    "t.sh": 'tenant="$1"\nbrokerctl "$tenant"',
  }).entries;
  expect(entry?.slots.map(({ examples }) => examples)).toEqual([["EU"], []]);
});

test("every clause of a comprehension is followed", () => {
  const code = "import sys\nprint([a for a in range(9) for b in range(9) if b if b < float(sys.argv[1])])";
  expect(planOf(fence("python3 t.py <x>"), { "t.py": code }).entries.map(usageOf)).toEqual(["t.py <x:value/number>"]);
});
