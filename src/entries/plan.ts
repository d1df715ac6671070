import { Codebase } from "../analysis/codebase.js";
import type { SourceFile } from "../analysis/source-file.js";
import { TOO_NESTED } from "../analysis/tree/parsed-file.js";
import { hashData } from "../base/hash.js";
import type { Skill } from "../catalog/skill.js";
import { arrange } from "./arrange.js";
import { Cuts } from "./cuts.js";
import type { Entry, Plan } from "./entry.js";
import { type Instructions, readInstructions } from "./instructions/markdown.js";
import { ScriptFinder } from "./instructions/script-finder.js";
import { namedBy, withoutUsage } from "./named-files.js";
import { needsOf } from "./needs.js";
import { splitNested } from "./nested-skills.js";
import { type Override, overrideSlot } from "./override.js";
import { hashDataFiles, hashFile, learnPackagedNames } from "./packaging.js";
import { findRunbooks } from "./runbooks/runbook-entries.js";
import { Documents } from "./samples/documents.js";
import { withSamples } from "./samples/slot-samples.js";
import { type ChosenScript, chooseScripts } from "./scripts/choose.js";
import { listFiles, readSources, SIZE_LIMIT, type SkillFile, TOO_LARGE } from "./sources.js";

const REASONS = {
  "no-commands": "it has no script and its instructions hold no shell commands",
  "missing-script": "its instructions run a script that it does not ship",
  "no-work": "its shell commands only set up, look around or arrange files",
  "only-context": "its commands only fetch what its prose then works on",
  "no-program": "its code is libraries, tests or templates, with no script to run",
  "too-large": "its SKILL.md is larger than 512 KiB, and was not read for commands",
  override: "its override lists no usage that can be run",
};

type Hashes = "codeHash" | "data";

interface Options {
  override?: Override;
  sources?: SourceFile[];
}

/** How to call a skill, from its instructions and code. Nothing is executed, and its name and description play no part. */
export function planSkill(skill: Skill, options: Options = {}): Plan {
  const { calls, hashes } = draftPlan(skill, options);
  return { ...calls, ...hashes() };
}

/** The plan without its hashes, which take a reading of every file. */
export const planCalls = (skill: Skill, options: Options) => draftPlan(skill, options).calls;

