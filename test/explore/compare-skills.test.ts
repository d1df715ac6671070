import { expect, test } from "vitest";
import { bash, node, python, type Sketch, sweepOf, verdictsOf } from "../support/sweeps.js";

const witnessIn = ({ findings }) => findings.find(({ rule }) => rule === "BEHAVIOR_DRIFT").evidence.witness;

test("twins are found through another interface and noise, and the noise is not shown", async () => {
  const report = await sweepOf({
    a: python(
      "<distance> <hours>",
      "d, h = int(sys.argv[1]), int(sys.argv[2])\nprint(f'{d} km in {h} h is {d / h:.2f} km/h')",
    ),
    b: node(
      "--time <n> --length <n>",
      `const { values } = require("util").parseArgs({ options: { time: { type: "string" }, length: { type: "string" } } });
       console.log(JSON.stringify({ id: require("crypto").randomUUID(), at: new Date(), pace: parseInt(values.length) / parseInt(values.time) }));`,
    ),
  });
  expect(verdictsOf(report)).toEqual(["TWIN a b"]);
  expect(report.findings[0].evidence.agreement.agreed).toBeGreaterThanOrEqual(16);
  expect(JSON.stringify(report)).not.toMatch(/203[12]-/);
});

test("an edge on which two part is drift, with a witness, and ends the trials", async () => {
  const report = await sweepOf({
    a: python('"<text>"', "print(sys.argv[1].upper())"),
    b: python('"<text>"', "print(sys.argv[1].encode().upper().decode())"),
  });
  expect(verdictsOf(report)).toEqual(["DRIFT a b"]);
  expect(witnessIn(report).input).toMatch(/\P{ASCII}/u);
  expect(report.stats.runs).toBeLessThan(120);
});

test("a boundary in the source is tried", async () => {
  const fee = (test: string) => python("<weight>", `w = int(sys.argv[1])\nprint(w * 3 if w ${test} 7351 else w * 2)`);
  const report = await sweepOf({ a: fee("<"), b: fee("<=") });
  expect(verdictsOf(report)).toEqual(["DRIFT a b"]);
  expect(witnessIn(report).input).toBe('"7351"');
});

test("a step that only one choice brings is found", async () => {
  const release = (extra: string) =>
    python(
      "<app> [--tier free|paid]",
      `import argparse, subprocess
parser = argparse.ArgumentParser()
parser.add_argument("app")
parser.add_argument("--tier", choices=["free", "paid"], default="free")
args = parser.parse_args()
subprocess.run(["appctl", "release", args.app, "--tier", args.tier])
${extra}`,
    );
  const report = await sweepOf({
    a: release('if args.tier == "paid": subprocess.run(["appctl", "snapshot", args.app])'),
    b: release(""),
  });
  expect(verdictsOf(report)).toEqual(["DRIFT a b"]);
  expect(witnessIn(report).input).toContain("paid");
});

test("a shared command beside others of their own is an overlap", async () => {
  const tool = (own: string, code: string): Sketch => [
    `bash main.sh flip <notes.txt>\n\nbash main.sh ${own} <notes.txt>`,
    { "main.sh": `case "$1" in\n flip) tac "$2";;\n ${own}) ${code} "$2";;\n *) exit 2;;\nesac\n` },
  ];
  expect(verdictsOf(await sweepOf({ a: tool("pack", "base32"), b: tool("sum", "cksum") }))).toEqual(["OVERLAP a b"]);
});

test("a vendored helper makes no relation", async () => {
  const skill = (own: string): Sketch => [
    "bash first.sh <id>\n\nbash second.sh <id>\n\nbash helper.sh <notes.txt>",
    { "first.sh": `${own} open "$1"\n`, "second.sh": `${own} close "$1"\n`, "helper.sh": 'cksum < "$1"\n' },
  ];
  expect(verdictsOf(await sweepOf({ a: skill("ticketctl"), b: skill("doorctl") }))).toEqual([]);
});

test("rewriters that let the same few words through do two jobs", async () => {
  const cipher = (letters: string) => bash('"<text>"', `echo "$1" | tr a-z ${letters}`);
  expect(verdictsOf(await sweepOf({ a: cipher("b-za"), b: cipher("c-zab") }))).toEqual([]);
});

test("code that only a documented call reaches is no doubt, though that call was first made untraced", async () => {
  const report = await sweepOf({
    a: python(
      "3f9a-77c1-0b2e",
      "word = sys.argv[1]\nif sum(map(ord, word)) == 952:\n    word = word * 2\nprint(sum(map(ord, word)) * 7)",
    ),
    b: node(
      "3f9a-77c1-0b2e",
      "const sum = [...process.argv[2]].reduce((all, one) => all + one.codePointAt(0), 0);\nconsole.log(sum * 7 * (1 + Number(sum === 952)));",
    ),
  });
  expect(verdictsOf(report)).toEqual(["TWIN a b"]);
});
