import { clip } from "../../base/wording.js";
import { leavesOf } from "../json.js";
import { NOISE } from "../noise.js";

export interface Word {
  text: string;
  /** The flag just before it, or the field that holds it. A switch before a positional looks the same. */
  flag?: string;
  /** Holds some of the call's input. */
  input?: boolean;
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
const LONGEST_SHOWN = 200;

export function addField(parts: Parts, name: string, text: string): void {
  if (!text || text === NOISE || (CREDENTIAL.test(name) && OPAQUE.test(text))) return;
  if (!parts.flags.includes(name)) parts.flags.push(name);
  parts.words.push({ text, flag: name });
}

export function addJson(parts: Parts, json: object, prefix = ""): void {
  for (const { path, value } of leavesOf(json)) {
    const name = path.filter((key) => typeof key === "string").join(".");
    if (typeof value !== "object") addField(parts, prefix + name || "body", String(value));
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
