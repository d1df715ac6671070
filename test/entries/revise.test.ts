import fc from "fast-check";
import { expect, test } from "vitest";
import { variablesAskedFor } from "../../src/entries/asked-variables.js";
import type { Entry } from "../../src/entries/entry.js";
import { reviseEntry } from "../../src/entries/revise.js";
import { usageOf } from "../support/plans.js";

const BLANK: Entry = {
  id: "t.py",
  script: "t.py",
  program: ["python3", "/skill/t.py"],
  slots: [],
  source: "parser",
  documented: true,
  examples: [],
  codeHash: "",
};

const SAID: [string, string, string[]][] = [
  [
    "argparse",
    "usage: t.py [-h] --zone ZONE [--style {a,b}]\n            [--all]\n            file\nt.py: error: the following arguments are required: --zone, file",
    ["t.py <file:path> <--zone:value/identifier> [--style:a|b] [--all]"],
  ],
  [
    "argparse subcommands",
    "usage: t.py [-h] {add,list} ...\nt.py: error: the following arguments are required: cmd",
    ["t.py add", "t.py list"],
  ],
  [
    "click",
    "Usage: t.py [OPTIONS] URL\n\nOptions:\n  -n, --tries INTEGER  How often.  [default: 2]\n  --mode [a|b]  [required]\n  --help  Show this.",
    ["t.py <url:value/url> <--mode:a|b> [--tries:value/count]"],
  ],
  [
    "typer",
    " Usage: t.py [OPTIONS] COMMAND [ARGS]...\n╭─ Commands ───────╮\n│ sync    Sync it  │\n│ prune   Prune it │\n╰──────────────────╯",
    ["t.py sync", "t.py prune"],
  ],
  [
    "commander",
    "Usage: t [options] [command]\n\nCommands:\n  get <url>       fetch\n  ls|list [dir]   list\n  help [command]  display help",
    ["t.py get <url:value/url>", "t.py ls <dir:path/folder>"],
  ],
  [
    "commander's refusal",
    "error: required option '-z, --zone <name>' not specified",
    ["t.py <--zone:value/identifier>"],
  ],
  [
    "yargs",
    "Options:\n  --size  Pixels  [number] [required]\n\nMissing required argument: size",
    ["t.py <--size:value/count>"],
  ],
  [
    "a hand-written usage",
    "Usage: python3 t.py <start-date> <end-date>",
    ["t.py <start-date:value/date> <end-date:value/date>"],
  ],
  ["a usage with a remark", "usage: t.py <year>, from 1 to 3999", ["t.py <year:value/year>"]],
  ["a list of commands", "Unknown command: x. Available commands: up, down", ["t.py up", "t.py down"]],
  [
    "Chinese",
    "用法: t.py <命令> [参数]\n\n命令:\n  search <关键词>   搜索\n  hot   热榜",
    ["t.py search <关键词:value/text>", "t.py hot"],
  ],
  ["a crash", "Traceback (most recent call last):\n  File \"t.py\", line 1\nKeyError: 'x'", []],
];

test.each(SAID)("learns from %s, once", (_, said, expected) => {
  const revised = reviseEntry(BLANK, said);
  expect(revised.map(usageOf)).toEqual(expected);
  for (const entry of revised) expect(reviseEntry(entry, said)).toEqual([]);
});

test.each([
  ["t.py: error: argument --zone: invalid int value: 'x'", "t.py <--zone:value/count>"],
  ["t.py: error: argument --zone: invalid choice: 'x' (choose from 'n', 's')", "t.py <--zone:n|s>"],
  ["ValueError: time data 'x' does not match format '%Y-%m-%d'", "t.py <--zone:value/date>"],
  ["t.py: error: unrecognized arguments: --zone x", "t.py"],
])("corrects a slot from %j", (said, expected) => {
  const [entry] = reviseEntry(BLANK, "Error: --zone is required");
  expect(reviseEntry(entry as Entry, said).map(usageOf)).toEqual([expected]);
});

test("no shuffle of help lines throws, or gives two slots one name", () => {
  const lines = SAID.flatMap(([, said]) => said.split("\n"));
  const property = fc.property(fc.array(fc.constantFrom(...lines), { maxLength: 12 }), (said) => {
    for (const entry of reviseEntry(BLANK, said.join("\n"))) {
      expect(new Set(entry.slots.map((slot) => slot.name)).size).toBe(entry.slots.length);
    }
  });
  fc.assert(property, { seed: 2, numRuns: 300 });
});

test.each([
  ["Error: ACME_API_KEY is not set", ["ACME_API_KEY"]],
  ["KeyError: 'WIKI_HOST'", ["WIKI_HOST"]],
  ["t.sh: line 3: TOKEN: unbound variable", ["TOKEN"]],
  ["请设置环境变量 APP_ID 和 APP_SECRET", ["APP_ID", "APP_SECRET"]],
  ["Error [ERR_MODULE_NOT_FOUND]: package is missing", []],
  ["the following arguments are required: INPUT_FILE", []],
])("finds the variables that %j asks for", (said, names) => {
  expect(Object.keys(variablesAskedFor(said))).toEqual(names);
});
