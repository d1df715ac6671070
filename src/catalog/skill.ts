export interface Skill {
  /** Its folder, relative to the working directory, with "/". */
  id: string;
  /** Absolute path of its folder. Absent for a skill that is only a line of a `skills.json`. */
  folder?: string;
  /** Where its SKILL.md really is, relative like `id`, if a link leads there. */
  realFile?: string;
  name: string;
  description: string;
  frontMatter: Record<string, unknown>;
  /** Absolute path of the plugin that holds it. */
  pluginRoot?: string;
  /** As the marketplace's layout states it. */
  publisher?: string;
  /** The plugin within which its name must be unique. */
  namespace?: string;
  /** Where SKILL.md states these. */
  lines?: { name: number; description: number };
  /** Its code files, relative to its folder, without those of skills nested in it. */
  scripts?: string[];
  /** What the host shows the model, where that is not the description. */
  listed?: string;
  /** Why the host never picks it by its description: it is turned off, shadowed or cut from the listing. */
  unlisted?: string;
  /** Why the host would not load it. Such a skill is listed, and its words are not compared. */
  invalid?: Flaw;
}

export interface Flaw {
  cause: string;
  line: number;
  /** A sentence that says what to do about it. */
  remedy?: string;
}
