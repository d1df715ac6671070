import type { SourceFile } from "../source-file.js";
import { MAX_PARAMETERS, type Parameter, parameterAt } from "./signature.js";

// Perl, Ruby, awk and Makefiles are called as documented. The little that a call needs besides is read off their text.

interface Patterns {
  /** A variable of the environment, then what follows it when it has a default. */
  variable: RegExp;
  /** The first word of what may be a command. */
  command: RegExp;
}

const MAX_COMMANDS = 1000;
const QUOTED_WORD = /(?:["'`]|(?:\bq[qwx]?|%[qQwWx])\s*[^\w\s])[\s|]*([a-z][\w.+-]{0,40})(?![\w:])/g;
const STARTS_PROGRAMS = /\b(system|exec|spawn|popen\w*|[Oo]pen3|qx|IPC::)|`|%x|\|["']|["']-?\|/;

const PATTERNS: Partial<Record<SourceFile["language"], Patterns>> = {
  perl: { variable: /\$ENV\{["']?(\w+)["']?\}(\s*(?:\/\/|\|\|)\s*["'\d])?/g, command: QUOTED_WORD },
  ruby: { variable: /\bENV(?:\[|\.fetch\()["'](\w+)["'](,|\]\s*\|\|\s*["'\d])?/g, command: QUOTED_WORD },
  awk: { variable: /\bENVIRON\["(\w+)"\]/g, command: QUOTED_WORD },
  make: { variable: /\$(?:[({]|\$\{?)([A-Z][A-Z\d_]+)\b/g, command: /^\t[ \t@+-]*([a-z][\w.+-]*)/gm },
};

export const isUntraced = ({ language }: SourceFile) => language in PATTERNS;

export function variablesIn({ language, text }: SourceFile): Parameter[] {
  const pattern = PATTERNS[language]?.variable;
  if (!pattern) return [];
  const assigned = new Set(language === "make" ? text.match(/(?<=^(?:export )?)\w+(?=\s*[:+!]*=)/gm) : []);
  const found = new Map(Array.from(text.matchAll(pattern), ([, name = "", fallback]) => [name, !!fallback]));
  return [...found]
    .filter(([name]) => !assigned.has(name))
    .slice(0, MAX_PARAMETERS)
    .map(([variable, hasFallback]) => parameterAt({ at: "env", variable }, { names: [variable], hasFallback }));
}

/**
 * Every word that may name a program. These languages ask no shell for one, so its stand-in must be there beforehand,
 * and one too many does no harm.
 */
export function commandsIn({ language, text }: SourceFile): string[] {
  const pattern = PATTERNS[language]?.command;
  if (!pattern || (language !== "make" && !STARTS_PROGRAMS.test(text))) return [];
  return [...new Set(Array.from(text.matchAll(pattern), ([, word = ""]) => word))].slice(0, MAX_COMMANDS);
}

/** The targets of a Makefile that can be asked for by name. */
export function targetsIn({ text }: SourceFile): Set<string> {
  const rules = text.match(/^\w[\w ./-]{0,200}(?=::?(?![:=]))/gm) ?? [];
  return new Set(rules.flatMap((names) => names.trim().split(/ +/)));
}

/** The names of the files behind Perl's `use` and Ruby's `require`. */
export function filesRequiredBy({ language, text }: SourceFile): string[] {
  const modules = text.matchAll(/^[^\S\n]*(?:use|require(?:_relative)?)[ ("']+([\w:./-]{1,200})/gm);
  return Array.from(modules, ([, name = ""]) => `${name.split(/[:/]/).at(-1)}.${language === "perl" ? "pm" : "rb"}`);
}
