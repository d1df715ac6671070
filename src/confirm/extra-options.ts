import { listSome } from "../base/wording.js";
import type { Slot } from "../entries/entry.js";
import { didWork, type Sample } from "../observe/session.js";
import type { Options } from "./find-wiring.js";
import type { Extra } from "./judgement.js";
import { otherSide, type Pair, SIDES } from "./pair.js";
import { runTrials } from "./trials.js";
import { ownWire, type Port } from "./wire-slots.js";
import { type Contender, drawInputs, type Trial, type Wiring } from "./wiring.js";

const MOST_TRIED = 6;

/** The options and choices that only one of two entries has. */
export async function extraOptions(
  contenders: Pair<Contender>,
  wiring: Wiring,
  { shared, own }: Options,
): Promise<Extra[]> {
  const { probes } = contenders[0].session.bench;
  const tryWith = async (wires: Wiring["wires"]) =>
    (await runTrials(contenders, [{ inputs: drawInputs(probes, { ...wiring, wires }, 1) }]))[0] as Trial;
  const base = await tryWith(wiring.wires);
  const extras: Extra[] = [];
  for (const side of SIDES) {
    const choices = [...wiring.wires, ...shared].flatMap(({ slots, literals }) => {
      const slot = slots[side];
      const more = slots[otherSide(side)]?.choices && slot?.choices?.filter((choice) => !literals.includes(choice));
      return slot && more?.length
        ? [{ port: { slot, sources: [], fed: false }, literal: more[0], name: `${usageOf(slot)} ${more.join("|")}` }]
        : [];
    });
    const options = own[side].map((port) => ({ port, literal: otherChoice(port, wiring), name: usageOf(port.slot) }));
    const abilities: { name: string; shows: boolean; trial?: Trial }[] = [];
    for (const { port, literal, name } of [...options, ...choices]) {
      const trial =
        abilities.length < MOST_TRIED ? await tryWith([...wiring.wires, ownWire(port, side, literal)]) : undefined;
      const shows =
        trial !== undefined &&
        didWork(trial.samples[side]) &&
        resultOf(trial.samples[side]) !== resultOf(base.samples[side]);
      // A flag is there because its author wrote it. Any other slot is our guess, and must prove itself.
      const isDeclared = port.slot.place.at === "flag" || port.slot.required;
      if (shows || !trial || isDeclared) abilities.push({ name, shows, trial });
    }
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

function resultOf({ steps, content }: Sample): string {
  return JSON.stringify(steps.length ? steps : content);
}

function usageOf({ name, place }: Slot): string {
  if (place.at === "flag") return place.flag;
  return place.at === "env" ? place.variable : `<${name}>`;
}
