import path from "node:path";
import { parse } from "unbash";
import type { Entry, Slot } from "./entry.js";
import { nodesOfType } from "./shell-tree.js";
import { slotName } from "./slots/finish.js";

/**
 * Reads what an agent passed to a skill ("orders", "--instance orders", a whole command line) into slots.
 * Undefined when the words do not fit the entry.
 */
export function valuesFromArguments(entry: Entry, args: string): Record<string, string> | undefined {
  const words = wordsAfterProgram(entry, args);
  if (!words) return undefined;
  const values = new Map<Slot, string>();
  const loose: string[] = [];
  for (let word = words.shift(); word !== undefined; word = words.shift()) {
    const [label = "", joined] = word.split(/=(.*)/s);
    const isFlag = /^--?[A-Za-z][\w-]*$/.test(label);
    const slot = isFlag || joined !== undefined ? slotLabelled(entry, label) : undefined;
    if (word === "--") loose.push(...words.splice(0));
    else if (slot) {
      const value = slot.role === "switch" ? "on" : (joined ?? words.shift());
      if (value === undefined) return undefined;
      values.set(slot, value);
    } else if (!isFlag) loose.push(word);
    // A flag that the entry lacks is the agent's own name for the value that follows it.
    else if (joined !== undefined) loose.push(joined);
    else if (words[0] === undefined || words[0].startsWith("-")) return undefined;
  }

  const open = entry.slots.filter((slot) => !values.has(slot) && slot.role !== "switch");
  const needed = open.filter((slot) => slot.required);
  const spare = open.filter((slot) => !slot.required);
  const [only] = needed;
  if (only && needed.length === 1 && loose.length > 1 && (only.variadic || only.kinds[0] === "text")) {
    values.set(only, loose.splice(0).join(" "));
  } else {
    for (const slot of needed) {
      const value = loose.shift();
      if (value === undefined) return undefined;
      values.set(slot, value);
    }
  }
  for (const value of loose) {
    const slot = spare.find((one) => !values.has(one) && (one.place.at === "positional" || accepts(one, value)));
    if (!slot) return undefined;
    values.set(slot, value);
  }
  return Object.fromEntries([...values].map(([slot, value]) => [slot.name, value]));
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

/** Undefined when the arguments are for another script or subcommand. */
function wordsAfterProgram(entry: Entry, args: string): string[] | undefined {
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
  const at = words.findIndex(isScript);
  if (at >= 0) words = words.filter((word, index) => index > at || /^\w+=/.test(word));
  else if (/^(python[\d.]*|node|bash|sh|uv|npx)$/.test(words[0] ?? "") && words.length > 1) return undefined;
  for (const subcommand of subcommandOf(entry)) {
    const index = words.indexOf(subcommand);
    if (index >= 0) words.splice(index, 1);
    else return undefined;
  }
  return words;
}

/** The words of `program` that follow the script. */
export function subcommandOf({ id, script }: Entry): string[] {
  return script ? id.slice(script.length).split(" ").filter(Boolean) : [];
}
