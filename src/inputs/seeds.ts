import { readFileSync, statSync } from "node:fs";
import path from "node:path";
import { range } from "es-toolkit/math/range";
import { hashBytes } from "../base/hash.js";
import { decodeUtf8 } from "../base/utf8.js";
import type { Entry, Sample, Slot } from "../entries/entry.js";
import { extensionOf, kindOfExtension } from "../entries/slots/extensions.js";
import { listFiles, readable } from "../entries/sources.js";
import type { Probe, ProbeContent } from "../probes/probe.js";
import type { Datum } from "./datum.js";
import { namesIn } from "./variation.js";

/** The values of one call that a skill's authors gave, by slot name. */
export type Seed = Record<string, Datum>;

const MOST_SEEDS = 6;

/** An entry's documented calls, with the skill's samples for their files. A slot that they leave out takes its own examples. */
export function seedsOf(entry: Entry, folder: string, isOwnWord: (word: string) => boolean = () => true): Seed[] {
  const called = entry.examples
    .flatMap(Object.values)
    .filter((value) => !value.includes("\n"))
    .join(" ");
  const isName = (word: string) => !isOwnWord(word) && !called.includes(word);
  const offers = new Map(entry.slots.map((slot) => [slot, offeredFor(slot, folder, isName)]));
  const isMain = (slot: Slot) => slot.required || (slot.samples !== undefined && slot.place.at !== "flag");
  const rows = Math.max(
    entry.examples.length,
    ...entry.slots.filter(isMain).map((slot) => offers.get(slot)?.length ?? 0),
  );
  const seeds = range(Math.min(rows, MOST_SEEDS)).map((n): Seed => {
    const call = entry.examples[n % entry.examples.length] ?? {};
    const isAsWritten = n < entry.examples.length;
    const values = entry.slots.flatMap((slot) => {
      const own = offers.get(slot) ?? [];
      const word = call[slot.name];
      if (slot.goesAhead || slot.role === "output" || (word === undefined && !slot.required && entry.examples.length))
        return [];
      if (word === undefined) return isMain(slot) && own.length ? [[slot.name, own[n % own.length]]] : [];
      if (!namesFile(slot, word) && (isAsWritten || !slot.samples)) return [[slot.name, { literal: word }]];
      const named = isAsWritten ? slot.samples?.findIndex((one) => one.path && word.endsWith(one.path)) : undefined;
      const datum = own[named ?? -1] ?? own[n % own.length];
      return datum ? [[slot.name, datum]] : [];
    });
    return Object.fromEntries(values);
  });
  return seeds.filter((seed) => Object.keys(seed).length > 0);
}

function namesFile({ role }: Slot, word: string): boolean {
  return role === "path" || (role === "either" && (extensionOf(word) !== undefined || /^[.~]*\//.test(word)));
}

function offeredFor(slot: Slot, folder: string, isName: (word: string) => boolean): Datum[] {
  const samples = (slot.samples ?? []).flatMap((given): Datum[] => {
    const sample = probeFrom(given, slot, folder);
    const names = namesIn(sample?.content.type === "text" ? sample.content.text : "").filter(isName);
    return sample ? [{ sample, names, ...(given.isMade && { guess: "unlikely" }) }] : [];
  });
  const literals = slot.examples.filter((word) => !namesFile(slot, word));
  return [...samples, ...literals.map((literal) => ({ literal }))];
}

/** Its id holds a hash, since two skills may ship different files under one name. */
export function probeFrom(
  { path: file, text, extension }: Sample,
  slot: Pick<Slot, "kinds">,
  folder: string,
): Probe | undefined {
  const content =
    file === undefined
      ? { type: "text" as const, text: text ?? "" }
      : readable(() => contentOf(path.join(folder, file)));
  if (!content) return undefined;
  const kind =
    content.type === "tree"
      ? "folder"
      : (kindOfExtension(extension) ?? slot.kinds.find((one) => one === "json" || one === "csv") ?? "lines");
  const id = `${file ?? "its example"}#${hashBytes(JSON.stringify(content)).slice(0, 4)}`;
  return {
    id,
    kind,
    edge: false,
    extension: content.type === "tree" ? "" : extension || ".txt",
    content,
    selectors: [],
  };
}

function contentOf(place: string): ProbeContent {
  if (statSync(place).isDirectory())
    return {
      type: "tree",
      files: Object.fromEntries(
        listFiles(place).files.map(({ path: file }) => [file, readFileSync(path.join(place, file))]),
      ),
    };
  const bytes = readFileSync(place);
  const text = decodeUtf8(bytes);
  return text === undefined ? { type: "binary", bytes } : { type: "text", text };
}
