import { clip } from "../../base/wording.js";
import type { Entry, Slot } from "../../entries/entry.js";
import { type Datum, probeOf } from "../../inputs/datum.js";
import { KIND_TRAITS, LEADING_PLAIN, type ProbeKind, type ProbeSet } from "../../probes/probe.js";
import { redactSecrets } from "../../secrets/redact.js";
import type { Circumstance } from "../../world/circumstance.js";

/** Where a slot's values come from: shared probes, or its seeds ("example"), its choices and so on. */
export type Source = ProbeKind | "example" | "choice" | "selector" | "output" | "switch";

export interface Feed {
  slot: string;
  as: "value" | "path";
  /** Those that were seen to work, best first. */
  sources: Source[];
}

/** A way to call an entry that makes it do its work. */
export interface Recipe {
  entry: Entry;
  feeds: Feed[];
  /** Called first, in the same folder: "add" before "list". */
  prelude?: Recipe;
  /** Prints something that moves with the clock or the seed, so every call is made in both worlds. */
  noisy?: boolean;
  /** The rounds that show its work, when the plain ones do not. */
  rounds?: number[];
  /** What must be written into a probe to give it work, when no probe does as it is. */
  triggers?: string[];
  /** For a recipe whose slots `parts` are pieces of one `slot` of another recipe, with the texts `between` them. */
  whole?: { recipe: Recipe; slot: string; parts: string[]; between: string[] };
}

export interface Input {
  /** By slot name. */
  values: Record<string, Datum>;
  prelude?: Input;
  circumstance?: Circumstance;
  /** Leaves out what makes the entry go ahead, such as `--apply`. */
  rehearses?: boolean;
}

/** The work folder itself, for an entry that reads whatever project it is started in. */
export const FOLDER_SLOT: Slot = {
  name: ".",
  place: { at: "placeholder" },
  role: "path",
  kinds: [],
  required: false,
  examples: [],
};

/** The first probes of every kind are plain. */
export const PLAIN_ROUNDS = LEADING_PLAIN;

export function isProbeKind(source: Source): source is ProbeKind {
  return source in KIND_TRAITS;
}

export function formOf(source: Source) {
  return isProbeKind(source) ? KIND_TRAITS[source].form : "line";
}

/** Whether its values go on a command line as they are. */
export function isScalar(source: Source): boolean {
  return formOf(source) === "line" || formOf(source) === "list";
}

export function slotsOf({ entry, feeds }: Recipe): Slot[] {
  return feeds.some((feed) => feed.slot === FOLDER_SLOT.name) ? [...entry.slots, FOLDER_SLOT] : entry.slots;
}

export function hasEdge(probes: ProbeSet, input: Input): boolean {
  return allData(input).some((datum) => "kind" in datum && probes.of(datum.kind)[datum.index]?.edge);
}

/** The same for the probes that have one edge in other words, as "csv/empty-cell" and "csv/empty-cell-2" do. */
export function edgeOf(probes: ProbeSet, input: Input): string | undefined {
  return allData(input)
    .map((datum) => probeOf(probes, datum))
    .find((probe) => probe?.edge)
    ?.id.replace(/-\d+$/, "");
}

export function allData(input: Input): Datum[] {
  return [...(input.prelude ? allData(input.prelude) : []), ...Object.values(input.values)];
}

export function labelOf(probes: ProbeSet, input: Input): string {
  const nameOf = (datum: Datum) =>
    "literal" in datum
      ? JSON.stringify(clip(redactSecrets(datum.literal), 60))
      : probeOf(probes, datum)?.id.replace(/#\w{4}\b/, "");
  return allData(input).map(nameOf).join(", ") || "no input";
}

/** Whether the source that a feed is drawn from passes the test. */
export function drawsOn({ sources: [source] }: Feed, test: (source: Source) => boolean): boolean {
  return source !== undefined && test(source);
}
