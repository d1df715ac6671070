import type { Report } from "../../src/report/report.js";
import { type CheckOptions, check } from "../../src/workflows/check.js";
import { layOut } from "./file-tree.js";

export function skillFile(name: string, description: string, body = "Do the work.\n"): string {
  return `---\nname: ${name}\ndescription: ${description}\n---\n${body}`;
}

/** A SKILL.md for each description, by folder. The name is the folder's. */
export function described(descriptions: Record<string, string>): Record<string, string> {
  return Object.fromEntries(
    Object.entries(descriptions).map(([id, text]) => [`${id}/SKILL.md`, skillFile(id.split("/").at(-1) ?? id, text)]),
  );
}

export const UNRELATED = {
  "water-ferns": "Schedule misting and feeding for indoor ferns.",
  "tune-piano": "Work out string tensions when tuning an upright piano.",
  "label-jars": "Print pantry stickers with best-before dates.",
};

export function checkFiles(files: Record<string, string | Uint8Array>, options: CheckOptions = {}): Promise<Report> {
  return check({ cwd: layOut(files), ...options });
}

/** Each finding as "RULE id id". */
export function verdicts({ findings }: Report): string[] {
  return findings.map(({ rule, skills }) => [rule, ...skills].join(" "));
}

/** Made-up words, the same for the same seed. */
export function madeUpText(seed: number, length: number, vocabulary = 5000): string {
  let state = seed * 7919 + 1;
  const word = () => {
    state = (state * 48271) % 2147483647;
    return `w${Math.floor(vocabulary * (state / 2147483647) ** 2)}x`;
  };
  return Array.from({ length }, word).join(" ");
}
