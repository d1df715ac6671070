import { isSecretName } from "../../secrets/names.js";
import type { Equivalence } from "../equivalences.js";
import { leavesOf } from "../json.js";
import { NOISE } from "../noise.js";

export interface Word {
  text: string;
  /** The flag just before it, or the field that holds it. A switch before a positional looks the same. */
  flag?: string;
  /** Holds some of the call's input. */
  input?: boolean;
  /** Often left to a default, so it is compared only where both sides give it. */
  optional?: boolean;
}

/** A command or request with its spelling folded. */
export interface Parts {
  /** "kubectl", or "POST api.example.com". */
  program: string;
  request: boolean;
  flags: string[];
  words: Word[];
  /** Which credentials it uses, each by its variable or its mask, and how it connects. */
  access: string[];
  /** What an equivalence says makes no difference. */
  asides: [Equivalence, string][];
  /** As a user would read it. */
  shown: string;
}

/** In place of a value whose absence says something: a field that is cleared, a switch in a query. */
export const EMPTY = "(empty)";
const LONGEST_SHOWN = 4000;
/** A secret of the skill's own, or one that was made up for a variable. */
const CREDENTIAL = /\[(?:redacted(?:-[\da-f]{4})?|\$\w+)\]/g;
const ONLY_CREDENTIAL = new RegExp(`^(?:\\w+ )?(?:${CREDENTIAL.source})$`);

export function emptyParts(program: string, request = false): Parts {
  return { program, request, flags: [], words: [], access: [], asides: [], shown: "" };
}

/** A credential is no part of what a step asks for, so it is kept apart. Says whether any word was left. */
export function addWord(parts: Parts, { text, ...rest }: Word): boolean {
  const isSignature = text.includes(NOISE) && isSecretName(rest.flag ?? "");
  if (ONLY_CREDENTIAL.test(text) || isSignature || /^(authorization|cookie)$/.test(rest.flag ?? "")) {
    parts.access.push(text);
    return false;
  }
  parts.access.push(...(text.match(CREDENTIAL) ?? []));
  parts.words.push({ text: text.replace(CREDENTIAL, "[redacted]"), ...rest });
  return true;
}

export function addField(parts: Parts, name: string, text: string, optional = false): void {
  // A random value says nothing, unless its being there makes a request safe to repeat.
  const isNoise = text === NOISE && !/idempot/i.test(name);
  if (!text || isNoise || !addWord(parts, { text, flag: name, ...(optional && { optional }) })) return;
  if (!parts.flags.includes(name)) parts.flags.push(name);
}

/** In what creates a thing, an empty field is one left out. In what changes it, an empty field `clears`. */
export function addJson(parts: Parts, json: object, prefix = "", clears = true): void {
  for (const { path, value } of leavesOf(json)) {
    const name = path.filter((key) => typeof key === "string").join(".");
    const isEmpty = typeof value === "object" || value === "";
    if (!isEmpty || (clears && name)) addField(parts, prefix + name || "body", isEmpty ? EMPTY : String(value));
  }
}

export function oneLine(text: string): string {
  return text.slice(0, LONGEST_SHOWN).replace(/\s+/g, " ").trim();
}

/** A step that no command was recorded for, but that a changed file shows. */
export function stepOn(
  path: string,
  program: string,
  shown: string,
  ...fields: Required<Pick<Word, "text" | "flag">>[]
): Parts {
  const words = [{ text: path, flag: "path" }, ...fields];
  return { ...emptyParts(program), flags: [...new Set(words.map(({ flag }) => flag))], words, shown: oneLine(shown) };
}
