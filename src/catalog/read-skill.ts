import { readFileSync } from "node:fs";
import path from "node:path";
import { load } from "js-yaml";
import type { HostName } from "./hosts.js";
import type { Skill } from "./skill.js";

/** One skill, from its folder or its SKILL.md. */
export function readSkill(given: string, cwd = process.cwd(), _host?: HostName): Skill {
  const folder = path.resolve(cwd, given);
  const skill = { id: path.relative(cwd, folder) || ".", folder, name: path.basename(folder), description: "" };
  try {
    const block = /^---\s*\n(.*?)\n---/s.exec(readFileSync(path.join(folder, "SKILL.md"), "utf8"))?.[1] ?? "";
    const frontMatter = load(block, { json: true }) as Record<string, string>;
    return { ...skill, name: frontMatter.name ?? skill.name, description: frontMatter.description ?? "", frontMatter };
  } catch {
    return { ...skill, frontMatter: {} };
  }
}
