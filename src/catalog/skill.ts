export interface Skill {
  /** Its folder, relative to the working directory, with "/". */
  id: string;
  /** Absolute path of its folder. Absent for a skill that is only a line of a `skills.json`. */
  folder?: string;
  name: string;
  description: string;
  frontMatter: Record<string, unknown>;
  /** Absolute path of the plugin that holds it. */
  pluginRoot?: string;
  /** Why no host would load it. Such a skill is listed, and neither compared nor run. */
  invalid?: { cause: string; line: number };
}
