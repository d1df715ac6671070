/** Patterns see no more of a call than this, so a long argument costs no time. */
export const MAX_LINE_LENGTH = 600;

/** A command's words, with its program's folder left out. */
export function wordsOf([program = "", ...args]: string[]): string[] {
  return [program.slice(program.lastIndexOf("/") + 1), ...args];
}

/** Whether a command is the pattern's program, with the pattern's other words in order among its own. */
export function hasWords(
  [program = "", ...args]: string[],
  pattern: string,
  matches = (word: string, wanted: string) => word === wanted,
): boolean {
  const [name = "", ...wanted] = pattern.trim().split(/\s+/);
  let found = 0;
  for (const word of args) if (found < wanted.length && matches(word, wanted[found] as string)) found++;
  return matches(program, name) && found === wanted.length;
}

/** The value of the first such flag, written as `--flag value` or `--flag=value`. */
export function flagValue(words: string[], flag: RegExp): string | undefined {
  for (const [index, word] of words.entries()) {
    const [name = "", ...value] = word.split("=");
    if (flag.test(name)) return value.length > 0 ? value.join("=") : words[index + 1];
  }
  return undefined;
}

export function asLines(output: string): string {
  return output && !output.endsWith("\n") ? `${output}\n` : output;
}
