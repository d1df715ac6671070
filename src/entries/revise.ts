import type { Interface } from "../analysis/arguments/facts.js";
import { fromComplaints, MAX_SAID, spellingsOf } from "./complaints.js";
import { Cuts } from "./cuts.js";
import type { Entry, Slot } from "./entry.js";
import { type Help, readHelp } from "./help-text.js";
import { readUsageLine } from "./instructions/usage-line.js";
import { subcommandOf } from "./read-arguments.js";
import { mergeScript } from "./scripts/merge-script.js";

/** The better entries that a refusal or a help text teaches. Empty when it says nothing new. `cuts` hears what did not fit. */
export function reviseEntry(entry: Entry, said: string, cuts = new Cuts()): Entry[] {
  const text = said.slice(0, MAX_SAID);
  const taught = entry.script ? fromHelp(entry, text, cuts) : [entry];
  const isNew = (revised: Entry) =>
    revised.id !== entry.id || JSON.stringify(revised.slots) !== JSON.stringify(entry.slots);
  const revised = taught.map((one) => (one.id === entry.id ? fromComplaints(one, text) : one));
  return revised.filter(isNew).map((one) => ({ ...one, source: "help" }));
}

function fromHelp(entry: Entry, said: string, cuts: Cuts): Entry[] {
  const help = readHelp(said, entry.script ?? "");
  const current = subcommandOf(entry);
  const learned = mergeScript(factsOf(help, current), callsOf(help, current), [], cuts, entry.script ?? "");
  const below = learned.filter(
    ({ words }) => words.length > current.length && current.every((word, index) => words[index] === word),
  );
  const same = learned.find(({ words }) => words.join(" ") === current.join(" "));
  if (same || below.length === 0) return [{ ...entry, slots: mergeSlots(entry.slots, same?.slots ?? [], said) }];
  return below.map(({ words, order: _, ...shown }) => {
    const added = words.slice(current.length);
    const { shapes: __, ...kept } = entry;
    const inherited = entry.slots.filter((slot) => slot.place.at === "env");
    return {
      ...kept,
      ...shown,
      id: [entry.id, ...added].join(" "),
      program: [...entry.program, ...added],
      slots: [...shown.slots, ...inherited],
    };
  });
}

function factsOf(help: Help, current: string[]): Interface {
  const listed = [...help.commands, ...help.usages].flatMap((words) => words.slice(0, current.length + 1));
  // argparse shows subcommands as `{a,b} ...`; a lone plain word is as likely the name of a positional.
  const isArgparse = isFromArgparse(help);
  const alternatives = help.usages
    .flat()
    .filter(
      (word, index, all) =>
        /[|,]/.test(word.text) && !all[index - 1]?.text.startsWith("--") && (word.variadic || !isArgparse),
    );
  const words = [
    ...current,
    ...(isArgparse ? [] : listed).map((word) => word.text),
    ...alternatives.flatMap((word) => word.text.split(/[^\w:-]+/)),
  ];
  return {
    signatures: [{ words: [], parameters: help.options }],
    needsSubcommand: help.commands.length > 0 && current.length === 0,
    variables: [],
    hasWord: (word) => words.includes(word),
    mayBeSubcommand: (word) => words.includes(word),
  };
}

function isFromArgparse({ usages }: Help): boolean {
  return usages.flat().some((word) => word.text === "-h" && word.group > 0);
}

function callsOf(help: Help, current: string[]) {
  const isArgparse = isFromArgparse(help);
  const named = help.usages.map((words) =>
    words.map((word, index) =>
      isArgparse && index >= current.length && /^\w+$/.test(word.text) ? { ...word, text: `<${word.text}>` } : word,
    ),
  );
  const prefix = readUsageLine(["x", ...current].join(" "))?.[0]?.words.slice(1) ?? [];
  // A list of commands under a subcommand's own usage line is one level down.
  const isNested =
    current.length > 0 &&
    help.usages.some((words) => words[0]?.text === current[0]) &&
    !help.commands.some((words) => words[0]?.text === current[0]);
  const commands = help.commands.map((words) => (isNested ? [...prefix, ...words] : words));
  return [...named.map((words) => words.filter((word) => word.text !== "-h")), ...commands].map((words) => ({
    words,
    env: [],
  }));
}

/** Keeps what is known of each slot, and adds what the text tells beyond that. */
function mergeSlots(known: Slot[], taught: Slot[], said: string): Slot[] {
  const positionals = (slots: Slot[]) => slots.filter((slot) => slot.place.at === "positional" && !slot.before);
  const partnerOf = (slot: Slot) =>
    slot.place.at === "positional"
      ? positionals(known)[positionals(taught).indexOf(slot)]
      : known.find((other) => spellingsOf(other).some((spelling) => spellingsOf(slot).includes(spelling)));
  if (known.some((slot) => slot.place.at === "field")) return known;
  const merged = new Map(known.map((slot) => [slot, slot]));
  for (const slot of taught) {
    const partner = partnerOf(slot);
    if (!partner) {
      const isTaken = [...merged.values()].some((other) => other.name === slot.name);
      merged.set(slot, isTaken ? { ...slot, name: `${slot.name}-${merged.size + 1}` } : slot);
      continue;
    }
    const isVague = partner.kinds.length === 0 && partner.role === "either";
    const isValued = partner.role === "switch" && slot.role !== "switch";
    merged.set(partner, {
      ...partner,
      ...((isVague || isValued) && { role: slot.role, kinds: slot.kinds }),
      ...(slot.choices && !partner.choices && { choices: slot.choices, role: "value", kinds: [] }),
      required: partner.required || (slot.required && partner.default === undefined),
    });
  }
  const surplus = /too many arguments|unexpected extra argument|unrecognized arguments: [^-]/i.test(said)
    ? positionals(known).slice(positionals(taught).length)
    : [];
  return [...merged].flatMap(([was, slot]) => (surplus.includes(was) ? [] : [slot]));
}
