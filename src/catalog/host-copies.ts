import path from "node:path";
import { groupBy } from "../base/group-by.js";
import { hashBytes, hashData } from "../base/hash.js";
import { borrowFile } from "./read-file.js";
import type { Skill } from "./skill.js";
import { SKILL_FILE } from "./walk.js";

const HOST_FOLDER = /^(\.[^.].*|claude(-code)?|codex|gemini(-cli)?|copilot|cursor|opencode|windsurf)$/;
// A host clones a marketplace, and copies the plugins that were installed from it to its cache.
const MARKETPLACE_CLONE = "/plugins/marketplaces/";

/** For each skill that is only another's copy, laid out for another host, the skill that stands for both. */
export function findHostCopies(skills: Skill[]): Map<Skill, Skill> {
  const originals = new Map<Skill, Skill>();
  for (const namesakes of groupBy(skills, (skill) => `${skill.publisher}\0${skill.name}`).values()) {
    if (new Set(namesakes.map(hostFolder)).size === 1) continue;
    for (const equals of groupBy(namesakes, contentHash).values()) {
      // The copy outside every host's folder is the one that its author edits.
      const original = equals.find((skill) => hostFolder(skill) === "") ?? equals[0];
      for (const skill of equals) if (hostFolder(skill) !== hostFolder(original)) originals.set(skill, original);
    }
  }
  return originals;
}

function hostFolder({ id }: Skill): string {
  if (`/${id}`.includes(MARKETPLACE_CLONE)) return MARKETPLACE_CLONE;
  return (
    id
      .split("/")
      .slice(0, -1)
      .findLast((part) => HOST_FOLDER.test(part)) ?? ""
  );
}

function contentHash({ folder = "", scripts = [] }: Skill): string {
  const hashes = [SKILL_FILE, ...scripts].map((file) => {
    const bytes = borrowFile(path.join(folder, file));
    return [file, hashBytes(bytes.toString("latin1").replaceAll("\r\n", "\n"))];
  });
  return hashData(hashes);
}
