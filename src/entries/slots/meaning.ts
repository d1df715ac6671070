import type { Parameter } from "../../analysis/arguments/signature.js";
import type { Slot } from "../entry.js";
import { cluesOf } from "./clues.js";
import { extensionOf, kindOfExtension } from "./extensions.js";
import { isNumeric, isOnlyFile } from "./kind-traits.js";
import { kindsOf } from "./kinds.js";
import { roleOf } from "./role.js";
import { kindsNamedIn } from "./vocabulary.js";

/** A parameter's role and kinds. What the code does counts most, then the examples, the names and the help text. */
export function meaningOf(parameter: Parameter): Pick<Slot, "role" | "kinds" | "extension"> {
  if (parameter.takesValue === false) return { role: "switch", kinds: [] };
  if (parameter.choices) return { role: "value", kinds: [] };

  const clues = cluesOf(parameter);
  const role = roleOf(parameter, clues);
  // What is known to be a file may be of a format that no probe has.
  const unknown =
    role === "path" &&
    [...parameter.names, ...parameter.examples].map((word) => /(?<=\w)\.[a-z]\w{1,9}$/.exec(word)?.[0]).find(Boolean);
  const extension = (role !== "value" && clues.fileName && extensionOf(clues.fileName)) || unknown;
  return { role, kinds: kindsOf(parameter, role, clues), ...(extension && { extension }) };
}

/** When the main input gave no hint, the formats that the text about its script names are the best guess. */
export function withKindsFrom(text: string, slots: Slot[]): Slot[] {
  const main = slots.find((slot) => slot.required && slot.role !== "switch");
  if (
    !main ||
    main.kinds.length > 0 ||
    main.choices ||
    (!/^(path|either)$/.test(main.role) && main.place.at !== "stdin")
  )
    return slots;
  const formats =
    text
      .slice(0, 2000)
      .match(
        /(?<=[\s`(*]\.)[a-z\d]{2,5}\b|\bJSON(?= (file|document))|\b(CSV|TSV|TOML|INI|JSONL|SRT|PDF|XML|HTML|YAML|PNG|ZIP|Markdown)\b(?! (output|object|line))/g,
      ) ?? [];
  const kinds = [...new Set(formats.flatMap((format) => kindOfExtension(`.${format}`) ?? []))].filter(
    (kind) => main.place.at !== "stdin" || !isOnlyFile(kind),
  );
  return slots.map((slot) => (slot === main ? { ...slot, kinds: kinds.slice(0, 2) } : slot));
}

/** A script named after a number with check digits takes one: to any other number it only says no. */
export function withCheckDigits(script: string, slots: Slot[]): Slot[] {
  const kind = kindsNamedIn(script).find((one) => /^(card|isbn|iban)$/.test(one));
  const main = slots.find((slot) => slot.required && /^(value|either)$/.test(slot.role) && !slot.choices);
  if (!kind || !main?.kinds.every(isNumeric)) return slots;
  return slots.map((slot) => (slot === main ? { ...slot, kinds: [kind] } : slot));
}
