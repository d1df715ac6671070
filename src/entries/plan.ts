import { hashData } from "../base/hash.js";
import type { Skill } from "../catalog/skill.js";
import { arrange } from "./arrange.js";
import { Codebase } from "./code/codebase.js";
import type { Plan, SourceFile } from "./entry.js";
import { type Instructions, readInstructions } from "./instructions/markdown.js";
import { ScriptFinder } from "./instructions/script-finder.js";
import { needsOf } from "./needs.js";
import { type Override, overrideSlot } from "./override.js";
import { hashDataFiles, learnPackagedNames } from "./packaging.js";
import { findRunbooks } from "./runbooks/runbook-entries.js";
import { chooseScripts } from "./scripts/choose.js";
import { listFiles, readSources } from "./sources.js";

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
  // In an override, a plain word after the script is always a subcommand, and no other subcommand is called.
  const stated = scripts.map((script) => ({
    ...script,
    facts: { ...script.facts, mayBeSubcommand: () => true, usage: "" },
  }));
  const arranged = override?.usage
    ? arrange(stated, runbooks, codebase, instructions).filter((entry) => entry.source === "instructions")
    : arrange(scripts, runbooks, codebase, instructions);
  const entries = arranged.map((entry) =>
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
