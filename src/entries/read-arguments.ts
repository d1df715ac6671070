import path from "node:path";
import { parse } from "unbash";
import { shellLine } from "../base/shell-line.js";
import { nodesOfType } from "../syntax/shell-tree.js";
import type { Entry, Slot } from "./entry.js";
import { slotName } from "./slots/finish.js";
import { isNumeric } from "./slots/kind-traits.js";
import { kindsOfValue } from "./slots/shapes.js";

/** A value that was given under no slot's own name. */
interface Given {
  value: string;
  label?: string;
}

const RUNBOOK_CALL = /^runbook \d+(?= '?--|$)/;
/** Every order of the values is tried. */
const MAX_UNLABELLED = 6;

/**
 * Reads what an agent passed to a skill ("orders", "--instance orders", a whole command line) into slots.
 * Undefined when the words do not fit the entry.
 */
export function valuesFromArguments(entry: Entry, args: string): Record<string, string> | undefined {
  const call = readCall(entry, args);
  if (!call) return undefined;
  const { words } = call;
  const values = new Map<Slot, string>();
  const loose: Given[] = [];
  for (let word = words.shift(); word !== undefined; word = words.shift()) {
    const [label = "", joined] = word.split(/=(.*)/s);
    const isFlag = /^--?[A-Za-z][\w-]*$/.test(label);
    const slot = isFlag || joined !== undefined ? slotLabelled(entry, label) : undefined;
    if (word === "--") loose.push(...words.splice(0).map((value) => ({ value })));
    else if (slot) {
      const value = slot.role === "switch" ? "on" : (joined ?? words.shift());
      if (value === undefined) return undefined;
      values.set(slot, value);
    } else if (!isFlag) loose.push({ value: word });
    // A flag that the entry lacks is the agent's own name for the value that follows it.
    else if (joined !== undefined) loose.push({ value: joined, label });
    else if (words[0] === undefined || words[0].startsWith("-")) return undefined;
    else loose.push({ value: words.shift() ?? "", label });
  }

  const open = entry.slots.filter((slot) => !values.has(slot) && slot.role !== "switch");
  // What the commands of a runbook did not show is left to the probes.
  const needed = call.names === "runbook" ? [] : open.filter((slot) => slot.required);
  const spare = open.filter((slot) => !slot.required);
  const [only] = needed;
  if (only && needed.length === 1 && loose.length > 1 && (only.variadic || only.kinds[0] === "text")) {
    values.set(
      only,
      loose
        .splice(0)
        .map(({ value }) => value)
        .join(" "),
    );
  } else {
    const given = loose.splice(0, needed.length);
    const placed = call.names === "script" && needed.every(isPositional) ? given : bestOrder(needed, given);
    if (placed?.length !== needed.length) return undefined;
    for (const [at, slot] of needed.entries()) values.set(slot, placed[at]?.value ?? "");
  }
  for (const { value } of loose) {
    const slot = spare.find((one) => !values.has(one) && (isPositional(one) || accepts(one, value)));
    if (!slot) return undefined;
    values.set(slot, value);
  }
  return Object.fromEntries([...values].map(([slot, value]) => [slot.name, value]));
}

/** What `valuesFromArguments` reads back into these values of this runbook. */
export function argumentsFor(runbook: Entry, values: Record<string, string>): string {
  return `${runbook.id} ${shellLine(Object.entries(values).map(([name, value]) => `--${name}=${value}`))}`.trim();
}

const isPositional = (slot: Slot) => slot.place.at === "positional";

/**
 * Which value goes in which slot. Only positionals have an order of their own, so the others go by what the values
 * look like. Undefined when that does not settle it: crossed values would replay something that never happened.
 */
function bestOrder(slots: Slot[], given: Given[]): Given[] | undefined {
  if (slots.length < 2 || given.length < slots.length) return given;
  const isOrdered = slots.every(isPositional) && given.every(({ label }) => !label);
  if (slots.length > MAX_UNLABELLED) return isOrdered ? given : undefined;
  const fits = slots.map((slot) => new Map(given.map((one) => [one, fit(slot, one)])));
  const scoreOf = (order: Given[]) => order.reduce((sum, one, at) => sum + (fits[at]?.get(one) ?? 0), 0);
  const [best = given, next = given] = orders(given).sort((a, b) => scoreOf(b) - scoreOf(a));
  if (isOrdered && scoreOf(given) === scoreOf(best)) return given;
  return scoreOf(best) > scoreOf(next) ? best : undefined;
}

function orders<Item>(items: Item[]): Item[][] {
  if (items.length < 2) return [items];
  return items.flatMap((item, at) => orders(items.toSpliced(at, 1)).map((rest) => [item, ...rest]));
}

/** Below zero when the slot cannot take the value. */
function fit(slot: Slot, { value, label = "" }: Given): number {
  if (slot.choices) return slot.choices.includes(value) ? 4 : -4;
  const takesNumbers = slot.kinds.slice(0, 1).some(isNumeric);
  if (takesNumbers && !/^[-+]?[\d.,]+$/.test(value)) return -4;
  const outline = (text: string) =>
    text
      .replace(/\p{Lu}+/gu, "A")
      .replace(/\p{Ll}+/gu, "a")
      .replace(/\d+/g, "0");
  const ownWords = slot.name.split("-");
  return (
    3 *
      Number(
        slotName(label)
          .split("-")
          .some((word) => ownWords.includes(word)),
      ) +
    2 * Number(slot.examples.includes(value)) +
    Number(slot.examples.some((example) => outline(example) === outline(value))) +
    // Any word is an identifier, so that kind tells nothing; a code of letters and digits does.
    Number(takesNumbers || kindsOfValue(value).some((kind) => kind !== "identifier" && slot.kinds.includes(kind))) +
    Number(ownWords.at(-1) === "id" && /^\p{L}[\p{L}_-]*\d/u.test(value))
  );
}

function accepts(slot: Slot, value: string): boolean {
  if (slot.choices) return slot.choices.includes(value);
  return /^(count|number)$/.test(slot.kinds[0] ?? "") === /^-?[\d.]+$/.test(value);
}

function slotLabelled({ slots }: Entry, label: string): Slot | undefined {
  const isSpelled = ({ place, spellings }: Slot) =>
    (place.at === "flag" && place.flag === label) || spellings?.includes(label);
  return slots.find(isSpelled) ?? slots.find((slot) => slot.name === slotName(label));
}

/** The words after the program, and whether they named it. Undefined when they are for another entry. */
function readCall(entry: Entry, args: string): { words: string[]; names?: "script" | "runbook" } | undefined {
  const script = parse(args);
  const commands = nodesOfType(script, "Command").map((command) =>
    [...command.prefix, ...(command.name ? [command.name] : []), ...command.args].flatMap((part) => {
      if (part.type === "Assignment") return `${part.name}=${part.value.type === "Word" ? part.value.value : ""}`;
      return part.type === "Word" ? part.value : [];
    }),
  );
  const fileName = entry.script && path.posix.basename(entry.script);
  const isScript = (word: string) => path.posix.basename(word) === fileName;
  // Free text, such as "it's down", need not be shell.
  let words = script.errors
    ? args.trim().split(/\s+/)
    : (commands.find((one) => one.some(isScript)) ?? commands[0] ?? []);
  const [runbook] = RUNBOOK_CALL.exec(args) ?? [];
  if (runbook)
    return runbook === entry.id ? { words: words.slice(runbook.split(" ").length), names: "runbook" } : undefined;
  const at = words.findIndex(isScript);
  if (at >= 0) words = words.filter((word, index) => index > at || /^\w+=/.test(word));
  else if (/^(python[\d.]*|node|perl|ruby|bash|sh|uv|npx)$/.test(words[0] ?? "") && words.length > 1) return undefined;
  else if (/^(\.\/)?(scripts|bin)\//.test(words[0] ?? "") && words.length > 1) return undefined;
  for (const subcommand of subcommandOf(entry)) {
    const index = words.indexOf(subcommand);
    if (index >= 0) words.splice(index, 1);
    else return undefined;
  }
  return { words, names: at >= 0 ? "script" : undefined };
}

/** The words of `program` that follow the script. */
export function subcommandOf({ id, script }: Entry): string[] {
  return script ? id.slice(script.length).split(" ").filter(Boolean) : [];
}
