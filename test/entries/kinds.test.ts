import { expect, test } from "vitest";
import { kindsOfValue } from "../../src/entries/slots/shapes.js";
import { kindsNamedIn } from "../../src/entries/slots/vocabulary.js";
import { loadProbes } from "../../src/probes/load.js";
import { KIND_TRAITS, PROBE_KINDS } from "../../src/probes/probe.js";
import { fence, planOf, usageOf } from "../support/plans.js";

const OPAQUE = "import engine\nengine.run()";
const usagesOf = (body: string, files: Record<string, string>) => planOf(body, files).entries.map(usageOf);

const TOLD_BY_NAME = /^(number|year|file-path|url-path|regex|base64|hex|identifier)$/;
test.each(PROBE_KINDS.filter((kind) => KIND_TRAITS[kind].form === "line" && !TOLD_BY_NAME.test(kind)))(
  "a plain %s is known by its shape",
  (kind) => {
    const content = loadProbes().of(kind)[0]?.content;
    expect(kindsOfValue(content?.type === "text" ? content.text : "")).toEqual([kind]);
  },
);

test.each([
  ["a1b2c3", ["colour"]],
  ["aGVsbG8=", ["base64"]],
  ["0x1f", ["hex"]],
  ["^a+$", ["regex"]],
  ["2 * 3 * 4", ["expression"]],
  ["web-01", ["identifier"]],
  ["Oslo", ["identifier"]],
  ["ACME", []],
  ["CLI", []],
  ["OPS-1234", []],
])("%s looks like %j", (value, kinds) => expect(kindsOfValue(value)).toEqual(kinds));

test.each([
  ["BadZipFile: not a zip", ["archive"]],
  ["invalid CIDR", ["cidr"]],
  ["must be a positive integer", ["count"]],
  ["NotADirectoryError", ["folder"]],
  ["JSONDecodeError", ["json"]],
  ["expected HH:MM:SS", ["timecode"]],
  ["does not match format '%Y-%m-%d'", ["date"]],
  ["line 3: No such file or directory", []],
])("%j names %j", (text, kinds) => expect(kindsNamedIn(text)).toEqual(kinds));

test.each([
  [fence("python3 go.py <ip-address> <phone number>"), "<ip-address:value/ip> <phone-number:value/phone>"],
  [fence("python3 go.py --symbol ACME"), "<--symbol:value>"],
  [fence("python3 go.py --year 1987"), "<--year:value/year>"],
  [fence("python3 go.py --order-id 1700000123"), "<--order-id:value>"],
  [fence("python3 go.py old.log.gz all.tar.gz"), "<arg:path/gzip> <arg-2:path/archive>"],
  [fence("python3 go.py .env.local requirements.txt"), "<arg:path/dotenv> <arg-2:path/requirements>"],
  [fence("python3 go.py --from {{ env_file }}"), "<--from:path/dotenv>"],
  [fence("python3 go.py FIRST SECOND"), "<first:either> <second:either>"],
  [fence("printf '%s\\n' 1.2.0 1.1.4 | python3 go.py"), "<stdin:value/versions>"],
  [
    `${fence("python3 go.py --net NET_X")}| Option | Needed | Example |\n|-|-|-|\n| \`--net\` | yes | 10.1.0.0/16 |`,
    "<--net:value/cidr>",
  ],
])("reads the kinds in %j", (body, slots) => {
  expect(usagesOf(body, { "go.py": OPAQUE })).toEqual([`go.py ${slots}`]);
});

test.each([
  ["import ipaddress\nipaddress.ip_network(sys.argv[1])", "value/cidr"],
  ["import gzip\ngzip.open(sys.argv[1], 'rt')", "path/gzip"],
  ["import configparser\nc = configparser.ConfigParser()\nc.read(sys.argv[1])", "path/ini"],
  ["for line in open(sys.argv[1]):\n    print(line.split('\\t'))", "path/tsv"],
  ["print(int(sys.argv[1], 2))", "value/binary"],
])("reads the kind off %j", (code, slot) => {
  expect(usagesOf("Run go.py.", { "go.py": `import sys\n${code}` })).toEqual([`go.py <arg:${slot}>`]);
});

test("all the words of a variadic example stay together", () => {
  const code = "import sys\nprint(' < '.join(sorted(sys.argv[1:], key=lambda v: v.split('.'))))";
  const [slot] = planOf(fence("python3 go.py 1.2.0 1.1.4"), { "go.py": code }).entries[0]?.slots ?? [];
  expect(slot).toMatchObject({ kinds: ["versions"], examples: ["1.2.0 1.1.4"] });
});

test("a file that is read is an input, whatever its name", () => {
  const code = "import fileinput\nfor line in fileinput.input():\n    print(line)";
  expect(planOf(fence("python3 go.py EXPORT"), { "go.py": code }).entries[0]?.slots[0]?.role).toBe("path");
});

test("a variable that names a file to read is an input, unless the file holds a credential", () => {
  const code = "import os\nopen(os.getenv('ROTA_FILE'))\nopen(os.getenv('TOKEN_FILE'))";
  expect(usagesOf(fence("python3 go.py"), { "go.py": code })).toEqual(["go.py <$ROTA_FILE:path>"]);
});

test("words that all run the same code are choices, unless they are verbs", () => {
  const script = (words: string) => ({ "go.sh": `case $1 in ${words}) ;; *) exit 2;; esac\nfleet "$1"` });
  expect(usagesOf(fence("bash go.sh east"), script("east|west|north"))).toEqual(["go.sh <arg:east|west|north>"]);
  expect(usagesOf(fence("bash go.sh start"), script("start|stop"))).toEqual(["go.sh start", "go.sh stop"]);
});

test("a bare name that ends in .sh is an installed tool, and a path is a missing script", () => {
  expect(planOf(fence("queue-admin.sh --drop <queue>"), {}).entries[0]?.runbook).toContain("queue-admin.sh");
  expect(planOf(fence("./queue-admin.sh --drop <queue>"), {}).reason).toMatch(/does not ship/);
});

test("a script named after a number with check digits takes one", () => {
  expect(usagesOf(fence("python3 imei.py NUMBER"), { "imei.py": OPAQUE })).toEqual(["imei.py <number:value/card>"]);
});
