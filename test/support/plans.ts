import type { Entry, Plan, Slot } from "../../src/entries/entry.js";
import type { Override } from "../../src/entries/override.js";
import { planSkill } from "../../src/entries/plan.js";
import { layOut } from "./file-tree.js";
import { skillFile } from "./skill-files.js";

export const fence = (code: string, language = "bash") => `\n\`\`\`${language}\n${code}\n\`\`\`\n\n`;

export function planFolder(folder: string, override?: Override): Plan {
  return planSkill({ id: "sample", folder, name: "sample", description: "", frontMatter: {} }, { override });
}

export function planOf(body: string, files: Record<string, string> = {}, override?: Override): Plan {
  return planFolder(layOut({ "SKILL.md": skillFile("sample", "Does a sample job.", body), ...files }), override);
}

/** An entry in one line: `x.py add <name:value/identifier> [--limit:value/count] [--all]`. */
export function usageOf(entry: Entry): string {
  return [entry.id, ...entry.slots.map(slotUsage)].join(" ");
}

function slotUsage({ name, place, role, kinds, choices, required, variadic }: Slot): string {
  const label = place.at === "flag" ? place.flag : place.at === "env" ? `$${place.variable}` : name;
  const meaning = choices
    ? `:${choices.join("|")}`
    : role === "switch"
      ? ""
      : `:${[role, ...kinds.slice(0, 1)].join("/")}`;
  const text = `${label}${meaning}${variadic ? "..." : ""}`;
  return required ? `<${text}>` : `[${text}]`;
}
