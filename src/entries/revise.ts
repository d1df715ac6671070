import path from "node:path";
import type { ProbeKind } from "../probes/probe.js";
import type { Interface } from "./code/facts.js";
import type { Entry, Slot } from "./entry.js";
import { type Help, readHelp } from "./help-text.js";
import { readUsageLine } from "./instructions/usage-line.js";
import { subcommandOf } from "./read-arguments.js";
import { mergeScript } from "./script-entries.js";
import { parameterAt } from "./signature.js";
import { fakeValues, isSetting, isSystemVariable } from "./slots/environment.js";
import { finishSlots, slotName } from "./slots/finish.js";

const MAX_SAID = 20_000;
const MAX_SUBCOMMANDS = 16;

/** The better entries that a refusal or a help text teaches. Empty when it says nothing new. */
export function reviseEntry(entry: Entry, said: string): Entry[] {
  const text = said.slice(0, MAX_SAID);
  const taught = entry.script ? fromHelp(entry, text) : [entry];
  const isNew = (revised: Entry) =>
    revised.id !== entry.id || JSON.stringify(revised.slots) !== JSON.stringify(entry.slots);
  const revised = taught.map((one) => (one.id === entry.id ? fromComplaints(one, text) : one));
  return revised.filter(isNew).map((one) => ({ ...one, source: "help" }));
}

