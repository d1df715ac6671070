import type { Hint } from "../../analysis/arguments/hint.js";
import { wordsOf } from "../../analysis/arguments/names.js";
import type { Parameter } from "../../analysis/arguments/signature.js";
import { extensionOf, kindOfFile } from "./extensions.js";
import { isOnlyFile } from "./kind-traits.js";
import { kindsOfValue } from "./shapes.js";
import { hintOfNoun, hintsOfWords, kindsNamedIn } from "./vocabulary.js";

/** All that hints at what a parameter takes, the best evidence first. */
export interface Clues {
  /** From what the code does with the value. */
  used: Hint[];
  /** From its examples and its default. */
  seen: Hint[];
  /** From its long flags and its names. */
  named: Hint[];
  /** From its help text. */
  told: Hint[];
  /** The first of its names and examples that looks like a data file's name. */
  fileName?: string;
}

export function cluesOf(parameter: Parameter): Clues {
  const { hints, spellings, names, default: fallback, help } = parameter;
  const flags = spellings.filter((spelling) => spelling.length > 2);
  const shown = [...examplesOf(parameter), ...(fallback ? [fallback] : [])];
  return {
    used: hints,
    seen: shown.map(hintOfExample),
    named: [...flags, ...names].map(hintOfName),
    told: hintsOfHelp(help),
    fileName: [...names, ...shown].find(extensionOf),
  };
}

/** Bare words that the code joins are one text, and no list of names. */
function examplesOf({ examples, wholeExamples, isSentence }: Parameter): string[] {
  const areWords = examples.every((example) => /^\p{L}+$/u.test(example));
  return (isSentence && areWords && wholeExamples) || examples;
}

/** The last noun of a name is its head ("image url" is a URL), and those before it narrow the kind. */
function hintOfName(name: string): Hint {
  const words = wordsOf(name);
  const hints = hintsOfWords(name).toReversed();
  const [head] = hints;
  const kinds = hints.flatMap((hint) => hint.kinds ?? []);
  const isFile = extensionOf(name) !== undefined;
  if (!head) return isFile ? { role: "path" } : {};
  if (hints.some((hint) => hint.role === "output") && (isFile || head.role !== "value")) {
    // "export file" and "export.csv" are as often the result of an export.
    const isInput = words.includes("export") && words.length > 1;
    if (!isInput && !words.includes("format")) return { role: "output", kinds };
  }
  if (isFile) return { role: "path", kinds: [] };
  if (words.join(" ").endsWith("file name")) return { role: "path", kinds };
  if (/^(max|min|num|n|top)$/.test(words[0] ?? "") && head.kinds?.[0] !== "number") return hintOfNoun("count") ?? {};
  if (/^(numbers|values|nums|amounts)$/.test(words.at(-1) ?? "")) return { role: "value", kinds: ["numbers"] };
  if (words.includes("or")) return { role: "either", kinds: kinds.reverse() };
  // A "project key" or an "api key" is a thing's name, and selects nothing from data.
  const isQualified = hints.length > 1 || /^(api|secret|access) key$/.test(words.slice(-2).join(" "));
  if (head.role === "selector" && isQualified && !kinds.some((kind) => /^(regex|glob)$/.test(kind)))
    return { role: "value", kinds: ["identifier"] };
  return head.role === "value" ? head : { role: head.role, kinds };
}

function hintOfExample(example: string): Hint {
  // A path from the root that is in none of the usual folders is a web site's or an API's.
  if (/^\/(?!(path|tmp|home|Users|var|etc|opt|usr|mnt|srv|root|data|workspace|abs\w*|full|your|my)\b)\w/.test(example))
    return { role: "value", kinds: ["url-path"] };
  const kind = kindOfFile(example);
  if (extensionOf(example)) return { role: "path", kinds: kind ? [kind] : [] };
  if (/^(\.{1,2}|~)$|^(\.{0,2}|~)\/[\w./-]*$|^[\w.-]+(\/[\w.-]+)*\/$|path\/to\//.test(example)) {
    const kinds = hintOfName(example.split("/").filter(Boolean).at(-1) ?? "").kinds ?? [];
    const isFile = /file|\.\w+$/.test(example);
    return { role: "path", kinds: isFile ? kinds : [...kinds.filter((one) => isOnlyFile(one)), "folder"] };
  }
  return { role: "value", kinds: kindsOfValue(example) };
}

function hintsOfHelp(help: string): Hint[] {
  if (/yyyy.?mm.?dd(?!.?hh)|\biso.{0,12}date/i.test(help)) return [{ role: "value", kinds: ["date"] }];
  const hints = hintsOfWords(help.slice(0, 80).replace(/\b(in|out|default.*)\b/gi, "")).filter(
    (hint) => hint.role !== "output" && hint.role !== "selector",
  );
  const isFile = /\b(path|file|directory|folder)s?\b|文件|路径|目录/i.test(help.slice(0, 60));
  if (!isFile) return hints.slice(0, 2);
  return [{ role: "path" }, { kinds: kindsNamedIn(help.slice(0, 80)).filter((kind) => kind !== "folder") }, ...hints];
}
