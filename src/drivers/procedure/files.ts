import { realpathSync } from "node:fs";
import path from "node:path";
import { sumBy } from "es-toolkit/math/sumBy";
import { unique } from "../../base/unique.js";
import { decodeUtf16 } from "../../base/utf8.js";
import { borrowFile } from "../../catalog/read-file.js";
import type { Skill } from "../../catalog/skill.js";
import { LIMITS } from "./limits.js";

export interface SkillFile {
  file: string;
  text: string;
}

const LINKED = /(?<![\w./-])[\w./-]{1,200}\.md\b/g;
const SCRIPT = /(?<![\w./-])[\w./-]{1,200}\.(?:py|[cm]?js|ts|(?:ba|z)?sh|pl|rb|php|go|ps1)\b/g;
const NO_INSTRUCTIONS = /(^|\/)(skill|readme|changelog|licen[sc]e)\.md$/i;

/** SKILL.md, the Markdown files that it names, and the scripts that those name. `rest` is the text past the limits. */
export function filesOf({ folder = "", scripts: shipped = [] }: Skill) {
  const rest: string[] = [];
  let left = LIMITS.characters;
  const readAll = (files: string[]) =>
    unique(files).flatMap((file): SkillFile[] => {
      const text = folder && readInside(folder, file);
      if (!text) return [];
      if (text.length > left) rest.push(text.slice(left));
      const part = text.slice(0, left);
      left -= part.length;
      return part ? [{ file, text: part }] : [];
    });
  const namedIn = (files: SkillFile[], pattern: RegExp) =>
    // "{baseDir}/guide.md" leaves a leading slash.
    unique(files.flatMap(({ text }) => text.match(pattern) ?? []).map((name) => path.posix.join(".", name))).slice(
      0,
      LIMITS.files,
    );
  const main = readAll(["SKILL.md"]);
  const documents = [...main, ...readAll(namedIn(main, LINKED).filter((file) => !NO_INSTRUCTIONS.test(file)))];
  const isCalled = (name: string) => (own: string) => path.basename(own) === path.basename(name);
  const scripts = readAll(namedIn(documents, SCRIPT).map((name) => shipped.find(isCalled(name)) ?? name));
  return { documents, scripts, rest };
}

/** How many characters there are to read. */
export function lengthOf(skill: Skill): number {
  const { documents, scripts } = filesOf(skill);
  return sumBy([...documents, ...scripts], ({ text }) => text.length);
}

function readInside(folder: string, file: string): string | undefined {
  const bytes = (file === "SKILL.md" || isInside(folder, file)) && borrowFile(path.join(folder, file));
  if (!bytes || typeof bytes === "string") return undefined;
  return (decodeUtf16(bytes) ?? new TextDecoder().decode(bytes)).replace(/\r\n?/g, "\n");
}

function isInside(folder: string, file: string): boolean {
  try {
    return realpathSync.native(path.join(folder, file)).startsWith(realpathSync.native(folder) + path.sep);
  } catch {
    return false;
  }
}