function fromHelp(entry: Entry, said: string): Entry[] {
  const fileName = path.posix.basename(entry.script ?? "");
  const help = readHelp(said, (word) =>
    [fileName, path.posix.parse(fileName).name].includes(path.posix.basename(word)),
  );
  const current = subcommandOf(entry);
  const learned = mergeScript(factsOf(help, current), callsOf(help, current), [], MAX_SUBCOMMANDS);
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
  const isArgparse = help.usages.some((words) => words.some((word) => word.text === "-h" && word.group > 0));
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

function callsOf(help: Help, current: string[]) {
  const isArgparse = help.usages.some((words) => words.some((word) => word.text === "-h" && word.group > 0));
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

const spellingsOf = (slot: Slot) => (slot.place.at === "flag" ? [slot.place.flag, ...(slot.spellings ?? [])] : []);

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

const FLAG = /(?<![\w-])--?[A-Za-z][\w-]*/g;
const WANTS =
  /required|missing|must (provide|specify|give|supply|pass)|\bneeds?\b|please (provide|specify)|必须|必填|缺少|需要|请(提供|指定|输入)/i;
const KIND_COMPLAINTS: [RegExp, Slot["role"], ProbeKind][] = [
  [
    /invalid int value|not a valid integer|invalid literal for int|must be an? (positive |whole )?(integer|whole number)|integer expression expected|整数/i,
    "value",
    "count",
  ],
  [
    /invalid float value|not a valid float|could not convert string to float|must be (a )?num(ber|eric)|not a number|数字/i,
    "value",
    "number",
  ],
  [/does not match format '%Y-%m-%d|invalid isoformat|invalid date|yyyy-mm-dd|日期格式/i, "value", "date"],
  [/invalid url|unknown url type|no scheme supplied|must (start|begin) with https?/i, "value", "url"],
  [/not a directory|directory (not found|does not exist)|目录不存在/i, "path", "folder"],
  [/not a git repo/i, "path", "git"],
];

/** Applies what the lines of an error say about single slots. */
function fromComplaints(entry: Entry, said: string): Entry {
  let slots = entry.slots;
  const change = (slot: Slot | undefined, changes: Partial<Slot>) => {
    slots = slots.map((other) => (other === slot ? { ...slot, ...changes } : other));
  };
  const byLabel = (label: string) =>
    slots.find((slot) => spellingsOf(slot).includes(label) || slot.name === slotName(label));
  const complaints = said
    .split("\n")
    .filter((line) => line.length < 400 && !/^\s{2,}|^\W*(usage|用法|try\b)/i.test(line));
  for (const line of complaints) {
    const flags = (line.match(FLAG) ?? []).filter((flag) => !/^(--help|-h)$/.test(flag));
    if (
      /unrecognized (arguments|option)|(unknown|no such|invalid|illegal) (option|flag|argument)|未知(参数|选项)/i.test(
        line,
      )
    ) {
      slots = slots.filter((slot) => !flags.some((flag) => spellingsOf(slot).includes(flag)));
      continue;
    }
    if (/not allowed with|mutually exclusive/.test(line)) change(byLabel(flags.at(-1) ?? ""), { required: false });
    else if (WANTS.test(line) && entry.script) {
      const isChoice = /\bor\b|one of|或/.test(line);
      const named =
        /(?:required(?: arguments?)?:|[Mm]issing (?:required )?argument) ([\w'", -]+)/
          .exec(line)?.[1]
          ?.match(/(?<![\w-])\w[\w-]*/g) ?? [];
      if (isChoice && flags.some((flag) => byLabel(flag)?.required)) continue;
      for (const label of [
        ...(isChoice
          ? flags.slice(0, 1)
          : flags.filter((flag) => (!line.includes(`${flag}/`) && !line.includes(`${flag}, --`)) || flag.length > 2)),
        ...named,
      ]) {
        if (!byLabel(label) && flags.includes(label)) {
          slots = [...slots, ...finishSlots([parameterAt({ at: "flag", flag: label })], []).slots];
        }
        change(byLabel(label), { required: true });
      }
    }
    const subject = /(?:argument|for) '?(?:-\w\/)?([\w-]+)/.exec(line)?.[1] ?? flags[0];
    const open = slots.filter(
      (slot) => slot.required && !slot.choices && slot.role !== "switch" && slot.role !== "output",
    );
    const blamed =
      (subject && byLabel(subject)) ||
      slots.find((slot) => slot.name.length > 2 && line.toLowerCase().includes(`${slot.name} `));
    const choices =
      /(?:choose from|one of|allowed choices are|valid (?:values|options|choices)(?: are)?)[:：]? *[[(]?((?:['"]?[\w.-]+['"]?(?:, ?| ?\| ?| or ))+['"]?[\w.-]*\w)/i.exec(
        line,
      )?.[1];
    const target = blamed || (open.length === 1 ? open[0] : undefined);
    if (choices && target && !choices.startsWith("-"))
      change(target, {
        choices: choices.split(/, ?| ?\| ?| or /).map((choice) => choice.replace(/['"]/g, "")),
        role: "value",
        kinds: [],
      });
    const [, role, kind] = KIND_COMPLAINTS.find(([pattern]) => pattern.test(line)) ?? [];
    if (role && kind && !open.some((slot) => !blamed && slot.kinds[0] === kind))
      change(target || open.findLast((slot) => slot.kinds.length === 0), { role, kinds: [kind] });
  }
  return { ...entry, slots };
}

/** Fake values for the environment variables that an error asks for. */
export function variablesAskedFor(said: string): Record<string, string> {
  const asking =
    /not (set|found|configured|defined|provided)|unset|missing|required|\bset\b|\bexport\b|\bneeds?\b|without|unbound variable|KeyError|env(ironment)?\b|环境变量|未设置|未配置|请设置|缺少/i;
  const names = said
    .slice(0, MAX_SAID)
    .split("\n")
    .filter((line) => asking.test(line) && !/^\s*(usage:|File "|at )/i.test(line))
    .flatMap((line) => {
      const isOfVariables = /env(ironment)?\b|variable|export|KeyError|环境变量/i.test(line);
      const found =
        line.match(
          /(?<![\w/.-])[A-Z][A-Z\d]*(?:_[A-Z\d]+)+(?![\w/])|(?<=export |KeyError: '|\$)[A-Z]{3,}\b|\b[A-Z]{3,}(?=: unbound| environment)/g,
        ) ?? [];
      return found.filter((name) => isOfVariables || isSetting(name) || /\bset\b/i.test(line));
    });
  return fakeValues(
    names.filter(
      (name) =>
        !isSystemVariable(name) && !/^(ERR|E|YOUR|MODULE)_|_(ERROR|FOUND|REQUIRED|MISSING)$|^MISSING_/.test(name),
    ),
  );
}
