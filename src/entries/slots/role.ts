import type { Hint } from "../../analysis/arguments/hint.js";
import type { Parameter } from "../../analysis/arguments/signature.js";
import type { Slot } from "../entry.js";
import type { Clues } from "./clues.js";

type Role = Slot["role"];

const has = (hints: Hint[], role: Role) => hints.some((hint) => hint.role === role);
const firstRole = (hints: Hint[]) => hints.find((hint) => hint.role)?.role;

/** How a parameter's value arrives. The first kind of evidence that says anything decides. */
export function roleOf(parameter: Parameter, clues: Clues): Role {
  if (parameter.place.at === "stdin") return "value";
  const { used, named } = clues;
  const isNamedOutput = has(named, "output") || parameter.spellings.join() === "-o";
  const ofFile = roleOfOpenedFile(parameter, clues, isNamedOutput);
  if (ofFile) return ofFile;
  if (isNamedOutput) return namesNoFile(parameter, clues) ? "value" : "output";
  if (has(used, "value") && !has(used, "either")) return firstRole(named) === "selector" ? "selector" : "value";
  return documentedRole(parameter, clues);
}

/** For a value that the code is seen to read from or write to. */
function roleOfOpenedFile(
  { spellings, names }: Parameter,
  { used, named, seen }: Clues,
  isNamedOutput: boolean,
): Role | undefined {
  const isWritten = has(used, "output");
  if (isWritten && isNamedOutput) return "output";
  if (has(used, "path"))
    return [...spellings, ...names.slice(0, 1)].some((name) => /^-*out(put|file|dir|path|folder|[-_]|$)/i.test(name))
      ? "output"
      : "path";
  if (!isWritten) return undefined;
  // What is written in a workspace joins what is there.
  if ([...spellings, ...names].some((name) => /(workspace|vault)$/i.test(name))) return "path";
  return has(named, "value") && !has(seen, "path") ? undefined : "output";
}

/** `--output json` names a format, and `--destination Paris` a place. */
function namesNoFile({ examples, help }: Parameter, { named, seen }: Clues): boolean {
  const isFolder = named.some((hint) => hint.kinds?.includes("folder"));
  const isWord = !isFolder && seen.length > 0 && !has(seen, "path") && !examples.some((word) => /^out/i.test(word));
  return isWord || /\bformat\b|格式/i.test(help.slice(0, 20));
}

/** By the examples, then the names, then the help text. */
function documentedRole({ examples }: Parameter, { used, seen, named, told }: Clues): Role {
  if (has(seen, "path")) return has(seen, "value") ? "either" : "path";
  const byName = firstRole(named);
  if (byName === "selector") return byName;
  // The code asks whether a file of that name exists.
  if (has(used, "either")) return byName === "value" || has(seen, "value") ? "either" : "path";
  // A path from the root that was not taken for a file's is a web site's.
  if (examples.length > 0 && examples.every((example) => example.startsWith("/"))) return "value";
  if (has(seen, "value")) {
    const isCalledFile = byName === "path" || (byName !== "value" && has(told, "path"));
    const areBareWords = seen.every((hint) => (hint.kinds?.[0] ?? "identifier") === "identifier");
    return isCalledFile && areBareWords ? "either" : "value";
  }
  if (byName && byName !== "either") return byName;
  return firstRole(told) ?? "either";
}
