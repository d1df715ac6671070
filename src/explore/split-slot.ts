import { type Pair, SIDES } from "../compare/pair.js";
import type { Feed, Recipe } from "../drivers/script/recipe.js";
import type { Slot } from "../entries/entry.js";
import { textOf } from "../inputs/datum.js";
import { splitInto } from "../inputs/parts.js";
import { takesData } from "../observe/feeds.js";
import { portsOf } from "./wire-slots.js";
import type { CallableEntry } from "./wiring.js";

/**
 * One author takes "640x480", or a JSON object, where another takes each part as an argument. This gives the entry with
 * fewer slots one for each part of its seed. Undefined when no seed has just the parts that it lacks.
 */
export function withSlotSplit(callables: Pair<CallableEntry>): Pair<CallableEntry> | undefined {
  const [firsts = [], seconds = []] = SIDES.map((side) =>
    portsOf(callables[side]).filter(({ fed, slot }) => fed && takesData(slot)),
  );
  const side = firsts.length < seconds.length ? 0 : 1;
  const { session, recipe } = callables[side];
  const wanted = Math.abs(firsts.length - seconds.length) + 1;
  for (const {
    slot,
    seeds: [seed],
  } of wanted > 1 ? ([firsts, seconds][side] ?? []) : []) {
    const split = seed && splitInto(textOf(session.context.probes, seed) ?? "", wanted);
    if (!split) continue;
    const parts = split.parts.map(
      ({ name, text }, n): Slot => ({
        name: `${slot.name}-${name || n + 1}`,
        place: { at: "placeholder" },
        role: "value",
        kinds: [],
        required: true,
        examples: [text],
      }),
    );
    const feeds = parts.map(({ name }): Feed => ({ slot: name, as: "value", sources: ["example"] }));
    const inParts: Recipe = {
      ...recipe,
      entry: { ...recipe.entry, slots: recipe.entry.slots.flatMap((one) => (one === slot ? parts : one)) },
      feeds: recipe.feeds.flatMap((feed) => (feed.slot === slot.name ? feeds : feed)),
      whole: { recipe, slot: slot.name, parts: parts.map(({ name }) => name), between: split.between },
    };
    return callables.with(side, { session, recipe: inParts }) as Pair<CallableEntry>;
  }
  return undefined;
}
