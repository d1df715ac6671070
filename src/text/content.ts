import path from "node:path";
import { bodyOffset } from "../catalog/front-matter.js";
import { borrowFile } from "../catalog/read-file.js";
import type { Skill } from "../catalog/skill.js";
import { SKILL_FILE } from "../catalog/walk.js";
import { mergeSketches, type Sketch, sketchText } from "./sketch.js";

export interface Content {
  sketch: Sketch;
  words: number;
}

const NOTHING: Content = { sketch: new Int32Array(0), words: 0 };

// Wording that only the common licences have.
const LEGAL =
  /permission is hereby granted|without warrant|as.is. basis|provided .as is|copyright notice|licensed under the|general public license|terms and conditions for use|redistribution and use in/i;
const LEGAL_HINTS = ["WARRANT", "ermission is hereby"];
const LICENCE_SECTION = /^#{1,6} +(?:\w+ )?(?:licen[sc]e|legal|copyright)\b.*\n(?:(?!#{1,6} ).*\n?)*/gim;

const SPACE = 0x20;
/** The first byte, in UTF-8, of the common combining accents. */
const COMBINING_LEAD = 0xcc;
/** U+0080 to U+00BF, and U+2000 to U+203F. */
const PUNCTUATION = [
  { lead: 0xc2, length: 2, follows: (byte: number) => byte >= 0x80 },
  { lead: 0xe2, length: 3, follows: (byte: number) => byte === 0x80 },
];

/** An audit judges one catalog twice, with a change and without it. */
const instructions = new WeakMap<Skill, Content>();

export function readInstructions(skill: Skill): Content {
  const content =
    instructions.get(skill) ?? sketchFiles(skill.folder, [SKILL_FILE], (bytes) => bytes.subarray(bodyOffset(bytes)));
  instructions.set(skill, content);
  return content;
}

export function instructionText({ folder }: Skill): string {
  const bytes = borrowFile(folder + path.sep + SKILL_FILE);
  return typeof bytes === "string" ? "" : bytes.toString("utf8", bodyOffset(bytes));
}

export function readScripts({ folder, scripts = [] }: Skill): Content {
  return sketchFiles(folder, scripts, (bytes) => bytes);
}

function sketchFiles(folder: string | undefined, files: string[], partOf: (bytes: Buffer) => Buffer): Content {
  const contents = (folder === undefined ? [] : files).map((file) => {
    const bytes = borrowFile(folder + path.sep + file);
    return typeof bytes === "string" ? NOTHING : sketchText(withoutLicence(asTyped(partOf(bytes))));
  });
  if (contents.length === 0) return NOTHING;
  return contents.reduce((a, b) => ({ sketch: mergeSketches(a.sketch, b.sketch), words: a.words + b.words }));
}

/**
 * Undoes what editors and web pages do to a copy: decomposed accents, curly quotes and no-break spaces. It works on
 * the bytes, in place, since most files have a dash or two and decoding them all would double the time.
 */
function asTyped(borrowed: Buffer): Buffer {
  const bytes = borrowed.includes(COMBINING_LEAD) ? Buffer.from(borrowed.toString().normalize()) : borrowed;
  for (const { lead, length, follows } of PUNCTUATION) {
    for (let at = bytes.indexOf(lead); at >= 0; at = bytes.indexOf(lead, at + 1)) {
      if (follows(bytes[at + 1] ?? 0)) for (let each = at; each < at + length; each++) bytes[each] = SPACE;
    }
  }
  return bytes;
}

function withoutLicence(bytes: Buffer): Buffer {
  if (!LEGAL_HINTS.some((hint) => bytes.includes(hint))) return bytes;
  const text = bytes.toString("latin1").replaceAll("\r\n", "\n");
  const paragraphs = text
    .replace(LICENCE_SECTION, (section) => (section.includes("\n\n") ? "" : section))
    .split(/\n\s*\n/);
  const own = paragraphs.filter((paragraph) => !LEGAL.test(paragraph.replace(/[\s#*/]+/g, " ")));
  return Buffer.from(own.join("\n"), "latin1");
}
