import path from "node:path";
import type { Codebase } from "../analysis/codebase.js";
import { type Cuts, quoteStart } from "./cuts.js";
import type { Entry } from "./entry.js";
import { readHelp } from "./help-text.js";
import type { Instructions } from "./instructions/markdown.js";
import type { Runbooks } from "./runbooks/runbook-entries.js";
import type { Documents } from "./samples/documents.js";
import type { ChosenScript } from "./scripts/choose.js";
import { furtherCalls } from "./scripts/further-calls.js";
import { goAheadMarker } from "./scripts/go-ahead.js";
import { mergeScript } from "./scripts/merge-script.js";
import { programFor } from "./scripts/program.js";
import type { Call } from "./scripts/subcommands.js";
import { withCheckDigits, withKindsFrom } from "./slots/meaning.js";

const MAX_ENTRIES = 40;
/** Beside documented scripts, other commands are mostly asides. */
const MAX_RUNBOOKS_BESIDE_SCRIPTS = 4;

/** What the instructions lead with comes first; then undocumented scripts; installers and demos last. */
export function arrange(
  scripts: ChosenScript[],
  runbooks: Runbooks,
  codebase: Codebase,
  instructions: Instructions,
  documents: Documents,
  cuts: Cuts,
): Entry[] {
  const entriesOf = (chosen: ChosenScript[]) =>
    chosen
      .flatMap((script) => scriptEntries(script, codebase, instructions, documents, cuts))
      .sort((a, b) => a.rank - b.rank)
      .map(({ entry }) => entry);
  const working = scripts.filter((script) => !script.isChore);
  const lead = entriesOf(working.filter((script) => script.order !== undefined));
  const outward = runbooks.entries.filter((entry) => entry.slots.length > 0 && runbooks.outward.has(entry));
  const kept =
    lead.length > 0
      ? cuts.keep(outward, MAX_RUNBOOKS_BESIDE_SCRIPTS, "runbooks beside scripts", nameOf)
      : runbooks.entries;
  const numbered = kept.map((entry, index) => ({ ...entry, id: `runbook ${index + 1}` }));
  const undocumented = entriesOf(working.filter((script) => script.order === undefined));
  // A command with nothing to vary says less than a script that takes input, documented or not.
  const isIdle = (entry: Entry) => entry.slots.length === 0 && undocumented.length > 0;
  const found = [...lead, ...numbered.filter((entry) => !isIdle(entry)), ...undocumented, ...numbered.filter(isIdle)];
  const chores = scripts.filter((script) => script.isChore && (script.order !== undefined || lead.length === 0));
  return thoseThatFit([...found, ...entriesOf(chores)], cuts);
}

const nameOf = ({ id, runbook }: Entry) => (runbook ? quoteStart(runbook) : id);

/** Each script, and the first runbook, has a place before any has a second. The order stays. */
function thoseThatFit(entries: Entry[], cuts: Cuts): Entry[] {
  const firsts = new Map(entries.toReversed().map((entry) => [entry.script, entry]));
  const isFirst = (entry: Entry) => firsts.get(entry.script) === entry;
  const ranked = [...entries.filter(isFirst), ...entries.filter((entry) => !isFirst(entry))];
  const kept = new Set(cuts.keep(ranked, MAX_ENTRIES, "entries", nameOf));
  return entries.filter((entry) => kept.has(entry));
}

function scriptEntries(
  { source, facts, calls, order }: ChosenScript,
  codebase: Codebase,
  instructions: Instructions,
  documents: Documents,
  cuts: Cuts,
) {
  const base = path.posix.basename(source.path);
  const help = readHelp(facts.usage, source.path);
  const ownCalls: Call[] = [...help.usages, ...help.commands].map((words) => ({ words, env: [] }));
  const program = programFor(source, codebase.sources);
  const codeHash = codebase.hashOf(source);
  // A sentence that quotes values is a call only of a script that takes so many.
  const positionals = facts.signatures[0]?.parameters.filter(({ position }) => position !== undefined).length;
  const quoted = help.quoted.map(
    (words): Call => ({ words, env: [], isFurther: words.length !== positionals || facts.signatures.length > 1 }),
  );
  const all = [...calls, ...ownCalls, ...quoted, ...furtherCalls(source, documents.tests)].map((call) =>
    call.stdin && "file" in call.stdin
      ? { ...call, stdin: { ...call.stdin, content: documents.textOf(call.stdin.file) } }
      : call,
  );
  const merged = mergeScript(facts, all, instructions.prose, cuts, source.path);
  const withGoAheads = goAheadMarker({
    told: instructions.prose
      .filter((paragraph) => /--|=/.test(paragraph))
      .flatMap((paragraph) => paragraph.split(/(?<=\.)\s+(?=[A-Z])/)),
    code: codebase.bareText(source),
    variables: facts.variables.flatMap(({ names }) => names),
    isLoose: facts.parser === undefined,
  });
  const about = instructions.prose.filter((paragraph) => paragraph.includes(base)).join(" ");
  return merged.map(({ words, order: shownAt, ...slots }) => {
    const entry: Entry = {
      id: [source.path, ...words].join(" "),
      script: source.path,
      program: [...program, ...words],
      ...slots,
      slots: withGoAheads(
        withCheckDigits(base, withKindsFrom(about || instructions.prose.slice(0, 3).join(" "), slots.slots)),
      ),
      ...(facts.parser && { parser: facts.parser }),
      ...(facts.workFolder && { workFolder: facts.workFolder }),
      source: shownAt === undefined ? "parser" : "instructions",
      documented: order !== undefined,
      codeHash,
    };
    return { entry, rank: shownAt ?? (order ?? 0) + instructions.snippets.length };
  });
}
