import { expect, test } from "vitest";
import type { SourceFile } from "../../src/analysis/source-file.js";
import { dictionaryOf } from "../../src/inputs/dictionary.js";

test.each<[SourceFile["language"], string, string[]]>([
  ["python", String.raw`re.search(r"(?i)^(?P<tag>NOTE|WARN)-\d{2}", line)`, ["NOTE-77", "WARN-77"]],
  ["javascript", String.raw`text.replace(/[\u00ad™]/g, "").padEnd(3)`, ["\u00ad", "™"]],
  ["python", String.raw`re.match(r"(#\1)(=)\2", line)`, ["#=="]],
  ["shell", `sed 's/%[a-x]+%//' "$1"`, ["%xxx%"]],
  [
    "python",
    `open(name, encoding="utf-8"); exit("give one file to read"); cut("--all", "a[(]b", "[(a]+(")`,
    ["a(b", "[(a]+("],
  ],
])("the phrases of %s: %s", (language, text, phrases) => {
  expect(dictionaryOf([{ path: "main.js", language, text }])).toEqual(phrases);
});
