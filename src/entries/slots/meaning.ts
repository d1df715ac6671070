import { KIND_TRAITS, type ProbeKind } from "../../probes/probe.js";
import type { Slot } from "../entry.js";
import type { Hint, Parameter } from "../signature.js";
import { kindsOfValue } from "./shapes.js";
import {
  extensionOf,
  hintOfNoun,
  hintsOfWords,
  kindOfExtension,
  kindOfFile,
  kindsNamedIn,
  wordsOf,
} from "./vocabulary.js";

const isOnlyFile = (kind: ProbeKind) => KIND_TRAITS[kind].form === "file";
const isOneLine = (kind: ProbeKind) => KIND_TRAITS[kind].form === "line";
const isNumeric = (kind: ProbeKind) => /^(count|numbers?)$/.test(kind);
/** Kinds that code may read as a number, and whose examples may look like any number. */
const isDigits = (kind: ProbeKind) => /^(year|epoch|binary|card|isbn|phone)$/.test(kind);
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

/** What a parameter's names, its examples and default, and its help text suggest. */
interface Clues {
  named: Hint[];
  seen: Hint[];
  told: Hint[];
}

/** A parameter's role and kinds. What the code does counts most, then the examples, the names and the help text. */
export function meaningOf(parameter: Parameter): Pick<Slot, "role" | "kinds" | "extension"> {
  if (parameter.takesValue === false) return { role: "switch", kinds: [] };
  if (parameter.choices) return { role: "value", kinds: [] };

  const flags = parameter.spellings.filter((spelling) => spelling.length > 2);
  const shown = [...parameter.examples, ...(parameter.default ? [parameter.default] : [])];
  const extension = [...parameter.names, ...shown].map(extensionOf).find(Boolean);
  const named = [...flags, ...parameter.names].map(hintOfName);
  const seen = shown.map(hintOfExample);
  const told = hintsOfHelp(parameter.help);
  const role = roleOf(parameter, { named, seen, told });

  return {
    role,
    kinds: kindsOf(parameter, role, extension, { named, seen, told }),
    ...(extension && role !== "value" && { extension }),
  };
}

/** Every kind listed is one that the skill is meant to take, so only the best evidence there is gets a say. */
function kindsOf(
  parameter: Parameter,
  role: Slot["role"],
  extension: string | undefined,
  { named, seen, told }: Clues,
): ProbeKind[] {
  const isFile = role === "path" || role === "output";
  const fits = (kind: ProbeKind) => (isFile ? !isOneLine(kind) : role === "either" || !isOnlyFile(kind));
  const from = (hints: Hint[]) => [...new Set(hints.flatMap((hint) => hint.kinds ?? []).filter(fits))];
  const file = [...parameter.names, ...parameter.examples, parameter.default ?? ""].find(extensionOf);
  const format = file && (role !== "value" || parameter.place.at === "stdin") ? kindOfFile(file) : undefined;
  const used = from(parameter.hints);
  // An id may look like a colour or a moment by chance.
  const isId = parameter.names.concat(parameter.spellings).some((name) => wordsOf(name).at(-1) === "id");
  const shown = from(seen).filter((kind) => !isId || !(isDigits(kind) || /^(colour|hex)$/.test(kind)));
  const isCode = role === "value" && parameter.examples.length > 0 && shown.length === 0;
  if (role === "output")
    return format
      ? [format]
      : from([...parameter.hints, ...seen, ...named]).filter((kind) => kind === "folder" && !extension);

  // A bare word is an example of nearly anything, and a whole number of any number; but neither is a date or a URL.
  const isPossible = (kind: ProbeKind) =>
    role !== "value" ||
    parameter.examples.length === 0 ||
    (isCode
      ? /^(text|hex|base64|roman|regex|glob|cron|sql)$/.test(kind) || isDigits(kind)
      : /^(text|identifier)$/.test(kind) || ((isNumeric(kind) || isDigits(kind)) && shown.some(isNumeric)));
  const believed = isCode ? named.filter((hint) => hint.kinds?.length).slice(0, 1) : named;
  const byName = believed.map((hint) => from([hint]).filter(isPossible)).find((kinds) => kinds.length > 0) ?? [];
  const telling = shown.filter((kind) => kind !== "identifier" && !(kind === "count" && byName.length > 0));
  const firm = [...new Set([...(format ? [format] : []), ...used, ...telling])];
  if (firm[0] && isNumeric(firm[0])) firm.unshift(...[...firm, ...byName].filter(isDigits));
  // A host goes by a bare name as well.
  if (firm[0] === "domain" && used.length === 0 && byName[0] === "identifier") firm.unshift("identifier");
  const byHelp = from(told).filter((kind) => !isCode || isPossible(kind));
  const guesses = [byName, shown, byHelp.slice(0, 1), from(parameter.isSentence ? [{ kinds: ["text"] }] : [])];
  let kinds = firm.length > 0 ? firm : (guesses.find((guess) => guess.length > 0) ?? []);
  if (used.includes("git") || (kinds[0] === "folder" && byName[0] === "git")) kinds = ["git"];
  // One that is joined into a sentence takes plain words, whatever else the code tries on it.
  if (parameter.isSentence && used[0] === "json") kinds = ["text", ...kinds];
  if (
    parameter.variadic &&
    kinds.length > 0 &&
    kinds.every(isNumeric) &&
    [...used, ...telling].some((kind) => kind !== "count" || used.length > 0)
  )
    kinds = ["numbers"];
  if (kinds[0] === "version" && parameter.variadic) kinds = kinds.with(0, "versions");
  const parts = kinds.flatMap((kind) => READ_AS[kind] ?? []).filter((kind) => !shown.includes(kind));
  return [...new Set(kinds)].filter((kind) => !parts.includes(kind)).slice(0, MAX_KINDS);
}

