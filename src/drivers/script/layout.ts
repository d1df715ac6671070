import path from "node:path";
import { bindCall } from "../../entries/bind.js";
import type { Slot } from "../../entries/entry.js";
import { type Datum, keyOfData, probeOf, textOf } from "../../inputs/datum.js";
import { inNotationOf, notationOf } from "../../inputs/notation.js";
import { joinParts } from "../../inputs/parts.js";
import type { FileTree, Probe, ProbeSet } from "../../probes/probe.js";
import type { Call } from "../../sandbox/contract.js";
import { INPUT_NAME, OUTPUT_NAME } from "../../trace/content.js";
import type { Circumstance } from "../../world/circumstance.js";
import { FOLDER_SLOT, formOf, type Input, isScalar, type Recipe, slotsOf } from "./recipe.js";

type Values = Record<string, string | string[]>;

/** Something to put in the work folder before the calls. */
export type Placement = { name: string } & ({ probe: Pick<Probe, "id" | "content"> } | { text: string });

export interface Layout {
  /** `of` says how a call was made from an entry of the plan. */
  calls: (Call & { of?: { entry: string; isRunbook: boolean; values: Values } })[];
  placements: Placement[];
  circumstance?: Circumstance;
}

/** Turns an input into calls and the files that they name. */
export function layOut(probes: ProbeSet, recipe: Recipe, input: Input): Layout {
  if (recipe.whole) {
    const { recipe: whole, slot, parts, between } = recipe.whole;
    const texts = parts.map((name) => (input.values[name] && textOf(probes, input.values[name])) ?? "");
    return layOut(probes, whole, {
      ...input,
      values: { ...input.values, [slot]: { literal: joinParts(between, texts) } },
    });
  }
  const before = recipe.prelude && input.prelude && layOut(probes, recipe.prelude, input.prelude);
  const placements = before?.placements ?? [];
  const values: Values = {};
  let stdin: Uint8Array | undefined;
  // File names follow the data and not the slots, so that both skills of a pair see the same ones.
  const bound = Object.entries(input.values).sort(([, a], [, b]) => (keyOfData(a) < keyOfData(b) ? -1 : 1));
  for (const [name, datum] of bound) {
    const slot = slotsOf(recipe).find((candidate) => candidate.name === name);
    if (!slot) continue;
    const probe = probeOf(probes, datum);
    const text = textOf(probes, datum);
    const as = recipe.feeds.find((feed) => feed.slot === name)?.as ?? slot.role;
    const isAsShown = slot.role === "either" && "literal" in datum && slot.examples.some((one) => /\s/.test(one));
    // A runbook passes on whatever it is given, so its plain placeholder may stand for the other's file.
    const isNameOfFile =
      recipe.entry.runbook !== undefined && slot.kinds[0] === "identifier" && probe && !isScalar(probe.kind);
    const isPath = isNameOfFile || (as === "path" && !isAsShown) || (slot.role === "either" && "sample" in datum);
    if (slot === FOLDER_SLOT) {
      placements.push(...placementsOf(probes, datum, "."));
    } else if (text?.startsWith(OUTPUT_NAME)) {
      if (slot.kinds.includes("folder")) placements.push({ name: `${text}/`, text: "" });
      values[name] = text;
    } else if (slot.place.at === "stdin" && probe?.content.type === "binary") {
      stdin = probe.content.bytes;
    } else if (text === undefined || (isPath && slot.place.at !== "stdin")) {
      const file = `${INPUT_NAME}${placements.length || ""}${probe ? probe.extension : (slot.extension ?? ".txt")}`;
      placements.push(...placementsOf(probes, asColumn(datum, slot), file));
      values[name] = file;
    } else if (slot.place.at === "stdin") {
      const piped = textOf(probes, asColumn(datum, slot)) ?? text;
      values[name] = piped.includes("\n") ? piped : `${piped}\n`;
    } else {
      const isList = probe ? formOf(probe.kind) === "list" : slot.examples.some((one) => /\s/.test(one));
      // Split into words, a sentence would lose spacing that the other skill of a pair is given.
      const hasOwnSpacing = slot.kinds[0] === "text" && /^ |[^\S \n]| \s| $/.test(text);
      const isSplit = slot.variadic && !hasOwnSpacing && (isList || notationOf(text) === "9,9");
      const gap = notationOf(text) === "9,9" ? /[\s,]+/ : !probe && text.includes("\n") ? "\n" : /\s+/;
      values[name] = isSplit
        ? text
            .trim()
            .replace(/^[[(](?=-?\d)(.*)[\])]$/, "$1")
            .split(gap)
        : inNotationOf(slot.examples[0], text.replace(/\n$/, ""));
    }
  }
  for (const { name, goesAhead, examples } of recipe.entry.slots)
    if (goesAhead && !input.rehearses) values[name] = examples[0] ?? "on";
  const of = { entry: recipe.entry.id, isRunbook: recipe.entry.runbook !== undefined, values };
  const call = { ...bindCall(recipe.entry, values), ...(stdin && { stdin }), of };
  return { calls: [...(before?.calls ?? []), call], placements, circumstance: input.circumstance };
}

/** The numbers that one skill takes as several words are lines, or a JSON array, to one that reads a document. */
function asColumn(datum: Datum, { examples, extension }: Slot): Datum {
  const isWords = "literal" in datum && /^[\d. -]+$/.test(datum.literal) && notationOf(datum.literal) === "9,9";
  if (isWords && extension === ".json") return { literal: inNotationOf("[1, 2]", datum.literal) };
  return isWords && !examples.some((one) => /\d \d/.test(one))
    ? { literal: `${datum.literal.replaceAll(" ", "\n")}\n` }
    : datum;
}

/** A changed probe has no id to be replayed by, so the change is laid out as text. */
function placementsOf(probes: ProbeSet, datum: Datum, name: string): Placement[] {
  if ("literal" in datum) return [{ name, text: datum.literal }];
  const { text, files = {} } = datum.change ?? {};
  if (text !== undefined) return [{ name, text }];
  const probe = probeOf(probes, { ...datum, change: undefined });
  // Another skill's sample is not at hand when the call is replayed.
  if ("sample" in datum && probe?.content.type === "text") return [{ name, text: probe.content.text }];
  const added = Object.entries(files).map(([file, text]) => ({ name: path.posix.join(name, file), text }));
  return probe ? [{ name, probe }, ...added] : [];
}

export function filesOf(placements: Placement[]): FileTree {
  return Object.fromEntries(
    placements.flatMap((placement): [string, Uint8Array][] => {
      if ("text" in placement) return [[placement.name, Buffer.from(placement.text)]];
      const { content } = placement.probe;
      if (content.type !== "tree")
        return [[placement.name, content.type === "text" ? Buffer.from(content.text) : content.bytes]];
      const prefix = placement.name === "." ? "" : `${placement.name}/`;
      return Object.entries(content.files).map(([file, bytes]) => [prefix + file, bytes]);
    }),
  );
}
