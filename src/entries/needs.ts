import path from "node:path";
import { commandsIn, isUntraced } from "../analysis/arguments/untraced.js";
import type { Codebase } from "../analysis/codebase.js";
import type { SourceFile } from "../analysis/source-file.js";
import type { Skill } from "../catalog/skill.js";
import { PLUGIN_PATH, SKILL_PATH } from "../sandbox/contract.js";
import type { Entry, Plan } from "./entry.js";
import type { Runbooks } from "./runbooks/runbook-entries.js";
import { fakeHomeFiles } from "./settings-files.js";
import { fakeValue, isAccountDetail, isSecret, isSetting, isSkillFolderName } from "./slots/environment.js";
import type { SkillFile } from "./sources.js";

type Needs = Pick<Plan, "env" | "homeFiles" | "commands" | "aliases" | "pythonImports">;

const sorted = (items: Iterable<string>) => [...new Set(items)].sort();

/** What the entries need of the sandbox. */
export function needsOf(
  entries: Entry[],
  codebase: Codebase,
  runbooks: Runbooks,
  skillFiles: SkillFile[],
  skill: Skill,
): Needs {
  const files = skillFiles.map((file) => file.path);
  const scripts = codebase.sources.filter((source) => entries.some((entry) => entry.script === source.path));
  const facts = scripts.map((script) => codebase.factsOf(script));
  const shell = entries.flatMap((entry) => entry.runbook ?? []);
  const loaded = [...new Set(scripts.flatMap((script) => codebase.loadedBy(script)))];
  const code = loaded.map((source) => codebase.bareText(source));
  const untraced = loaded.filter(isUntraced);
  const relative = [
    ...facts.flatMap(({ paths }) => [...paths]),
    ...[...shell, ...untraced.filter(({ language }) => language === "make").map(({ text }) => text)].flatMap((text) =>
      text.split(/[\s"'=@<]+/),
    ),
  ];
  const opensOwnFiles = relative.some(
    (word) =>
      files.includes(path.posix.normalize(word)) &&
      !/^(README|SKILL)\.md$|^package\.json$/.test(path.posix.basename(word)),
  );
  const homeFiles: Record<string, string> = Object.assign(
    {},
    ...facts.toReversed().map((one) => fakeHomeFiles(one.homeFiles)),
  );
  return {
    ...(Object.keys(homeFiles).length > 0 && { homeFiles }),
    env: settingsOf(entries, scripts, codebase, runbooks, skill),
    commands: sorted([
      ...facts.flatMap(({ commands }) => [...commands]),
      ...untraced.flatMap(commandsIn),
      ...runbooks.programs,
    ]),
    aliases: sorted([
      ...(opensOwnFiles ? ["./"] : []),
      ...[...code, ...shell].flatMap((text) => installPathsIn(text, files)),
    ]),
    pythonImports: sorted(scripts.flatMap((script) => codebase.pythonImportsOf(script))),
  };
}

/** Folders such as `~/.claude/skills/x` under which the code names files that the skill has. */
function installPathsIn(text: string, files: string[]): string[] {
  if (!text.includes("skills/")) return [];
  const paths = text.matchAll(
    /(?<![\w./~}$-])(~|\$\{?\w+\}?(?=\/)|\.)?((?:\/?[\w.-]+){0,1}(?:\/[\w.-]+){0,8}?\/?(?<![\w-])skills\/[\w.-]+)(?:\/([\w./-]+))?/g,
  );
  return Array.from(paths).flatMap(([, home, folder = "", rest = ""]) => {
    const isOwn =
      (!rest && (folder.startsWith("/") || !!home)) ||
      files.some((file) => file === rest || (rest && file.startsWith(`${rest.replace(/\/$/, "")}/`)));
    if (!isOwn || folder.includes("..")) return [];
    // A project's root, found by going up from the script or by asking for the working directory.
    if (home?.startsWith("$") && !home.includes("HOME")) return [folder, `.${folder}`];
    if (home === "." && !folder.startsWith("/")) return [`~/.${folder}`];
    if (home && home !== ".") return [`~${folder}`];
    return [folder.startsWith("/") && !home ? folder : `./${path.posix.join(".", folder)}`];
  });
}

/** Fakes for the variables that are read with no default and are no entry's input. */
function settingsOf(
  entries: Entry[],
  scripts: SourceFile[],
  codebase: Codebase,
  runbooks: Runbooks,
  { frontMatter }: Skill,
): Record<string, string> {
  const declared: string[] = JSON.stringify(frontMatter.metadata ?? "").match(/\b[A-Z][A-Z\d]*(_[A-Z\d]+)+\b/g) ?? [];
  const taken = new Set(
    entries.flatMap((entry) => entry.slots).flatMap(({ place }) => (place.at === "env" ? [place.variable] : [])),
  );
  const wanted = new Set(runbooks.settings);
  for (const variable of scripts.flatMap((script) => codebase.factsOf(script).variables)) {
    const [name = ""] = variable.names;
    // A token that falls back on a file in the user's home is still missing here.
    if (variable.default !== undefined || (variable.hasFallback && !isSecret(name))) taken.add(name);
    if (variable.required || isSetting(name) || isAccountDetail(name) || declared.includes(name) || folderFor(name))
      wanted.add(name);
  }
  // Code that reads its variables through a table or a settings class still names them.
  const named = scripts
    .flatMap((script) => codebase.loadedBy(script))
    .flatMap((source) => codebase.bareText(source).match(/(?<=["'])[A-Z][A-Z\d]*(_[A-Z\d]+)+(?=["'])/g) ?? []);
  for (const name of named) if (isSecret(name) && !/^(YOUR|MISSING|INVALID|NO)_/.test(name)) wanted.add(name);
  return Object.fromEntries(
    sorted(wanted)
      .filter((name) => !taken.has(name))
      .map((name) => [name, folderFor(name) ?? fakeValue(name)]),
  );
}

function folderFor(name: string): string | undefined {
  if (isSkillFolderName(name)) return SKILL_PATH;
  return name.endsWith("_PLUGIN_ROOT") ? PLUGIN_PATH : undefined;
}
