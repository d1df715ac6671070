import path from "node:path";
import type { ScriptFacts } from "../../analysis/arguments/facts.js";
import { isUntraced } from "../../analysis/arguments/untraced.js";
import type { Codebase } from "../../analysis/codebase.js";
import type { SourceFile } from "../../analysis/source-file.js";
import type { Cuts } from "../cuts.js";
import type { Instructions } from "../instructions/markdown.js";
import { findScriptCalls } from "../instructions/script-calls.js";
import type { ScriptFinder } from "../instructions/script-finder.js";
import type { Call } from "./subcommands.js";

export interface ChosenScript {
  source: SourceFile;
  facts: ScriptFacts;
  calls: Call[];
  /** Where the instructions first name it. Absent when they never do. */
  order?: number;
  /** Whether it installs, checks or serves, and does not do the skill's job. */
  isChore: boolean;
}

const MAX_SCRIPTS = 40;
const TEST =
  /(^|\/)(tests?|__tests__|spec|evals?|fixtures)\/|(^|\/)(test[_-]|conftest\.)|[._-](tests?|spec)\.\w+$|(^|\/)tests?\.\w+$/i;
const MATERIAL =
  /(^|\/)(examples?|templates?|samples?|demos?|references?|assets|static|public|vendor|docs|migrations|hooks)\/|\.(min|config|template|example)\.\w+$|(^|\/)(__init__|setup|example\w*)\.py$/i;
const CHORE =
  /^((un)?install\w*|setup[\w-]*|env[_-]\w+|bootstrap|doctor|login|auth|configure|onboard\w*|(mcp[_-])?server|serve|daemon|(check|install|ensure|setup)[_-](env\w*|deps|dependenc\w+|setup|prereq\w*))$/i;

export const isTest = (file: string) => TEST.test(file) || /\.(bats|t)$/.test(file);

/** Whether a file is a test, an example or the like, going by its path. */
export const isMaterial = (file: string) => TEST.test(file) || MATERIAL.test(file);

/** The scripts that a user of the skill is meant to run, with their documented calls. */
export function chooseScripts(
  instructions: Instructions,
  codebase: Codebase,
  finder: ScriptFinder,
  cuts: Cuts,
): ChosenScript[] {
  if (codebase.sources.length === 0) return [];
  const documented = documentedScripts(instructions, codebase, finder, cuts);
  const chosen: ChosenScript[] = [];
  const programs = codebase.sources.filter((source) => !isMaterial(source.path));
  const helpers = new Set(
    programs
      .slice(0, MAX_SCRIPTS * 4)
      .flatMap((source) =>
        documented.get(source.path)?.calls.length ? codebase.loadedBy(source).slice(1) : codebase.importedBy(source),
      ),
  );
  const ranked = codebase.sources.toSorted(
    (a, b) => (documented.get(a.path)?.order ?? Infinity) - (documented.get(b.path)?.order ?? Infinity) || 0,
  );
  for (const source of ranked) {
    const { order, calls = [] } = documented.get(source.path) ?? {};
    const isCalled = calls.length > 0;
    if (!isCalled && isMaterial(source.path)) continue;
    // Nothing but the instructions can tell how such a file is called, or that it is meant to be.
    if (
      !isCalled &&
      isUntraced(source) &&
      (order === undefined || /\.pm$/.test(source.path) || source.language === "make")
    )
      continue;
    if (order === undefined && (helpers.has(source) || isBuiltElsewhere(source, codebase.sources))) continue;
    if (chosen.length === MAX_SCRIPTS) {
      cuts.add(`${MAX_SCRIPTS} scripts`, source.path);
      continue;
    }
    const facts = codebase.factsOf(source);
    if (!facts.isWhole) cuts.add("code followed for one script", `part of ${source.path}`);
    if (!facts.acts && !calls.some((call) => call.words.length > 0 || call.stdin)) continue;
    const takesInput = facts.signatures.length > 1 || (facts.signatures[0]?.parameters.length ?? 0) > 0;
    if (!isCalled && !takesInput && helpers.has(source)) continue;
    const isChore =
      CHORE.test(path.posix.parse(source.path).name) ||
      TEST.test(source.path) ||
      (!takesInput && (order === undefined || facts.serves));
    chosen.push({ source, facts, calls, order, isChore });
  }
  return chosen;
}

/** TypeScript whose build ships too. */
function isBuiltElsewhere({ path: file }: SourceFile, sources: SourceFile[]): boolean {
  const built = file.replace(/\.ts$/, ".js");
  return (
    built !== file &&
    sources.some((source) => source.path === built || source.path === built.replace(/\bsrc\//, "dist/"))
  );
}

function documentedScripts(instructions: Instructions, codebase: Codebase, finder: ScriptFinder, cuts: Cuts) {
  const documented = new Map<string, { order: number; calls: Call[] }>();
  const note = (script: string, order: number) =>
    documented.get(script) ?? documented.set(script, { order, calls: [] }).get(script);
  const readSnippets = () => {
    for (const [order, { text, form }] of instructions.snippets.entries()) {
      const calls =
        form === "prose" && !/^\s*(python3?|node|bash|perl|ruby) /.test(text)
          ? []
          : findScriptCalls(text, finder, cuts);
      for (const [index, call] of calls.entries()) {
        // A script's bare name in a sentence or a list of files is a mention, not a call without arguments.
        const isBare = call.words.length === 0 && !call.stdin && call.env.length === 0;
        if (isBare && (form !== "fence" || (!call.launched && !text.includes(`/${path.posix.basename(call.script)}`))))
          note(call.script, order + instructions.snippets.length);
        else {
          const known = note(call.script, order);
          if (known) known.order = Math.min(known.order, order);
          known?.calls.push({ ...call, order: order + index / calls.length });
        }
      }
      for (const script of finder.mentionsIn(text)) note(script, order + instructions.snippets.length);
    }
  };
  readSnippets();
  if ([...documented.values()].some(({ calls }) => calls.length > 0)) return documented;

  // The instructions may call a script by its installed name, which is its file name without the extension.
  for (const source of codebase.sources.slice(0, MAX_SCRIPTS * 4)) {
    const file = source.path;
    const { name } = path.posix.parse(file);
    const spellings = new Set([name, name.replaceAll("_", "-"), name.replace(/[_-]cli$/, "")]);
    const shown = [...spellings].filter((word) =>
      instructions.snippets.some(({ text, form }) => form !== "prose" && text.includes(`${word} `)),
    );
    if (shown.length === 0 || TEST.test(file) || source.language === "make") continue;
    const { commands } = codebase.factsOf(source);
    for (const word of shown) if (!commands.has(word)) finder.nickname(word, file);
  }
  readSnippets();
  return documented;
}
