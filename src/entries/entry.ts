import type { Role } from "../analysis/arguments/hint.js";
import type { Parser, Place, WorkFolder } from "../analysis/arguments/signature.js";
import type { ProbeKind } from "../probes/probe.js";

/** A document that a skill gives as input: it has either a path or a text. */
export interface Sample {
  /** A file or folder that the skill ships, relative to the skill's folder. */
  path?: string;
  /** Example data from its instructions. */
  text?: string;
  /** With the dot. Empty for a folder, and when there is no telling. */
  extension: string;
  /** Made from what its code reads, so that another skill may be right to refuse it. */
  isMade?: true;
}

export interface Slot {
  /** Unique in its entry; lower case with hyphens. */
  name: string;
  place: Place;
  role: Role;
  /** Likeliest first. Empty when nothing hints at a kind. */
  kinds: ProbeKind[];
  required: boolean;
  /** Takes several words, each as an argument of its own. */
  variadic?: boolean;
  choices?: string[];
  default?: string;
  /** Literal values from the documentation, never placeholders. */
  examples: string[];
  /** What the skill itself gives for a slot that takes a file, a folder or standard input, best first. */
  samples?: Sample[];
  /** Without it the script only rehearses or refuses. If it takes a value, that is `examples[0]`. */
  goesAhead?: true;
  /** The file extension that the documentation shows, with the dot. */
  extension?: string;
  /** Other spellings of its flag. */
  spellings?: string[];
  /** Its flag and value are one word: `--flag=value`. */
  joined?: boolean;
  /** Its flag is repeated for each of several values. */
  repeated?: boolean;
  /** How many of the last words of `program` it goes before, as a global option precedes the subcommand. */
  before?: number;
}

/** One way to call a skill: a command template with typed slots. */
export interface Entry {
  /** Unique in its skill, and free of the skill's name: "scripts/zip.py list", "runbook 2". */
  id: string;
  /** The script's path in the skill. Absent for a runbook. */
  script?: string;
  /** What every call starts with, subcommands included: ["python3", "/skill/scripts/zip.py", "list"]. */
  program: string[];
  /** Shell text with `{{name}}` for each placeholder slot, for an entry that has no script. */
  runbook?: string;
  slots: Slot[];
  parser?: Parser;
  source: "override" | "instructions" | "parser" | "help";
  /** Whether SKILL.md names it or its script. */
  documented: boolean;
  /**
   * The values of each complete documented call, by slot name. A switch is "on", and an output is a bare file name.
   * The words of a variadic slot are joined by spaces, or by line breaks if one of them holds a space.
   */
  examples: Record<string, string>[];
  /** Sets of slots, by name, that are meant to be given together: for when the required ones alone are refused. */
  shapes?: string[][];
  /** What every call carries and no probe varies: fake credentials, and the dummies for missing packages. */
  fixed?: (Pick<Slot, "place" | "joined" | "before"> & { value: string })[];
  /** What it asks to be typed before it goes on, with `{{name}}` for the value of a slot. */
  answers?: string[];
  /** What it expects the working directory to be, when it reads that with no slot to say so. */
  workFolder?: WorkFolder;
  /** Covers the script and the skill's modules that it loads, or the runbook; blind to comments and blank lines. */
  codeHash: string;
}

export interface Plan {
  /** Those that the instructions lead with come first. */
  entries: Entry[];
  /** Why there are no entries. */
  reason?: string;
  /** Set when it has no entry, and yet ships code or shows commands. */
  hasCode?: true;
  /** The files whose code could not be followed, though entries may run it. Absent when there are none. */
  unread?: { path: string; reason: string }[];
  /** What the limits left out, a short line for each limit. */
  cuts: string[];
  /** Covers every file but documentation and packaging metadata, and all that was cut; blind to comments in code. */
  codeHash: string;
  /** A hash of each file of data that its code or runbooks name, by path; blind to line endings. */
  data: Record<string, string>;
  /** Fake values for the tokens and settings that the skill reads. The same name always gets the same value. */
  env: Record<string, string>;
  /** Fake contents for the credential files that it reads, by paths that start with "~/". Absent when there are none. */
  homeFiles?: Record<string, string>;
  /** External commands that its code or instructions may run. */
  commands: string[];
  /** Other paths at which its code expects the skill's own folder. */
  aliases: string[];
  /** Top-level names of the Python modules that it imports, its own left out. */
  pythonImports: string[];
}
