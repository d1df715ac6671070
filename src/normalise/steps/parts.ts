import { clip } from "../../base/wording.js";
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
  /** As a user would read it. */
  shown: string;
}

const CREDENTIAL =
  /token(?!s)|secret|passw|api[-_]?key|access[-_]?key|^-*(key|appid|sign|signature|nonce)$|auth|cookie|session/i;
/** A field called "key" or "secret" may as well name the thing to act on, so its value must look the part too. */
const OPAQUE = /redacted|^(Bearer|Basic|Token) |◌|[\w+/=-]{24,}/i;
const WORDY = /^\/?(([a-z]{1,15}\d{0,2}|\d{1,8})([-_/.:@]|$)){3,}$/;
/** In place of a value whose absence says something: a field that is cleared, a switch in a query. */
export const EMPTY = "(empty)";
const LONGEST_SHOWN = 200;

export function addField(parts: Parts, name: string, text: string, optional = false): void {
  // A random value says nothing, unless its being there makes a request safe to repeat.
  const isNoise = text === NOISE && !/idempot/i.test(name);
  if (!text || isNoise || (CREDENTIAL.test(name) && OPAQUE.test(text) && !WORDY.test(text))) return;
  if (!parts.flags.includes(name)) parts.flags.push(name);
  parts.words.push({ text, flag: name, ...(optional && { optional }) });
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
  return clip(
    text
      .slice(0, 4 * LONGEST_SHOWN)
      .replace(/\s+/g, " ")
      .trim(),
    LONGEST_SHOWN,
  );
}
