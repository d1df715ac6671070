import type { Observation } from "../observation.js";
import { type Parts, stepOn } from "./parts.js";

/** A branch, a tag or the stash. Few of the commands that move one are recorded. */
const GIT_REF = /\/\.git\/(refs\/.*[^/]|HEAD)$/;
/** What people set in a repository, as against what git keeps there for itself. */
const GIT_SETTING = /\/\.git\/(config|info\/exclude|hooks\/[\w-]+)$/;

/** What a call changed in a repository, by whatever command. */
export function repositorySteps({ files, removed }: Observation): Parts[] {
  const nameOf = (file: string) => (GIT_REF.exec(file) ?? GIT_SETTING.exec(file))?.[1];
  const written = Object.entries(files).flatMap(([file, text]) => {
    const name = nameOf(file);
    if (!name) return [];
    if (GIT_REF.test(file)) return stepOn(name, "git move", `git: move ${name}`);
    const values = name === "config" ? settingsIn(text) : [linesIn(text).join("\n")].filter(Boolean);
    const fields = values.map((value) => ({ text: value, flag: name }));
    return fields.length ? stepOn(name, "git set", `git: set ${name} to ${values.join(" ")}`, ...fields) : [];
  });
  const deleted = removed.flatMap((file) => nameOf(file) ?? []);
  return [...written, ...deleted.map((name) => stepOn(name, "git delete", `git: delete ${name}`))];
}

function linesIn(text: string): string[] {
  return text.split("\n").flatMap((line) => (/^\s*(#|$)/.test(line) ? [] : line.trim()));
}

/** Each with its section, and in no order of its own. */
function settingsIn(config: string): string[] {
  return config
    .split(/^(?=\[)/m)
    .map(linesIn)
    .flatMap(([section, ...lines]) => lines.map((line) => `${section} ${line}`))
    .sort();
}
