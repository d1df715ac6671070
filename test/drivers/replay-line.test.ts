import { execaSync } from "execa";
import fc from "fast-check";
import { parse } from "unbash";
import { expect, test } from "vitest";
import { replayLine } from "../../src/drivers/script/replay-line.js";
import { witnessBlocks } from "../../src/report/blocks/witness.js";
import { escapeText } from "../../src/report/text/escape.js";
import { redactSecrets } from "../../src/secrets/redact.js";
import { layOut } from "../support/file-tree.js";

const SECRET = "h4Tq9'Zx\\w2";
const PIECES = [
  "'",
  '"',
  "\\",
  "$(touch x)",
  "`id`",
  "\n",
  " ",
  ";",
  "!",
  "\u202e",
  "\u001b",
  "é",
  "password=",
  SECRET,
];
const text = fc.array(fc.oneof(fc.constantFrom(...PIECES), fc.string({ maxLength: 4 }))).map((all) => all.join(""));
const mask = (word: string) => redactSecrets(word, [SECRET]);

test("for any skill text, the printed line is one command with the intended arguments", () => {
  const cwd = layOut();
  const property = fc.property(text, text, text, fc.boolean(), (id, word, file, isRunbook) => {
    const of = { entry: "runbook 1", isRunbook, values: { name: word } };
    const replay = replayLine(
      { calls: [{ argv: ["tool", word], of }], placements: [{ name: "in", text: file }] },
      mask,
    );
    const side = { replay, command: "", did: [], standIns: [] };
    const [line] = witnessBlocks({ input: "", diff: [], sides: [side, side] }, [`a${id}`, "b"]).at(-1).lines;
    expect(escapeText(line)).toBe(line);
    expect(parse(line).commands).toHaveLength(1);
    const { stdout } = execaSync("bash", ["--norc", "-c", `skilltwin() { printf '%s\\0' "$@"; }\n${line}`], { cwd });
    const call = isRunbook ? ["--entry", "--", "runbook 1", `name=${mask(word)}`] : ["--", "tool", mask(word)];
    expect(stdout.split("\0").slice(0, -1)).toEqual(["run", `a${id}`, "--text", `in=${mask(file)}`, ...call]);
  });
  fc.assert(property, { seed: 1, numRuns: 150 });
});
