import type { Hint } from "./hint.js";

/** Where a slot's value goes in a call. */
export type Place =
  | { at: "positional" }
  /** The key of a `key=value` operand is a joined flag with no dashes. */
  | { at: "flag"; flag: string }
  | { at: "env"; variable: string }
  | { at: "stdin" }
  /** A placeholder in a runbook's text. */
  | { at: "placeholder" }
  /** A key of the one JSON request that travels in `carrier`. */
  | { at: "field"; key: string; carrier: Place; json: "string" | "number" | "boolean" };

/** standard: a library that knows `--` and `--flag=value`. getopts: options must come first. Absent: hand-written. */
export type Parser = "standard" | "getopts";

export type WorkFolder = "folder" | "git";

/** What one source knows about an input. Parameters from all sources are merged, and then become slots. */
export interface Parameter {
  place: Place;
  /** For a positional: which one, from 0, subcommands counted. */
  position?: number;
  /** For a `key=value` operand: the position from which the code takes these for positionals. */
  replaces?: number;
  /** For a flag: every spelling. */
  spellings: string[];
  /** Placeholders, metavars and variable names, best first. */
  names: string[];
  help: string;
  /** Literal values from documented calls. */
  examples: string[];
  /** For one that takes several words: all those of each documented call, as one text. */
  wholeExamples?: string[];
  /** The value in one call, where that is no example of its kind: "", "-", several words, a piped file's text. */
  written?: string;
  /** From what the code does with the value. */
  hints: Hint[];
  /** Whether a parser states all of this, as opposed to our reading it off the code or the examples. */
  declared?: boolean;
  takesValue?: boolean;
  required?: boolean;
  variadic?: boolean;
  repeated?: boolean;
  joined?: boolean;
  choices?: string[];
  default?: string;
  before?: number;
  /** Whether the code falls back on a value that it works out. */
  hasFallback?: boolean;
  /** Whether the code joins its words into one text. */
  isSentence?: boolean;
  /** Whether this subcommand ignores it, though the script reads it for all. */
  isUntouched?: boolean;
  /** Whether the code only asks if this flag is there, as far as was seen. */
  isTested?: boolean;
  /** Whether the code looks for a flag at its position. */
  isFlagSpot?: boolean;
  /** The words that the code compares it with. */
  compared?: string[];
  /** For JSON text: those of its keys that the code names. */
  fields?: string[];
}

/** The inputs of one script under one subcommand. */
export interface Signature {
  /** The subcommand: ["user", "add"], or ["--action", "list"]. */
  words: string[];
  parameters: Parameter[];
  /** Parameters of which exactly one is wanted. */
  alternatives?: Parameter[];
  /** Whether its last word is a second name for another subcommand. */
  isAlias?: boolean;
}

export function parameterAt(place: Place, known: Partial<Parameter> = {}): Parameter {
  const spellings = place.at === "flag" ? [place.flag] : [];
  return { place, spellings, names: [], help: "", examples: [], hints: [], ...known };
}

export function isSameInput(a: Parameter, b: Parameter): boolean {
  if (a.place.at === "flag") return a.spellings.some((spelling) => b.spellings.includes(spelling));
  if (a.place.at === "positional") return b.place.at === "positional" && a.position === b.position;
  if (a.place.at === "env") return b.place.at === "env" && a.place.variable === b.place.variable;
  return a.place.at === b.place.at;
}

/** Where the two disagree, the first is believed. */
function mergeParameters(first: Parameter, second: Parameter): Parameter {
  const merged = { ...second };
  for (const field in first) {
    const value = first[field as keyof Parameter];
    if (value !== undefined) (merged as Record<string, unknown>)[field] = value;
  }
  merged.spellings = union(first.spellings, second.spellings);
  merged.names = union(first.names, second.names);
  merged.help = first.help.includes(second.help) ? first.help : `${first.help} ${second.help}`.trim();
  merged.examples = union(first.examples, second.examples);
  merged.hints = first.hints.concat(second.hints);
  return merged;
}

function union(first: string[], second: string[]): string[] {
  const all = first.concat(second);
  return all.length > 1 ? [...new Set(all)] : all;
}

/** Far more than an entry keeps. Each new one is compared with all the others. */
export const MAX_PARAMETERS = 200;

/** Adds to a list in place while it has room, or merges with the parameter that is there. */
export function addParameter(parameters: Parameter[], added: Parameter): Parameter {
  const known = parameters.find((parameter) => isSameInput(parameter, added));
  if (known) return Object.assign(known, mergeParameters(known, added));
  const copy = mergeParameters(added, parameterAt(added.place));
  if (parameters.length < MAX_PARAMETERS) parameters.push(copy);
  return copy;
}

/** One documented call: the parameters that it gives, each with its literal value if it shows one. */
export type Given = Map<Parameter, string | undefined>;
