import fc from "fast-check";
import { dump } from "js-yaml";
import { describe, expect, test } from "vitest";
import { readFrontMatter } from "../../src/catalog/front-matter.js";

const read = (text: string | Buffer) => readFrontMatter(Buffer.from(text));
const withYaml = (yaml: string) => read(`---\n${yaml}\n---\nBody\n`);
const CLEAN = "---\nname: mist\ndescription: >-\n  Mist the ferns\n  at dawn.\n---\nBody\n";

describe("as people save it", () => {
  test.each([
    ["a byte order mark", `\ufeff${CLEAN}`],
    ["CRLF", CLEAN.replaceAll("\n", "\r\n")],
    ["CR", CLEAN.replaceAll("\n", "\r")],
    ["spaces at the end of every line", CLEAN.replaceAll("\n", " \t\n")],
    ["a no-break space after a key", CLEAN.replace("name: ", "name:\u00a0")],
    ["no space after a key", CLEAN.replace("name: ", "name:")],
    ["no-break spaces after all keys", "---\nname:\u00a0mist\ndescription:\u00a0Mist the ferns at dawn.\n---\n"],
    ["no body", CLEAN.replace("\nBody\n", "")],
    ["a second block in the body", `${CLEAN}---\nname: other\n---\n`],
  ])("%s", (_, text) => {
    expect(read(text)).toMatchObject({ name: "mist", description: "Mist the ferns at dawn.", flaw: undefined });
  });

  test.each([
    ["description: Two jobs: mist, feed.", "Two jobs: mist, feed."],
    ["description: Two jobs: mist\n  and feed.", "Two jobs: mist and feed."],
    ["description: Mist ferns\nand feed them.", "Mist ferns and feed them."],
    ["description:\n  Use when: the air is dry", "Use when: the air is dry"],
    ['description: "Say "mist" to start"', 'Say "mist" to start'],
    ["description: 'It''s misty: good'", "It's misty: good"],
    ["description: [Beta] Mist ferns", "[Beta] Mist ferns"],
    ["description: `mist` the ferns", "`mist` the ferns"],
    ["description: **Mist** ferns", "**Mist** ferns"],
    ["description: Cut at each --- mark", "Cut at each --- mark"],
    ["description: |\n  One: a\n  Two: b\nhint: [a] [b]", "One: a\nTwo: b"],
    ["description: Old\ndescription: New", "New"],
    ["description: Outer\nmetadata:\n  description: Inner: broken", "Outer"],
    ["description: 1.10", "1.10"],
    ["{ description: In braces }", "In braces"],
  ])("%j", (yaml, description) => {
    expect(withYaml(yaml)).toMatchObject({ description, flaw: undefined });
  });
});

describe("past repair", () => {
  const bomb = Array.from({ length: 9 }, (_, n) => `k${n + 1}: &k${n + 1} [${Array(9).fill(`*k${n}`)}]`).join("\n");

  test.each([
    ["", "is empty", 1],
    ["# Title\n", "no front matter", 1],
    [`\n\n${CLEAN}`, "not at the very start", 3],
    ["---\nname: mist\n", "not closed", 1],
    ["---\n---\n", "no description", 1],
    ["---\nname: mist\ndescription:\n---\n", "description is empty", 3],
    ["---\nname: mist\ndescription: [mist, feed]\n---\n", "not text", 3],
    ['---\nname: mist\ndescription: "never closed\n---\n', "not valid YAML", 3],
    ["---\nname: mist\n  description: Indented\n---\n", "not valid YAML", 3],
    ["---\ndescription: Mist\ntags: [a, b\n---\n", "not valid YAML", 3],
    [`---\ndescription: ${"x".repeat(200_000)}\n---\n`, "limit of 128 kB", 1],
    [`---\ndescription: Mist\nk0: &k0 x\n${bomb}\n---\n`, "16 aliases", expect.any(Number)],
    [`---\ndescription: Mist\ndeep: ${"[".repeat(5000)}${"]".repeat(5000)}\n---\n`, "40 levels", 3],
    [Buffer.from("---\nname: mist\ndescription: café\n---\n", "latin1"), "not UTF-8", 3],
    [Buffer.from(`\ufeff${CLEAN}`, "utf16le"), "not UTF-8", 1],
    [Buffer.from(CLEAN, "utf16le"), "not UTF-8", 1],
  ])("case %#", (text, cause, line) => {
    expect(read(text).flaw).toMatchObject({ cause: expect.stringContaining(cause), line });
  });

  test("an alias that holds itself never reaches the fields", () => {
    expect(() => JSON.stringify(withYaml("description: Mist\nloop: &a [*a]").fields)).not.toThrow();
  });
});

describe("properties", () => {
  test("any description that a YAML writer wrote is read back, whatever the line ends", () => {
    const text = fc.string({ unit: "grapheme", minLength: 1 }).filter((value) => value.trim() !== "");
    const property = fc.property(text, fc.constantFrom("\n", "\r\n"), fc.boolean(), (description, end, hasMark) => {
      const file = `${hasMark ? "\ufeff" : ""}---\n${dump({ name: "mist", description })}---\n`.replaceAll("\n", end);
      expect(read(file).description).toBe(description.trim());
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });

  test("any jumble gives a description, or a flaw on a line of the file", () => {
    const pieces = [
      "name: ",
      "description: ",
      "\n",
      "\n  ",
      "\t",
      "- ",
      ": ",
      '"',
      "'",
      "[",
      "]",
      "{",
      "}",
      "|",
      ">",
      "#",
      "&a ",
      "*a",
      "!x ",
      "---",
      "...",
      "é",
      "x",
      "? ",
      "%",
      "__proto__: ",
    ];
    const property = fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 25, size: "max" }), (parts) => {
      const file = `---\n${parts.join("")}\n---\n`;
      const { description, flaw } = read(file);
      expect(Boolean(description)).toBe(flaw === undefined);
      expect(flaw?.line ?? 1).toBeLessThanOrEqual(file.split("\n").length);
    });
    fc.assert(property, { seed: 1, numRuns: 2000 });
  });
});
