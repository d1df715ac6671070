import fs from "node:fs";
import path from "node:path";
import { groupBy } from "../../base/group-by.js";
import type { Skill } from "../../catalog/skill.js";
import { SCRIPT } from "../../catalog/walk.js";

/** Finds the catalog's skill for one that a host named, on another machine and under its own paths. */
export function skillFinder(skills: readonly Skill[]) {
  const folderName = (skill: Skill) => path.basename(skill.folder ?? skill.id);
  const byName = groupBy(skills, (skill) => skill.name.toLowerCase());
  const byFolder = groupBy(skills, (skill) => folderName(skill).toLowerCase());

  /** Of several with one name: that whose id has most in common with `hint`, and then the one that the host loads. */
  const best = (candidates: Skill[] | undefined, hint: string[]) => {
    const fit = (skill: Skill) =>
      [...skill.id.split("/"), skill.namespace].filter((part) => part && hint.includes(part)).length * 2 -
      Number(Boolean(skill.unlisted ?? skill.invalid));
    return candidates?.reduce((a, b) => (fit(b) > fit(a) ? b : a));
  };

  /** `name` may be "plugin:name". */
  function find({ name = "", folder = "" }: { name?: string; folder?: string }): Skill | undefined {
    const hint = [...name.split(":"), ...folder.split("/")];
    const keys = [folder.split("/").at(-1), name, name.split(":").at(-1)].flatMap((key) => key?.toLowerCase() || []);
    return best(keys.map((key) => byFolder.get(key) ?? byName.get(key)).find(Boolean), hint);
  }

  /** The skill that a path leads into, and the rest of the path. `active` also gets paths such as "scripts/run.py". */
  function findScript(file: string, active: Skill | undefined): { skill: Skill; script: string } | undefined {
    const parts = file.split("/").slice(-32);
    const rests = parts.map((_, index) => ({ above: parts.slice(0, index), script: parts.slice(index).join("/") }));
    for (const { above, script } of rests) {
      const skill = above.length ? find({ folder: above.join("/") }) : undefined;
      if (skill && holds(skill, script))
        return { skill: active && folderName(active) === folderName(skill) ? active : skill, script };
    }
    const script = active && rests.find((rest) => holds(active, rest.script))?.script;
    return active && script ? { skill: active, script } : undefined;
  }

  return { find, findScript };
}

function holds({ folder }: Skill, script: string): boolean {
  const isScript = /^[^\0]{1,200}$/.test(script) && (SCRIPT.test(script) || !path.extname(script));
  if (!folder || !isScript || script.split("/").includes("..")) return false;
  const file = path.join(folder, script);
  return fs.existsSync(file) && fs.statSync(file).isFile();
}
