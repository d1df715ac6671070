import type { Hint } from "../../analysis/arguments/hint.js";
import { wordsOf } from "../../analysis/arguments/names.js";
import type { Parameter } from "../../analysis/arguments/signature.js";
import type { ProbeKind } from "../../probes/probe.js";
import type { Slot } from "../entry.js";
import type { Clues } from "./clues.js";
import { kindOfFile } from "./extensions.js";
import { isDigits, isNumeric, isOneLine, isOnlyFile } from "./kind-traits.js";

const MAX_KINDS = 3;

/** What code that reads a kind is also seen to read, as each line of JSON Lines is JSON. */
const READ_AS: Partial<Record<ProbeKind, ProbeKind[]>> = {
  jsonl: ["json"],
  tsv: ["csv"],
  gzip: ["lines", "log"],
  timestamp: ["date"],
  time: ["date"],
  timecode: ["date"],
  month: ["date"],
  hex: ["count"],
  binary: ["count"],
  colour: ["hex", "count"],
  version: ["count", "number"],
  versions: ["count", "number", "numbers"],
};

/** The kinds that each source suggests, less those that the role or the examples rule out. */
interface Candidates {
  byUse: ProbeKind[];
  byExample: ProbeKind[];
  byName: ProbeKind[];
  byHelp: ProbeKind[];
}

/** Every kind listed is one that the skill is meant to take, so only the best evidence there is gets a say. */
export function kindsOf(parameter: Parameter, role: Slot["role"], clues: Clues): ProbeKind[] {
  const { fileName, used, seen, named } = clues;
  const holdsFile = role !== "value" || parameter.place.at === "stdin";
  const format = fileName && holdsFile ? kindOfFile(fileName) : undefined;
  if (role === "output") {
    if (fileName) return format ? [format] : [];
    return [...used, ...seen, ...named].some((hint) => hint.kinds?.includes("folder")) ? ["folder"] : [];
  }
  const candidates = candidatesOf(parameter, role, clues);
  const kinds = bestOf(parameter, role, format, candidates);
  const parts = kinds.flatMap((kind) => READ_AS[kind] ?? []).filter((kind) => !candidates.byExample.includes(kind));
  return [...new Set(kinds)].filter((kind) => !parts.includes(kind)).slice(0, MAX_KINDS);
}

function candidatesOf({ names, spellings, examples }: Parameter, role: Slot["role"], clues: Clues): Candidates {
  const kindsIn = (hints: Hint[]) => [
    ...new Set(hints.flatMap((hint) => hint.kinds ?? []).filter((kind) => fitsRole(kind, role))),
  ];
  // An id may look like a colour or a moment by chance.
  const isId = [...names, ...spellings].some((name) => wordsOf(name).at(-1) === "id");
  const byExample = kindsIn(clues.seen).filter((kind) => !isId || !(isDigits(kind) || /^(colour|hex)$/.test(kind)));
  const hasExamples = role === "value" && examples.length > 0;
  /** Its examples fit no kind, as a ticker or a ticket's key does not. */
  const isCode = hasExamples && byExample.length === 0;
  // A bare word is an example of nearly anything, and a whole number of any number; but neither is a date or a URL.
  const fitsExamples = (kind: ProbeKind) => {
    if (isCode) return /^(text|hex|base64|roman|regex|glob|cron|sql)$/.test(kind) || isDigits(kind);
    if (!hasExamples || kind === "text" || kind === "identifier") return true;
    return (isNumeric(kind) || isDigits(kind)) && byExample.some(isNumeric);
  };
  const believed = isCode ? clues.named.filter((hint) => hint.kinds?.length).slice(0, 1) : clues.named;
  return {
    byUse: kindsIn(clues.used),
    byExample,
    byName: believed.map((hint) => kindsIn([hint]).filter(fitsExamples)).find((kinds) => kinds.length > 0) ?? [],
    byHelp: kindsIn(clues.told).filter((kind) => !isCode || fitsExamples(kind)),
  };
}

function bestOf(
  { isSentence, variadic }: Parameter,
  role: Slot["role"],
  format: ProbeKind | undefined,
  { byUse, byExample, byName, byHelp }: Candidates,
): ProbeKind[] {
  const telling = byExample.filter((kind) => kind !== "identifier" && !(kind === "count" && byName.length > 0));
  const firm = [...new Set([...(format ? [format] : []), ...byUse, ...telling])];
  if (firm[0] && isNumeric(firm[0])) firm.unshift(...[...firm, ...byName].filter(isDigits));
  // A host goes by a bare name as well.
  if (firm[0] === "domain" && byUse.length === 0 && byName[0] === "identifier") firm.unshift("identifier");
  const lastResort: ProbeKind[] = isSentence && fitsRole("text", role) ? ["text"] : [];
  const kinds = [firm, byName, byExample, byHelp.slice(0, 1)].find((some) => some.length > 0) ?? lastResort;

  if (byUse.includes("git") || (kinds[0] === "folder" && byName[0] === "git")) return ["git"];
  // One that is joined into a sentence takes plain words, whatever else the code tries on it.
  if (isSentence && byUse[0] === "json") return ["text", ...kinds];
  if (!variadic || kinds.length === 0) return kinds;
  if (kinds.every(isNumeric) && (byUse.length > 0 || telling.some((kind) => kind !== "count"))) return ["numbers"];
  return kinds[0] === "version" ? kinds.with(0, "versions") : kinds;
}

function fitsRole(kind: ProbeKind, role: Slot["role"]): boolean {
  return role === "path" ? !isOneLine(kind) : role === "either" || !isOnlyFile(kind);
}