function roleOf(parameter: Parameter, { named, seen, told }: Clues): Slot["role"] {
  const has = (hints: Hint[], role: Slot["role"]) => hints.some((hint) => hint.role === role);
  const used = parameter.hints;
  const isOutputByName =
    has(named, "output") || (parameter.spellings.includes("-o") && parameter.spellings.length === 1);
  if (parameter.place.at === "stdin") return "value";
  if (has(used, "path")) {
    const isCalledOutput = [...parameter.spellings, ...parameter.names.slice(0, 1)].some((name) =>
      /^-*out/i.test(name),
    );
    return isCalledOutput || (isOutputByName && has(used, "output")) ? "output" : "path";
  }
  // What is written in a workspace joins what is there.
  const isWorkspace = [...parameter.spellings, ...parameter.names].some((name) => /(workspace|vault)$/i.test(name));
  if (has(used, "output") && isWorkspace && !isOutputByName) return "path";
  if (has(used, "output") && (isOutputByName || !has(named, "value"))) return "output";
  if (isOutputByName) {
    // `--output json` names a format, and `--destination Paris` a place.
    const isFolder = named.some((hint) => hint.kinds?.includes("folder"));
    const isWord =
      !isFolder && seen.length > 0 && !has(seen, "path") && !parameter.examples.some((word) => /^out/i.test(word));
    return isWord || /\bformat\b|格式/i.test(parameter.help.slice(0, 20)) ? "value" : "output";
  }
  if (has(used, "value") && !has(used, "either")) return has(named, "selector") ? "selector" : "value";
  if (has(seen, "path")) return has(seen, "value") ? "either" : "path";
  const byName = named.find((hint) => hint.role)?.role;
  if (byName === "selector") return byName;
  if (
    parameter.examples.length > 0 &&
    parameter.examples.every((example) => example.startsWith("/")) &&
    !has(used, "either")
  )
    return "value";
  if (has(used, "either")) return byName === "value" || has(seen, "value") ? "either" : "path";
  if (has(seen, "value"))
    return (byName === "path" || (byName !== "value" && has(told, "path"))) &&
      seen.every((hint) => (hint.kinds?.[0] ?? "identifier") === "identifier")
      ? "either"
      : "value";
  if (byName && byName !== "either") return byName;
  return told.find((hint) => hint.role)?.role ?? "either";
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
  if (head.role === "selector" && hints.length > 1 && !kinds.some((kind) => /^(regex|glob)$/.test(kind)))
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

/** When the main input gave no hint, the formats that the text about its script names are the best guess. */
export function withKindsFrom(text: string, slots: Slot[]): Slot[] {
  const main = slots.find((slot) => slot.required && slot.role !== "switch");
  if (
    !main ||
    main.kinds.length > 0 ||
    main.choices ||
    (!/^(path|either)$/.test(main.role) && main.place.at !== "stdin")
  )
    return slots;
  const formats =
    text
      .slice(0, 2000)
      .match(
        /(?<=[\s`(*]\.)[a-z\d]{2,5}\b|\bJSON(?= (file|document))|\b(CSV|TSV|TOML|INI|JSONL|SRT|PDF|XML|HTML|YAML|PNG|ZIP|Markdown)\b(?! (output|object|line))/g,
      ) ?? [];
  const kinds = [...new Set(formats.flatMap((format) => kindOfExtension(`.${format}`) ?? []))].filter(
    (kind) => main.place.at !== "stdin" || !isOnlyFile(kind),
  );
  return slots.map((slot) => (slot === main ? { ...slot, kinds: kinds.slice(0, 2) } : slot));
}

/** A script named after a number with check digits takes one: to any other number it only says no. */
export function withCheckDigits(script: string, slots: Slot[]): Slot[] {
  const kind = kindsNamedIn(script).find((one) => /^(card|isbn|iban)$/.test(one));
  const main = slots.find((slot) => slot.required && /^(value|either)$/.test(slot.role) && !slot.choices);
  if (!kind || !main?.kinds.every(isNumeric)) return slots;
  return slots.map((slot) => (slot === main ? { ...slot, kinds: [kind] } : slot));
}
