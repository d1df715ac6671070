import type { SourceFile } from "../../analysis/source-file.js";
import type { Skill } from "../../catalog/skill.js";
import { readSources } from "../../entries/sources.js";

const LOOKS_OUTSIDE =
  /PLUGIN_ROOT|\.\.\/\.\.|parents\[[2-9]|(\.parent){3}|(["']\.\.["'],\s*){2}|(dirname\([\w.]*){3}|\.\.\/[\w-]+\//;

/** A skill that never looks outside its folder need not be run again whenever its plugin changes. */
export function neededPluginRoot({ pluginRoot, folder }: Skill, sources?: SourceFile[]): string | undefined {
  if (!pluginRoot || !folder) return undefined;
  return (sources ?? readSources(folder)).some(({ text }) => LOOKS_OUTSIDE.test(text)) ? pluginRoot : undefined;
}
