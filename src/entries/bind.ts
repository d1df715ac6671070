import type { Place } from "../analysis/arguments/signature.js";
import type { Call } from "../sandbox/contract.js";
import type { Entry, Slot } from "./entry.js";
import { fillRunbook } from "./runbooks/fill.js";

type Values = Record<string, string | string[]>;

interface Bound {
  slot: Partial<Slot> & { place: Place };
  words: string[];
}

/** The call that gives each slot its value. A slot with no value is left out; any value turns a switch on. */
export function bindCall(entry: Entry, values: Values): Call {
  const bound = boundSlots(entry, values);
  const env: Record<string, string> = {};
  const placeholders = new Map<string, string>();
  let stdin: Uint8Array | undefined;
  for (const { slot, words } of bound) {
    if (slot.place.at === "env") env[slot.place.variable] = slot.role === "switch" ? "1" : words.join(" ");
    else if (slot.place.at === "stdin") stdin = new TextEncoder().encode(words.join("\n"));
    else if (slot.place.at === "placeholder") placeholders.set(slot.name ?? "", words.join(" "));
  }
  if (!stdin && entry.answers) {
    const typed = entry.answers.map((answer) =>
      answer.replace(
        /\{\{(.*?)\}\}/g,
        (_, name) => bound.find(({ slot }) => slot.name === name)?.words.join(" ") ?? "",
      ),
    );
    stdin = new TextEncoder().encode(`${typed.join("\n")}\n`);
  }
  const argumentsBefore = (words: number) => {
    const placed = bound.filter(({ slot }) => (slot.before ?? 0) === words);
    return argumentsOf(placed, entry);
  };
  const argv = entry.program.flatMap((word, index) => [...argumentsBefore(entry.program.length - index), word]);
  if (entry.runbook === undefined) argv.push(...argumentsBefore(0));
  else {
    const unfilled = entry.slots.filter((slot) => slot.place.at === "placeholder" && !placeholders.has(slot.name));
    for (const slot of unfilled) placeholders.set(slot.name, slot.default ?? "");
    argv.push(fillRunbook(entry.runbook, placeholders));
  }
  return { argv, ...(Object.keys(env).length > 0 && { env }), ...(stdin && { stdin }) };
}

function boundSlots({ slots, fixed = [] }: Entry, values: Values): Bound[] {
  const given = (slot: Slot) => (Object.hasOwn(values, slot.name) ? [values[slot.name] ?? []].flat() : undefined);
  const lastPositional = slots.findLastIndex((slot) => slot.place.at === "positional" && given(slot));
  const bound: Bound[] = [];
  let request: { fields: Record<string, unknown>; words: string[] } | undefined;
  for (const [index, slot] of slots.entries()) {
    const { place } = slot;
    const words = given(slot);
    if (place.at === "field") {
      if (!request) {
        request = { fields: Object.create(null), words: [] };
        bound.push({ slot: { place: place.carrier }, words: request.words });
      }
      if (words) request.fields[place.key] = fieldValue(place.json, words.join(" "));
      request.words[0] = JSON.stringify(request.fields);
    } else if (words) bound.push({ slot, words });
    // A later positional keeps its place only if this one is filled.
    else if (place.at === "positional" && index < lastPositional) bound.push({ slot, words: [slot.default ?? ""] });
  }
  return [...bound, ...fixed.map((slot) => ({ slot, words: [slot.value] }))];
}

function fieldValue(type: "string" | "number" | "boolean", text: string): unknown {
  if (type === "boolean") return true;
  return type === "number" && text.trim() !== "" && Number.isFinite(Number(text)) ? Number(text) : text;
}

/** Positionals come first, where both a parser and a script that reads `$1` look for them. */
function argumentsOf(bound: Bound[], { parser }: Entry): string[] {
  const safe = ({ slot, words }: Bound) =>
    words.map((word) => (/^-./.test(word) && (slot.role === "path" || slot.role === "output") ? `./${word}` : word));
  const positionals = bound.filter(({ slot }) => slot.place.at === "positional").flatMap(safe);
  const flags = bound.flatMap((one) => {
    const { place, role, joined, repeated } = one.slot;
    if (place.at !== "flag") return [];
    if (role === "switch") return [place.flag];
    const words = safe(one);
    if (words.length > 1 && !repeated && !joined) return [place.flag, ...words];
    return words.flatMap((word) => {
      if (joined) return [`${place.flag}=${word}`];
      if (parser !== "standard" || !word.startsWith("-")) return [place.flag, word];
      return [place.flag.length > 2 ? `${place.flag}=${word}` : place.flag + word];
    });
  });
  if (parser === "standard" && positionals.some((word) => /^-./.test(word))) return [...flags, "--", ...positionals];
  if (parser !== "getopts") return [...positionals, ...flags];
  return [...flags, ...(positionals[0]?.startsWith("-") ? ["--"] : []), ...positionals];
}
