import { range } from "es-toolkit/math/range";
import {
  hasEdge,
  type Input,
  isProbeKind,
  isScalar,
  PLAIN_ROUNDS,
  type Recipe,
  type Source,
  slotsOf,
} from "../drivers/script/recipe.js";
import type { Session } from "../drivers/script/session.js";
import type { Slot } from "../entries/entry.js";
import { changed, type Datum, probeOf, textOf } from "../inputs/datum.js";
import { withPhrases } from "../inputs/mutate.js";
import type { Seed } from "../inputs/seeds.js";
import { variationOf, withOtherNames } from "../inputs/variation.js";
import type { ProbeSet } from "../probes/probe.js";
import { OUTPUT_NAME } from "../trace/content.js";

interface Want {
  slot: Slot;
  source: Source;
  /** Its value in each seed, so that the values of one round come from one call. */
  seeds: Datum[];
}

/** The round that gets no trigger, to show what an entry says without one. */
const BARE_ROUND = 2;
const MOST_SEARCHED = 100;

/** The data of one round. The same sources get the same data, whichever skill asks. */
export function drawData(probes: ProbeSet, wants: Want[], round: number, triggers: string[] = []): Datum[] {
  const taken = new Map<Source, number>();
  // A word may be one of a fixed few, such as a zone or a unit, so most rounds change only the numbers beside it.
  const hasDigits = ({ source, seeds }: Want) =>
    source === "example" && seeds.some((seed) => /\d/.test(textOf(probes, seed) ?? ""));
  const keepsWords = round % 3 > 0 && wants.some(hasDigits);
  const drawn = wants.map(({ slot, source, seeds }): Datum | undefined => {
    const place = taken.get(source) ?? 0;
    taken.set(source, place + 1);
    // Beside a document, a count is a line, a column or a rank in it.
    if (source === "count" && wants.some((want) => !isScalar(want.source)))
      return { literal: String(2 + (round % 3) + 3 * place) };
    if (isProbeKind(source)) {
      // Two documents are there to be compared or joined, so the second is of the first one's variety.
      const shift = isScalar(source) || place !== 1 ? 3 * place : PLAIN_ROUNDS / 2;
      const index = round < PLAIN_ROUNDS ? (round + shift) % PLAIN_ROUNDS : round + 7 * place;
      const datum = { kind: source, index: index % probes.of(source).length };
      if (source === "lines" && place > 0) return overlapping(probes, datum, round);
      return round === BARE_ROUND
        ? datum
        : withPhrases(probes, datum, triggers.slice(round % triggers.length).slice(0, 1), datum.index);
    }
    if (source === "output") return { literal: `${OUTPUT_NAME}${place || ""}${slot.extension ?? ""}` };
    if (source === "switch") return { literal: "on" };
    if (source === "selector") return undefined;
    if (source === "example") return fromSeeds(probes, seeds, round, place, keepsWords);
    return { literal: slot.choices?.[round % slot.choices.length] ?? "" };
  });
  const subject = drawn
    .flatMap((datum) => (datum && probeOf(probes, datum)) ?? [])
    .find((probe) => probe.selectors.length);
  let selected = subject?.edge ? 0 : round;
  return drawn.map(
    (datum) => datum ?? { literal: subject?.selectors[selected++ % subject.selectors.length] ?? "name" },
  );
}

/** A seed that leaves the slot out borrows from one that has it. */
export function seedsFor({ name, examples }: Slot, seeds: Seed[]): Datum[] {
  const own = seeds.flatMap((seed) => seed[name] ?? []);
  return own.length
    ? seeds.map((seed, n) => seed[name] ?? (own[n % own.length] as Datum))
    : examples.map((literal) => ({ literal }));
}

/** Each seed as it is, and from then on with other content. */
function fromSeeds(probes: ProbeSet, seeds: Datum[], round: number, place: number, keepsWords: boolean): Datum {
  const seed = seeds[round % seeds.length] ?? { literal: "" };
  const text = textOf(probes, seed);
  if (keepsWords && text !== undefined && !/[\d\n]/.test(text)) return seed;
  const varied =
    text !== undefined && round >= seeds.length
      ? variationOf(probes, withOtherNames(text, "names" in seed ? seed.names : [], round), round + 3 * place)
      : text;
  return varied === text ? seed : changed(seed, { name: `varied ${round}`, text: varied }, seed.guess ?? "likely");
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

export function drawInput(session: Session, recipe: Recipe, round: number): Input {
  const { probes } = session.context;
  const slots = slotsOf(recipe);
  const seeds = session.subject.seedsOf(recipe.entry);
  const wants = recipe.feeds.flatMap(({ slot: name, sources: [source] }) => {
    const slot = slots.find((candidate) => candidate.name === name);
    return slot && source ? [{ slot, source, seeds: seedsFor(slot, seeds) }] : [];
  });
  const data = drawData(probes, wants, round, recipe.triggers);
  return {
    values: Object.fromEntries(wants.map(({ slot }, n) => [slot.name, data[n] as Datum])),
    ...(recipe.prelude && { prelude: drawInput(session, recipe.prelude, round) }),
  };
}

/** The rounds to look for work on: the leading plain ones, then every edge. Later plain probes hold nothing new. */
export function searchRounds(session: Session, recipe: Recipe): number[] {
  const { probes } = session.context;
  const sizes = recipe.feeds.map(({ sources: [source] }) =>
    source && isProbeKind(source) ? probes.of(source).length : 0,
  );
  return range(Math.min(MOST_SEARCHED, Math.max(PLAIN_ROUNDS, ...sizes))).filter(
    (round) => round < PLAIN_ROUNDS || hasEdge(probes, drawInput(session, recipe, round)),
  );
}
