import { clip } from "../base/wording.js";
import type { Entry, Slot } from "../entries/entry.js";
import { OUTPUT_NAME } from "../normalise/content.js";
import { redactSecrets } from "../normalise/redact.js";
import { KIND_TRAITS, type Probe, type ProbeKind, type ProbeSet } from "../probes/probe.js";
import { varyExample } from "./vary.js";

/** Where a slot's values come from: shared probes, or the slot's own examples, choices and so on. */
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
}

export type Datum =
  | { kind: ProbeKind; index: number }
  | { literal: string /** Made up, so a skill may be right to refuse it. */; guessed?: boolean };

export interface Input {
  /** By slot name. */
  values: Record<string, Datum>;
  prelude?: Input;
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
export const PLAIN_ROUNDS = 8;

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

export function probeOf(probes: ProbeSet, datum: Datum): Probe | undefined {
  return "kind" in datum ? probes.of(datum.kind)[datum.index] : undefined;
}

export interface Want {
  slot: Slot;
  source: Source;
}

/** The data of one round. The same sources get the same data, whichever skill asks. */
export function drawData(probes: ProbeSet, wants: Want[], round: number): Datum[] {
  const taken = new Map<Source, number>();
  const drawn = wants.map(({ slot, source }): Datum | undefined => {
    const place = taken.get(source) ?? 0;
    taken.set(source, place + 1);
    // Beside a document, a count is a line, a column or a rank in it.
    if (source === "count" && wants.some((want) => !isScalar(want.source)))
      return { literal: String(2 + (round % 3) + 3 * place) };
    if (isProbeKind(source)) {
      const index = round < PLAIN_ROUNDS ? (round + 3 * place) % PLAIN_ROUNDS : round + 7 * place;
      const datum = { kind: source, index: index % probes.of(source).length };
      return source === "lines" && place > 0 ? overlapping(probes, datum, round) : datum;
    }
    if (source === "output") return { literal: `${OUTPUT_NAME}${place || ""}${slot.extension ?? ""}` };
    if (source === "switch") return { literal: "on" };
    if (source === "selector") return undefined;
    const options = source === "example" ? slot.examples : (slot.choices ?? []);
    const literal = options[round % options.length] ?? "";
    const varied =
      source === "example" && round >= options.length ? varyExample(probes, literal, round + 3 * place) : literal;
    return varied === literal ? { literal } : { literal: varied, guessed: true };
  });
  const subject = drawn
    .flatMap((datum) => (datum && probeOf(probes, datum)) ?? [])
    .find((probe) => probe.selectors.length);
  let selected = subject?.edge ? 0 : round;
  return drawn.map(
    (datum) => datum ?? { literal: subject?.selectors[selected++ % subject.selectors.length] ?? "name" },
  );
}

/** Two lists are there to be compared or merged, so the second shares every other line with the first. */
function overlapping(probes: ProbeSet, second: Datum, round: number): Datum {
  const [mine = [], theirs = []] = [second, { kind: "lines" as const, index: round % probes.of("lines").length }].map(
    (datum) => {
      const content = probeOf(probes, datum)?.content;
      return content?.type === "text" ? content.text.trimEnd().split("\n") : [];
    },
  );
  return { literal: `${mine.map((line, n) => (n % 2 ? (theirs[n] ?? line) : line)).join("\n")}\n` };
}

export function drawInput(probes: ProbeSet, recipe: Recipe, round: number): Input {
  const slots = slotsOf(recipe);
  const wants = recipe.feeds.flatMap(({ slot: name, sources: [source] }) => {
    const slot = slots.find((candidate) => candidate.name === name);
    return slot && source ? [{ slot, source }] : [];
  });
  const data = drawData(probes, wants, round);
  return {
    values: Object.fromEntries(wants.map(({ slot }, n) => [slot.name, data[n] as Datum])),
    ...(recipe.prelude && { prelude: drawInput(probes, recipe.prelude, round) }),
  };
}

export function allData(input: Input): Datum[] {
  return [...(input.prelude ? allData(input.prelude) : []), ...Object.values(input.values)];
}

export function labelOf(probes: ProbeSet, input: Input): string {
  const nameOf = (datum: Datum) =>
    "literal" in datum ? JSON.stringify(clip(datum.literal, 60)) : probeOf(probes, datum)?.id;
  return redactSecrets(allData(input).map(nameOf).join(", ")) || "no input";
}
