import { closeSync, openSync, readdirSync, readFileSync, readSync, realpathSync, statSync } from "node:fs";
import path from "node:path";
import type { SourceFile } from "../analysis/source-file.js";
import { decodeUtf8, decodeUtf16 } from "../base/utf8.js";
import { Cuts } from "./cuts.js";
import { documentsWithSteps } from "./instructions/links.js";
import { borrowedFrom, splitNested } from "./nested-skills.js";

/** Larger code is a bundle or data. It is hashed and can be called, but is not read. */
const MAX_SOURCE_BYTES = 512 * 1024;
/** How much code is read for one skill, shallowest files first. */
const MAX_TOTAL_BYTES = 8 * 1024 * 1024;
export const TOO_LARGE = "it is larger than 512 KiB, or comes after 8 MiB of other code";
export const SIZE_LIMIT = "512 KiB for a file, or 8 MiB for all code";
const MAX_DEPTH = 16;

const NOT_THE_SKILLS_OWN = new Set([".git", "node_modules", "__pycache__", ".venv", "venv", "site-packages"]);

const EXTENSIONS: [RegExp, SourceFile["language"]][] = [
  [/\.py$/, "python"],
  [/\.(sh|bash|zsh)$/, "shell"],
  [/(?<!\.d)\.[cm]?[jt]s$/, "javascript"],
  [/\.p[lm]$/, "perl"],
  [/\.rb$/, "ruby"],
  [/\.awk$/, "awk"],
  [/\.mk$/, "make"],
];

const SHEBANGS: [RegExp, SourceFile["language"]][] = [
  [/^#!.*\b(python|uv run)/, "python"],
  [/^#!.*\b(ba|da|z|k)?sh\b/, "shell"],
  [/^#!.*\b(node|bun|deno|tsx)\b/, "javascript"],
  [/^#!.*\bperl\b/, "perl"],
  [/^#!.*\b[gm]?awk\b/, "awk"],
  [/^#!.*\bruby\b/, "ruby"],
];

export interface SkillFile {
  /** Relative to the skill's folder, with "/". */
  path: string;
  size: number;
}

/** Shallowest first. A link counts only when it leads to a file inside the folder. */
export function listFiles(folder: string, cuts = new Cuts()): { files: SkillFile[]; isWhole: boolean } {
  const files: SkillFile[] = [];
  let level = [""];
  for (let depth = 0; depth < MAX_DEPTH && level.length > 0; depth++) {
    const next: string[] = [];
    for (const prefix of level) {
      const entries = readable(() => readdirSync(path.join(folder, prefix), { withFileTypes: true })) ?? [];
      for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
        if (NOT_THE_SKILLS_OWN.has(entry.name)) continue;
        const relative = prefix + entry.name;
        const file = path.join(folder, relative);
        if (entry.isDirectory()) next.push(`${relative}/`);
        else if (entry.isFile() || (entry.isSymbolicLink() && staysInside(folder, file))) {
          const stats = readable(() => statSync(file));
          if (stats?.isFile()) files.push({ path: relative, size: stats.size });
        }
      }
    }
    level = next;
  }
  for (const prefix of level) cuts.add(`${MAX_DEPTH} levels of folders`, prefix);
  return { files, isWhole: level.length === 0 };
}

/** SKILL.md, then the code, then the documents that hold its steps. A script past the size limits is listed with no text. */
export function readSources(folder: string, files = listFiles(folder).files): SourceFile[] {
  const sources: SourceFile[] = [];
  let total = 0;
  const read = (file: SkillFile) => {
    const language = languageOf(folder, file.path);
    if (!language) return;
    const fits = file.size <= MAX_SOURCE_BYTES && (language === "markdown" || total + file.size <= MAX_TOTAL_BYTES);
    if (fits) total += file.size;
    const content = fits ? { text: readText(folder, file.path) ?? "" } : { text: "", isTooLarge: true };
    const source = { path: file.path, language, ...content };
    if (language === "markdown") sources.unshift(source);
    else sources.push(source);
  };
  const { own, nested } = splitNested(files);
  own.forEach(read);
  borrowedFrom(nested, sources).forEach(read);
  const [page] = sources;
  return page?.language === "markdown" ? [...sources, ...linkedFrom(page, folder, own)] : sources;
}

function linkedFrom(page: SourceFile, folder: string, files: SkillFile[]): SourceFile[] {
  const documents = files.filter((file) => /\.md$/i.test(file.path) && file.path !== page.path);
  const sizes = new Map(documents.map((file) => [file.path, file.size]));
  let total = 0;
  const textOf = (file: string) => ((sizes.get(file) ?? 0) <= MAX_SOURCE_BYTES && readText(folder, file)) || "";
  return documentsWithSteps(page, new Set(sizes.keys()), textOf).map((file) => {
    total += sizes.get(file) ?? 0;
    const content = total <= MAX_SOURCE_BYTES ? { text: textOf(file) } : { text: "", isTooLarge: true };
    return { path: file, language: "markdown", ...content };
  });
}

/** Text in another encoding is read a byte to a character, so that different files stay different. */
export function readText(folder: string, relative: string): string | undefined {
  const bytes = readable(() => readFileSync(path.join(folder, relative)));
  return bytes && (decodeUtf8(bytes) ?? decodeUtf16(bytes) ?? bytes.toString("latin1")).replace(/\r\n?/g, "\n");
}

function languageOf(folder: string, relative: string): SourceFile["language"] | undefined {
  if (relative.toLowerCase() === "skill.md") return "markdown";
  if (/(^|\/)(GNUm|[Mm])akefile$/.test(relative)) return "make";
  if (path.extname(relative)) return EXTENSIONS.find(([pattern]) => pattern.test(relative))?.[1];
  const start = readable(() => readStart(path.join(folder, relative))) ?? "";
  return SHEBANGS.find(([pattern]) => pattern.test(start))?.[1];
}

function readStart(file: string): string {
  const descriptor = openSync(file, "r");
  try {
    const start = Buffer.alloc(128);
    return start.toString("latin1", 0, readSync(descriptor, start));
  } finally {
    closeSync(descriptor);
  }
}

function staysInside(folder: string, link: string): boolean {
  return readable(() => realpathSync(link).startsWith(realpathSync(folder) + path.sep)) ?? false;
}

/** A file that cannot be read cannot be run either, so the plan goes on without it. */
export function readable<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof Error && "code" in error) return undefined;
    throw error;
  }
}
