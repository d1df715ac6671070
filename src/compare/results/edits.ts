import { mean, share } from "../../base/share.js";
import { isEcho } from "../../trace/answer.js";
import type { Atom } from "../../trace/fields.js";
import { parseJsonStructure } from "../../trace/json.js";
import { rowsOf } from "../../trace/rows.js";
import { formatOf, withoutEnvelope } from "../../trace/surface.js";
import { REWRITE } from "../costs.js";
import { mapPair, type Pair, perSide, SIDES } from "../pair.js";
import type { Form, Read } from "./reading.js";
import { isValue } from "./values.js";

// Two tools that pass most of their input on are alike in what they print, whatever they do. What they change tells them apart.

interface Edit {
  added: string[];
  removed: string[];
  /** The distinct words of the result, where their order is the work. */
  order?: string[];
}

/** One odd input may make any formatter change a word. */
const FEWEST_WORD_EDITS = 0.1;
const GAP = /[^\p{L}\p{N}]+/gu;

/** From 0 to 1, over the trials on which either rewrites its input. 1 where neither does. */
export function scoreEdits(reads: Read[], form: Form): number {
  const rewrites = reads.filter(isRewrite);
  if (rewrites.length < reads.length / 2) return 1;
  const inWords = rewrites.map((read) => perSide((side) => wordEdit(read, side, form)));
  const isInWords = share(inWords, isChange) > FEWEST_WORD_EDITS;
  // Another format has spacing of its own.
  const isConverted = ({
    trial: {
      traces: [{ content, given }],
    },
  }: Read) =>
    given.structured && formatOf(withoutEnvelope(content.join("\n"), given.words)) !== formatOf(given.texts.join("\n"));
  if (!isInWords && rewrites.every(isConverted)) return 1;
  const edits = isInWords ? inWords : rewrites.map((read) => perSide((side) => gapEdit(read, side)));
  const changes = edits.filter(isChange);
  return changes.length ? mean(changes, ([a, b]) => likeness(a, b, form)) : 1;
}

/** Whether the words and their order stay as they were, so that the spacing is all the work. */
export function onlyRespaces(reads: Read[]): boolean {
  return share(reads, (read) => isChange(perSide((side) => wordEdit(read, side, "rearranged")))) <= FEWEST_WORD_EDITS;
}

function isChange(edits: Pair<Edit>): boolean {
  return edits.some(({ added, removed }) => added.length + removed.length > 0);
}

function inputWords({ trial }: Read): string[] {
  const [document = ""] = trial.traces[0].given.texts.toSorted((a, b) => b.length - a.length);
  return rowsOf(document, "head").flatMap(({ keys, tokens }) => [...keys, ...tokens].map(({ text }) => text));
}

function resultWords(atoms: Atom[], input: Set<string>): string[] {
  return atoms
    .filter((atom) => isValue(atom) || (atom.role !== "echo" && input.has(atom.text)))
    .map(({ text }) => text);
}

function isRewrite(read: Read): boolean {
  const input = new Set(inputWords(read));
  const keeps = (side: 0 | 1) => {
    const kept = new Set(resultWords(read.atoms[side], input));
    return isEcho(read.trial.traces[side]) || share([...input], (word) => kept.has(word)) >= REWRITE;
  };
  return input.size > 2 && SIDES.some(keeps);
}

function wordEdit(read: Read, side: 0 | 1, form: Form): Edit {
  const { content, given } = read.trial.traces[side];
  const input = inputWords(read);
  const known = new Set(input);
  const result = resultWords(read.atoms[side], known);
  // Data that is turned into JSON has no order of keys to keep.
  const isUnordered = given.structured && content.some(parseJsonStructure) && !given.texts.some(parseJsonStructure);
  if (form !== "rearranged" || isUnordered)
    return { added: result.filter((word) => !known.has(word)), removed: without(input, result) };
  const [before, after] = mapPair([input, result], (words) => words.map((word, n) => `${words[n - 1]} ${word}`));
  return { added: without(after, before), removed: without(before, after), order: [...new Set(result)] };
}

function gapEdit({ trial }: Read, side: 0 | 1): Edit {
  const { content, given } = trial.traces[side];
  const gapsIn = (text: string) =>
    (text.trimEnd().match(GAP) ?? []).map((gap) => (given.structured ? gap.replace(/([ -])\1+/g, "$1") : gap));
  const [before, after] = mapPair([given.texts.join("\n"), withoutEnvelope(content.join("\n"), given.words)], gapsIn);
  return { added: without(after, before), removed: without(before, after) };
}

/** Sorting and reversing break up the same neighbours, so what is added must agree by itself. */
function likeness(a: Edit, b: Edit, form: Form): number {
  if (form === "rearranged")
    return Math.min(dice(a.added, b.added), dice(a.removed, b.removed), concordance(a.order, b.order));
  return dice([...a.added, ...a.removed], [...b.added, ...b.removed]);
}

/** How often two far-apart words come in one order. Sorting up and sorting down make the same neighbours of repeated lines. */
function concordance(first: string[] = [], second: string[] = []): number {
  const placeOf = new Map(second.map((word, n) => [word, n]));
  const places = first.flatMap((word) => placeOf.get(word) ?? []);
  const later = places.splice(Math.ceil(places.length / 2));
  return later.length ? mean([...later.entries()], ([n, place]) => Number(place > (places[n] as number))) : 1;
}

function dice(a: string[], b: string[]): number {
  return a.length + b.length ? (2 * (a.length - without(a, b).length)) / (a.length + b.length) : 1;
}

/** Each of `taken` takes out one. */
function without(items: string[], taken: string[]): string[] {
  const counts = new Map<string, number>();
  for (const item of taken) counts.set(item, (counts.get(item) ?? 0) + 1);
  return items.filter((item) => (counts.set(item, (counts.get(item) ?? 0) - 1).get(item) ?? 0) < 0);
}
