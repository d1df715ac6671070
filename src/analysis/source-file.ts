/** A text file of a skill that holds code or instructions. */
export interface SourceFile {
  /** Relative to the skill's folder, with "/". */
  path: string;
  language: "python" | "shell" | "javascript" | "perl" | "ruby" | "awk" | "make" | "markdown";
  text: string;
  /** Set when it is past a limit of size. It then has no text. */
  isTooLarge?: boolean;
}
