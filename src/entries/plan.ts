import path from "node:path";
import { hashData } from "../base/hash.js";
import type { Skill } from "../catalog/skill.js";

import { type ChosenScript, chooseScripts } from "./choose-scripts.js";
import { Codebase } from "./code/codebase.js";
import type { Entry, Plan, SourceFile } from "./entry.js";
import { readHelp } from "./help-text.js";
import { type Instructions, readInstructions } from "./instructions/markdown.js";
import { ScriptFinder } from "./instructions/script-finder.js";
import { needsOf } from "./needs.js";
import { type Override, overrideSlot } from "./override.js";
import { hashDataFiles, learnPackagedNames } from "./packaging.js";
import { programFor } from "./program.js";
import { findRunbooks, type Runbooks } from "./runbooks/runbook-entries.js";
import { type Call, mergeScript } from "./script-entries.js";
import { withKindsFrom } from "./slots/meaning.js";
import { listFiles, readSources } from "./sources.js";

const MAX_ENTRIES = 24;
/** Beside documented scripts, other commands are mostly asides. */
const MAX_RUNBOOKS_BESIDE_SCRIPTS = 4;

const REASONS = {
  "no-commands": "it has no script and its instructions hold no shell commands",
  "missing-script": "its instructions run a script that it does not ship",
  "no-work": "its shell commands only set up, look around or arrange files",
  "no-program": "its code is libraries, tests or templates, with no script to run",
  override: "its override lists no usage that can be run",
};

/** How to call a skill, from its instructions and code. Nothing is executed, and its name and description play no part. */
export function planSkill(skill: Skill, options: { override?: Override; sources?: SourceFile[] } = {}): Plan {
  const { folder } = skill;
  const { override } = options;
  const files = folder ? listFiles(folder) : [];
  const sources = options.sources ?? (folder ? readSources(folder, files) : []);
  const written = readInstructions(sources.find((source) => source.language === "markdown")?.text ?? "");
  const codebase = new Codebase(
    sources.filter((source) => source.language !== "markdown"),
    written.snippets.map(({ text }) => text).join("\n"),
  );
  const finder = new ScriptFinder(codebase.sources);
  if (folder) learnPackagedNames(folder, files, finder);

  const instructions = override?.usage ? instructionsOf(override.usage) : written;
  const scripts = chooseScripts(instructions, codebase, finder).filter(
    (script) => !override?.usage || script.order !== undefined,
  );
  const runbooks = findRunbooks(instructions, finder);
  const entries = arrange(scripts, runbooks, codebase, instructions).map((entry) =>
    override
      ? {
          ...entry,
          slots: entry.slots.map((slot) => overrideSlot(slot, override)),
          ...(override.usage && { source: "override" as const }),
        }
      : entry,
  );

  const needs = needsOf(
    entries,
    codebase,
    runbooks,
    files.map((file) => file.path),
    skill,
  );
  const lack = override?.usage
    ? "override"
    : runbooks.lack !== "missing-script" && codebase.sources.length > 0
      ? "no-program"
      : runbooks.lack;
  const code = new Map(
    codebase.sources.flatMap((source) => (source.text ? [[source.path, codebase.bareText(source)]] : [])),
  );
  const isNamedInCode = (name: string) => name.length > 1 && [...code.values()].some((text) => text.includes(name));
  const data = folder
    ? hashDataFiles(
        folder,
        files.filter((file) => !code.has(file.path)),
        isNamedInCode,
      )
    : {};
  return {
    entries,
    ...(entries.length === 0 && { reason: REASONS[lack] }),
    codeHash: hashData([Object.fromEntries(code), data, runbooks.entries.map((entry) => entry.codeHash)]),
    ...needs,
    env: { ...needs.env, ...override?.env },
    proseWords: written.proseWords,
  };
}

/** Each usage is a fence of its own, under a heading that keeps it apart from the others. */
function instructionsOf(usage: string[]): Instructions {
  return readInstructions(
    usage.map((line) => `## Alternative\n\n~~~~~~~~bash\n#!/bin/bash\n${line}\n~~~~~~~~\n`).join("\n"),
  );
}

/** What the instructions lead with comes first; then undocumented scripts; installers and demos last. */
function arrange(scripts: ChosenScript[], runbooks: Runbooks, codebase: Codebase, instructions: Instructions): Entry[] {
  const entriesOf = (chosen: ChosenScript[]) =>
    chosen
      .flatMap((script) => scriptEntries(script, codebase, instructions))
      .sort((a, b) => a.rank - b.rank)
      .map(({ entry }) => entry);
  const working = scripts.filter((script) => !script.isChore);
  const lead = entriesOf(working.filter((script) => script.order !== undefined));
  const kept = runbooks.entries
    .filter((entry) => lead.length === 0 || (entry.slots.length > 0 && runbooks.outward.has(entry)))
    .slice(0, lead.length > 0 ? MAX_RUNBOOKS_BESIDE_SCRIPTS : undefined);
  const numbered = kept.map((entry, index) => ({ ...entry, id: `runbook ${index + 1}` }));
  const undocumented = entriesOf(working.filter((script) => script.order === undefined));
  const found = [
    ...lead,
    ...numbered.slice(0, MAX_ENTRIES - Math.min(undocumented.length, MAX_ENTRIES / 3)),
    ...undocumented,
  ];
  const chores = scripts.filter((script) => script.isChore && (script.order !== undefined || lead.length === 0));
  return [...found, ...entriesOf(chores)].slice(0, MAX_ENTRIES);
}

function scriptEntries({ source, facts, calls, order }: ChosenScript, codebase: Codebase, instructions: Instructions) {
  const { name, base } = path.posix.parse(source.path);
  const isProgram = (word: string) => [name, base].includes(path.posix.basename(word));
  const help = readHelp(facts.usage, isProgram);
  const ownCalls: Call[] = [...help.usages, ...help.commands].map((words) => ({ words, env: [] }));
  const program = programFor(source, codebase.sources);
  const codeHash = codebase.hashOf(source);
  const merged = mergeScript(facts, [...calls, ...ownCalls], instructions.prose, MAX_ENTRIES);
  const about = instructions.prose.filter((paragraph) => paragraph.includes(base)).join(" ");
  return merged.map(({ words, order: shownAt, ...slots }) => {
    const entry: Entry = {
      id: [source.path, ...words].join(" "),
      script: source.path,
      program: [...program, ...words],
      ...slots,
      slots: withKindsFrom(about || instructions.prose.slice(0, 3).join(" "), slots.slots),
      ...(facts.parser && { parser: facts.parser }),
      ...(facts.workFolder && { workFolder: facts.workFolder }),
      source: shownAt === undefined ? "parser" : "instructions",
      documented: order !== undefined,
      codeHash,
    };
    return { entry, rank: shownAt ?? (order ?? 0) + instructions.snippets.length };
  });
}
