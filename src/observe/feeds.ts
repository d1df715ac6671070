import { unique } from "../base/unique.js";
import { type Feed, FOLDER_SLOT, formOf, isScalar, type Source } from "../drivers/script/recipe.js";
import type { Entry, Slot } from "../entries/entry.js";
import { isSecretName } from "../secrets/names.js";

const ANY_VALUE: Source[] = ["identifier", "text", "count", "url", "json", "date", "numbers", "expression", "email"];
const ANY_TEXT: Source[] = ["lines", "json", "text", "csv", "markdown", "numbers", "log", "html"];
const ANY_FILE: Source[] = [
  "lines",
  "folder",
  "json",
  "csv",
  "markdown",
  "log",
  "code",
  "git",
  "image",
  "archive",
  "pdf",
];

/** Settings that say how to show a result or reach a service, and are no ability of a skill. */
const PLUMBING =
  /^(?:no-)?(?:v|q|h|y|verbose|quiet|silent|debug|help|version|colou?r|json|as-json|raw|plain|pretty|yes|progress|log-level|log-file|timeout(?:-\w+)?|retries|retry|encoding|proxy|config|(?:\w+-)*(?:base-url|api-url|endpoint))$/;

export function isPlumbingName(name: string): boolean {
  return PLUMBING.test(name) || isSecretName(name);
}

export function isPlumbing(slot: Slot): boolean {
  const isDisplayFormat =
    /^(output-)?format$/.test(slot.name) &&
    (slot.choices ?? []).every((choice) => /^(json|text|plain|table|markdown|md)$/.test(choice));
  return slot.role === "output" || isPlumbingName(slot.name) || isDisplayFormat;
}

/** Every way to feed a slot, likeliest first. */
export function feedsFor(slot: Slot, entry?: Entry): Feed[] {
  const feeds = (as: Feed["as"], sources: Source[]) =>
    [...new Set(sources)].map((source) => ({ slot: slot.name, as, sources: [source] }));
  if (slot === FOLDER_SLOT) return feeds("path", [entry?.workFolder ?? "folder", "folder", "git"]);
  if (slot.role === "output" || slot.role === "switch") return feeds("value", [slot.role]);
  if (slot.choices?.length) return feeds("value", ["choice"]);
  const example: Source[] = slot.examples.length && slot.role !== "path" ? ["example"] : [];
  if (slot.role === "selector") return feeds("value", ["selector", ...example, "identifier"]);
  if (slot.place.at === "stdin") return feeds("value", [...slot.kinds, ...example, ...ANY_TEXT]);
  if (slot.role === "path")
    return unique([...feeds("path", slot.kinds), ...feeds("path", ANY_FILE), ...feeds("value", ["identifier"])]);
  const selects =
    entry?.workFolder === "git" ||
    entry?.slots.some(
      (other) =>
        other !== slot && (other.kinds.some((kind) => !isScalar(kind)) || (other.role === "path" && other.required)),
    );
  // A text beside a document is most often to be found in it.
  const sought = feeds("value", selects && slot.kinds[0] === "text" ? ["selector"] : []);
  const declared = slot.kinds.flatMap((kind) => {
    if (formOf(kind) === "file") return feeds("path", [kind]);
    return slot.role === "either" && !isScalar(kind)
      ? [...feeds("path", [kind]), ...feeds("value", [kind])]
      : feeds("value", [kind]);
  });
  const guesses = feeds("value", [...example, ...(selects ? ["selector" as const] : []), ...ANY_VALUE]);
  const files = feeds("path", slot.role === "either" ? ANY_FILE : ["lines", "folder"]);
  // A value comes first: a tool that wants a file refuses it, while one that wants a name takes a file's name too.
  const early = slot.role === "either" ? 2 : guesses.length;
  return unique([
    ...sought,
    ...declared,
    ...guesses.slice(0, early),
    ...files.slice(0, 2),
    ...guesses.slice(early),
    ...files.slice(2),
  ]);
}

export function takesData(slot: Slot): boolean {
  return slot.role !== "switch" && slot.role !== "output";
}
