import { memoize } from "../../base/memoize.js";

export const wordsOf = memoize((name): readonly string[] =>
  name
    .replace(/([a-z\d])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[^\p{L}\p{N}]+/u)
    .filter(Boolean),
);

/** Whether a parameter of this name chooses what the script does. */
export function isCommandName(name: string): boolean {
  return /(^| )(cmd|command|subcommand|subcmd|sub|action|op|operation|verb|命令)( name)?$/.test(
    wordsOf(name).join(" "),
  );
}

const VERBS = new Set(
  `add analyze apply build check clean clear convert create decode delete deploy disable down enable encode export fetch
   find generate get import info init install list ls open pause read reload remove reset restart restore resume rm run
   save search send set show start status stop sync test up update validate write`.split(/\s+/),
);

/** Whether a word tells a script what to do, as opposed to what to do it to. */
export const isVerb = (word: string) => wordsOf(word).some((part) => VERBS.has(part));

/** The alternatives in `a|b`, `<a|b>` or `{a,b}`. Those that are all nouns, as in `<file|url>`, describe one value. */
export function choicesIn(text: string): string[] | undefined {
  const listed = /^\{([\w.-]+(?:,[\w.-]+)+)\}$|^[<{(]?([\w.-]+(?:\s?\|\s?[\w.-]+)+)(?:\|\.{3})?[>})]?$/.exec(text);
  const choices = (listed?.[1] ?? listed?.[2])?.split(/\s?[|,]\s?/).filter((choice) => /\w/.test(choice));
  const isValue = (choice: string) => /(^|[-_])(file|url|path|dir|id|name|text|query)$/i.test(choice);
  return choices && !choices.some((choice) => choice.startsWith("--")) && choices.filter(isValue).length < 2
    ? choices
    : undefined;
}
