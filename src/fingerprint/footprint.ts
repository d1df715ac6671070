import path from "node:path";
import { crc32 } from "node:zlib";
import { stemmer } from "stemmer";
import { verbOf } from "../compare/steps/match.js";
import { subcommandOf } from "../entries/read-arguments.js";
import { notationOf } from "../inputs/notation.js";
import type { Screened } from "../observe/run-probes.js";
import { ownTerms } from "../trace/answer.js";
import { parseJsonStructure } from "../trace/json.js";
import { termsOf } from "../trace/tokens.js";

/** What one entry looks like from outside, as hashes. Unlike a fingerprint, it needs no input in common with another. */
export interface Footprint {
  /** The programs and hosts of its steps. Empty for a local tool. */
  programs: number[];
  /** The notations of what it takes and gives, its names and labels, the words that it looks for, and the verbs of its steps. */
  traits: number[];
}

const MOST_LABELS = 16;

export function footprintOf({ recipe: { entry }, example, series }: Screened, isOwnWord: (word: string) => boolean) {
  const steps = [example, ...series.flat().map(({ sample }) => sample)].flatMap(({ work }) => work);
  const names = [path.parse(entry.script ?? "").name, ...subcommandOf(entry), ...entry.slots.map(({ name }) => name)];
  const isLabel = (term: string) => /\D{3}/.test(term) && isOwnWord(term);
  const labels = [...ownTerms(example)].filter(isLabel).slice(0, MOST_LABELS);
  const documents = example.given.texts.filter((text) => text.includes("\n") || /^[[{<]/.test(text));
  const markers = [...new Set(documents.flatMap((text) => termsOf(text.slice(0, 2000))))].filter(isLabel);
  const takes = example.given.texts.map(shapeOf).sort();
  const gives = shapeOf(example.content.join("\n"));
  const traits = [
    ...[...names.flatMap(termsOf), ...labels, ...markers.slice(0, MOST_LABELS)].map(stemmer),
    ...[...example.given.texts, ...example.content].flatMap(notationsIn).map((notation) => `holds ${notation}`),
    ...steps.flatMap((step) => [`runs ${step.program}`, `runs ${step.program} ${verbOf(step)}`]),
    ...example.layout.placements.map(({ name }) => `reads ${path.extname(name)}`),
    ...(steps.length
      ? []
      : [
          ...takes.map((one) => `takes ${one}`),
          `takes all ${takes}`,
          `gives ${gives}`,
          `turns ${takes} into ${gives}`,
        ]),
  ];
  const hashed = (texts: string[]) => [...new Set(texts.map((text) => crc32(text)))];
  return { programs: hashed(steps.map(({ program }) => program)), traits: hashed(traits) } satisfies Footprint;
}

/** The notations of the words that are neither plain words nor numbers, such as addresses, times and links. */
function notationsIn(text: string): string[] {
  const words = text.slice(0, 2000).match(/[^\s"',=/]+/g) ?? [];
  const signed = words.filter((word) => /\w[^\w\s]+\w.*[^\w\s]|^[^\w\s]{2}\w/.test(word));
  return [
    ...new Set(
      signed.map((word) =>
        word
          .replace(/\d+/g, "9")
          .replace(/\p{L}+/gu, "a")
          .slice(0, 8),
      ),
    ),
  ].slice(0, MOST_LABELS);
}

/** The notation of a text's first line, and whether more follow. */
function shapeOf(text: string): string {
  if (parseJsonStructure(text)) return "json";
  const [first = "", second] = text.trim().split("\n", 2);
  return notationOf(first) + (second === undefined ? "" : "…");
}
