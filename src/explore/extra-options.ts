import { listSome } from "../base/wording.js";
import { otherSide, type Pair, SIDES } from "../compare/pair.js";
import type { Difference } from "../compare/relation.js";
import type { Slot } from "../entries/entry.js";
import { didWork, type Trace } from "../trace/trace.js";
import type { Options } from "./find-wiring.js";
import { type RunTrial, runTrial } from "./trials.js";
import { ownWire, type Port } from "./wire-slots.js";
import { type CallableEntry, drawInputs, type Wiring } from "./wiring.js";

/** Something that one side can do and the other can't, with a trial that shows it. */
interface Extra extends Difference {
  trial?: RunTrial;
}

const MOST_TRIED = 6;

/** The options and choices that only one of two entries has. */
export async function extraOptions(
  callables: Pair<CallableEntry>,
  wiring: Wiring,
  { shared, own }: Options,
): Promise<Extra[]> {
  const { probes } = callables[0].session.context;
  const tryWith = (wires: Wiring["wires"]) =>
    runTrial(callables, { inputs: drawInputs(probes, { ...wiring, wires }, 1) });
  const base = await tryWith(wiring.wires);
  const extras: Extra[] = [];
  for (const side of SIDES) {
    const choices = [...wiring.wires, ...shared].flatMap(({ slots, literals }) => {
      const slot = slots[side];
      const more = slots[otherSide(side)]?.choices && slot?.choices?.filter((choice) => !literals.includes(choice));
      return slot && more?.length
        ? [
            {
              port: { slot, sources: [], seeds: [], fed: false },
              literal: more[0],
              name: `${usageOf(slot)} ${more.join("|")}`,
            },
          ]
        : [];
    });
    const options = own[side].map((port) => ({ port, literal: otherChoice(port, wiring), name: usageOf(port.slot) }));
    const abilities: { name: string; shows: boolean; trial?: RunTrial }[] = [];
    for (const { port, literal, name } of [...options, ...choices]) {
      const trial =
        abilities.length < MOST_TRIED ? await tryWith([...wiring.wires, ownWire(port, side, literal)]) : undefined;
      const shows =
        trial !== undefined &&
        didWork(trial.traces[side]) &&
        resultOf(trial.traces[side]) !== resultOf(base.traces[side]);
      // A flag is there because its author wrote it. Any other slot is our guess, and must prove itself.
      const isDeclared = port.slot.place.at === "flag" || port.slot.required;
      if (shows || !trial || isDeclared) abilities.push({ name, shows, trial });
    }
    const [mine, theirs] = [side, otherSide(side)].map((one) =>
      callables[one].recipe.entry.slots.find(({ goesAhead }) => goesAhead),
    );
    if (mine && !theirs) extras.push({ side, text: `does nothing without ${usageOf(mine)}` });
    const { trial } = abilities.find(({ shows }) => shows) ?? abilities[0] ?? {};
    const names = abilities.map(({ name }) => name);
    if (names.length) extras.push({ side, text: `takes ${listSome(names, 5)}`, trial });
  }
  return extras;
}

function otherChoice({ slot }: Port, { wires }: Wiring): string | undefined {
  const pinned = wires.find(({ slots }) => slots.includes(slot))?.literals[0] ?? slot.default;
  return slot.choices?.find((choice) => choice !== pinned);
}

function resultOf({ work, content }: Trace): string {
  return JSON.stringify(work.length ? work : content);
}

function usageOf({ name, place }: Slot): string {
  if (place.at === "flag") return place.flag;
  return place.at === "env" ? place.variable : `<${name}>`;
}
