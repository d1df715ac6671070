import { parameterAt } from "../analysis/arguments/signature.js";
import type { ProbeKind } from "../probes/probe.js";
import type { Entry, Slot } from "./entry.js";
import { finishSlots, slotName } from "./slots/finish.js";

/** How much of a refusal is read. */
export const MAX_SAID = 20_000;

const FLAG = /(?<![\w-])--?[A-Za-z][\w-]*/g;
const WANTS =
  /required|missing|must (provide|specify|give|supply|pass)|\bneeds?\b|please (provide|specify)|必须|必填|缺少|需要|请(提供|指定|输入)/i;
const UNKNOWN_FLAG =
  /unrecognized (arguments|option)|(unknown|no such|invalid|illegal) (option|flag|argument)|未知(参数|选项)/i;
const REQUIRED_NAMES = /(?:required(?: arguments?)?:|[Mm]issing (?:required )?argument) ([\w'", -]+)/;
const LISTED_CHOICES =
  /(?:choose from|one of|allowed choices are|valid (?:values|options|choices)(?: are)?)[:：]? *[[(]?((?:['"]?[\w.-]+['"]?(?:, ?| ?\| ?| or ))+['"]?[\w.-]*\w)/i;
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

export const spellingsOf = (slot: Slot) =>
  slot.place.at === "flag" ? [slot.place.flag, ...(slot.spellings ?? [])] : [];

/** Applies what the lines of an error say about single slots. */
export function fromComplaints(entry: Entry, said: string): Entry {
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
    if (UNKNOWN_FLAG.test(line)) {
      slots = slots.filter((slot) => !flags.some((flag) => spellingsOf(slot).includes(flag)));
      continue;
    }
    if (/not allowed with|mutually exclusive/.test(line)) change(byLabel(flags.at(-1) ?? ""), { required: false });
    else if (WANTS.test(line) && entry.script) {
      const isChoice = /\bor\b|one of|或/.test(line);
      const named = REQUIRED_NAMES.exec(line)?.[1]?.match(/(?<![\w-])\w[\w-]*/g) ?? [];
      if (isChoice && flags.some((flag) => byLabel(flag)?.required)) continue;
      const isShortForm = (flag: string) =>
        flag.length <= 2 && (line.includes(`${flag}/`) || line.includes(`${flag}, --`));
      const wanted = isChoice ? flags.slice(0, 1) : flags.filter((flag) => !isShortForm(flag));
      for (const label of [...wanted, ...named]) {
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
    const choices = LISTED_CHOICES.exec(line)?.[1];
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