function draftPlan(skill: Skill, options: Options) {
  const { folder } = skill;
  const { override = {} } = options;
  const cuts = new Cuts();
  const { files, isWhole } = folder ? listFiles(folder, cuts) : { files: [], isWhole: true };
  const sources = options.sources ?? (folder ? readSources(folder, files) : []);
  for (const source of sources) if (source.isTooLarge) cuts.add(SIZE_LIMIT, source.path);
  const [markdown, ...linked] = sources.filter((source) => source.language === "markdown");
  const written = readInstructions(markdown ?? { text: "" }, linked);
  const codebase = new Codebase(
    sources.filter((source) => source.language !== "markdown"),
    written.snippets.map(({ text }) => text).join("\n"),
  );
  const finder = new ScriptFinder(codebase.sources);
  if (folder) learnPackagedNames(folder, files, finder);

  const instructions = override.usage ? instructionsOf(override.usage) : written;
  const scripts = chooseScripts(instructions, codebase, finder, cuts);
  const runbooks = findRunbooks(instructions, finder, cuts);
  const documents = new Documents(folder, splitNested(files).own, written.fences);
  const found = override.usage
    ? statedEntries(arrange(scripts.map(asStated), runbooks, codebase, instructions, documents, cuts))
    : arrange(scripts, runbooks, codebase, instructions, documents, cuts);

  // Code too large to read may be what any entry runs.
  const oversize = new Set(codebase.sources.flatMap((source) => (source.isTooLarge ? source.path : [])));
  const tooLarge = files.filter((file) => oversize.has(file.path)).map((file) => folder && hashFile(folder, file));
  const entries = found
    .map((entry) => withSamples(entry, documents))
    .map((entry) => ({
      ...entry,
      slots: entry.slots.map((slot) => overrideSlot(slot, override)),
      codeHash: tooLarge.length > 0 ? hashData([entry.codeHash, tooLarge]) : entry.codeHash,
    }));

  const needs = needsOf(entries, codebase, runbooks, files, skill);
  const unread = unreadFiles(entries, codebase);
  for (const { path, reason } of unread) if (reason === TOO_NESTED) cuts.add("nesting in a script", path);
  const hashes = (): Pick<Plan, Hashes> => {
    const { code, others, data } = contentsOf(folder, files, codebase, runbooks.entries);
    // What was cut is in no entry's hash. Files that were never listed make the hash the folder's own.
    const pages = files.filter((file) =>
      [markdown, ...linked].some((one) => one?.isTooLarge && one.path === file.path),
    );
    const uncut = cuts.lines.length > 0 && [
      pages.map((page) => folder && hashFile(folder, page)),
      instructions.snippets.filter(({ form }) => form !== "prose"),
      isWhole || folder,
    ];
    return { codeHash: hashData([code, others, runbooks.entries.map((entry) => entry.codeHash), uncut]), data };
  };
  const lack = runbooks.lack !== "missing-script" && codebase.sources.length > 0 ? "no-program" : runbooks.lack;
  const cause = markdown?.isTooLarge ? "too-large" : lack;
  const calls: Omit<Plan, Hashes> = {
    entries,
    ...(entries.length === 0 && { reason: REASONS[override.usage ? "override" : cause] }),
    ...(entries.length === 0 && cause !== "no-commands" && { hasCode: true }),
    ...(unread.length > 0 && { unread }),
    cuts: cuts.lines,
    ...needs,
    env: { ...needs.env, ...override.env },
  };
  return { calls, hashes };
}

/** The bare text of each file of code, a hash of each other file, and those hashes that are of named data. */
function contentsOf(folder: string | undefined, files: SkillFile[], codebase: Codebase, runbooks: Entry[]) {
  const read = codebase.sources.filter((source) => source.text);
  const code = Object.fromEntries(read.map((source) => [source.path, codebase.bareText(source)]));
  const isNamed = namedBy([
    ...Object.entries(code).map(([file, text]) => withoutUsage(text, file)),
    ...runbooks.flatMap((entry) => entry.runbook ?? []),
  ]);
  const unread = files.filter((file) => !Object.hasOwn(code, file.path));
  const others = folder ? hashDataFiles(folder, unread, isNamed) : {};
  const scripts = new Set(codebase.sources.map((source) => source.path));
  const data = Object.fromEntries(Object.entries(others).filter(([file]) => !scripts.has(file) && isNamed(file)));
  return { code, others, data };
}

function unreadFiles(entries: Entry[], codebase: Codebase): NonNullable<Plan["unread"]> {
  const scripts = codebase.sources.filter((source) => entries.some((entry) => entry.script === source.path));
  const loaded = new Set(scripts.flatMap((script) => codebase.loadedBy(script)));
  return codebase.sources.flatMap((source) => {
    const reason = source.isTooLarge ? TOO_LARGE : loaded.has(source) && codebase.flawOf(source);
    return reason ? [{ path: source.path, reason }] : [];
  });
}

/** In an override, a plain word after the script is always a subcommand. */
function asStated(script: ChosenScript): ChosenScript {
  return { ...script, facts: { ...script.facts, mayBeSubcommand: () => true, usage: "" } };
}

function statedEntries(entries: Entry[]): Entry[] {
  return entries.flatMap((entry) => (entry.source === "instructions" ? [{ ...entry, source: "override" }] : []));
}

/** Each usage is a fence of its own, under a heading that keeps it apart from the others. */
function instructionsOf(usage: string[]): Instructions {
  const fences = usage.map((line) => `## Alternative\n\n~~~~~~~~bash\n#!/bin/bash\n${line}\n~~~~~~~~\n`);
  return readInstructions({ text: fences.join("\n") });
}
