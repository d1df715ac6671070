import { expect, test } from "vitest";
import { checkFiles, madeUpText, skillFile, verdicts } from "../support/skill-files.js";

const own = (seed: number, length = 300) => madeUpText(seed, length, 1e6);

/** Each skill is described by words of its own, and the first skill's instructions say those of the first. */
function judge(bodies: string[], scripts: string[] = []) {
  const files = bodies.flatMap((body, n) => [
    [`s${n}/SKILL.md`, skillFile(`s${n}`, own(100 + n, 8), `${body}\n`)],
    ...(scripts[n] ? [[`s${n}/scripts/run${n}.py`, scripts[n]]] : []),
  ]);
  return checkFiles(Object.fromEntries(files)).then(verdicts);
}

const ORIGINAL = `${own(100, 8)} ${own(1)}`;

test("finds a copy under a new name and description, reflowed and lightly edited", async () => {
  const edited = `# New title\n${ORIGINAL.toUpperCase().replace(/((?:\S+ ){9})/g, "$1\r\n")} ${own(2, 10)}`;
  expect(await judge([ORIGINAL, edited, own(3)])).toEqual(["COPIED_CONTENT s0 s1"]);
});

test("finds a copy of text that has no spaces", async () => {
  const text = Array.from({ length: 300 }, (_, n) => String.fromCodePoint(0x4e00 + ((n * n) % 997))).join("");
  expect(await judge([`${own(100, 8)} ${text}`, `${own(100, 8)} 新${text}完`])).toEqual(["COPIED_CONTENT s0 s1"]);
});

test.each([
  ["no-break spaces", (text: string) => text.replaceAll(" ", "\u00a0")],
  ["curly quotes", (text: string) => text.replaceAll("'", "’")],
  ["decomposed accents", (text: string) => text.normalize("NFD")],
])("finds a copy that was saved with %s", async (_, save) => {
  const text = `${own(100, 8)} ${own(1).replaceAll("x", "é's")}`;
  expect(await judge([text, save(text)])).toEqual(["COPIED_CONTENT s0 s1"]);
});

test("a script past the limit plays no part", async () => {
  const scripts = (times: number) => [own(2).repeat(times), own(3).repeat(times)];
  expect(await judge([ORIGINAL, ORIGINAL], scripts(1))).toEqual([]);
  expect(await judge([ORIGINAL, ORIGINAL], scripts(2500))).toEqual(["COPIED_CONTENT s0 s1"]);
});

test("many copies are one finding", async () => {
  expect(await judge(Array(12).fill(ORIGINAL))).toHaveLength(1);
  expect(await judge([0, 1, 2, 3, 4].map((n) => `${ORIGINAL} ${own(n + 5, 1)}`))).toEqual([
    "COPIED_CONTENT s0 s1 s2 s3 s4",
  ]);
});

test("short instructions are a copy when the script is, and not when it is another", async () => {
  const short = "Run the script on the input, and show what it prints.";
  expect(await judge([short, short, short], [own(1), `${own(1)} # copy`, own(2)])).toEqual(["COPIED_CONTENT s0 s1"]);
  expect(await judge([short, short])).toEqual([]);
});

test("a shared library is no copy", async () => {
  expect(await judge([own(1, 60), own(2, 60)], [own(3, 5000), own(3, 5000)])).toEqual([]);
});

test("a shared licence is no copy", async () => {
  const licence = `# Permission is hereby granted, ${own(9, 900)}\n\n`;
  const short = "Run the script on the input, and show what it prints.";
  expect(await judge([short, short], [licence + own(1, 40), licence + own(2, 40)])).toEqual([]);
});

test("a template is no copy, whether two skills use it or many", async () => {
  const filled = (n: number) => `${own(100 + n, 8)} ${own(9, 600)}`;
  expect(await judge([0, 1].map(filled))).toEqual([]);
  expect(await judge(Array(5).fill(own(9)))).toEqual([]);
  const script = (n: number) => `${own(8, 400)} ${own(20 + n, 40)}`;
  const six = [0, 1, 2, 3, 4, 5];
  expect(await judge(six.map(filled), six.map(script))).toEqual([]);
});
