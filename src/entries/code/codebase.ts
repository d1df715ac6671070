import { hashData } from "../../base/hash.js";
import type { SourceFile } from "../entry.js";
import type { ScriptFacts } from "./facts.js";

/** The code of one skill. */
export class Codebase {
  constructor(readonly sources: SourceFile[]) {}

  /** A file's code without its comments and blank lines. */
  bareText(path: string): string {
    const text = this.sources.find((source) => source.path === path)?.text ?? "";
    return text
      .split("\n")
      .filter((line) => !/^\s*(#|\/\/|$)/.test(line))
      .join("\n");
  }

  loadedBy(path: string): string[] {
    return [path];
  }

  isHelper(_path: string): boolean {
    return false;
  }

  factsOf(path: string): ScriptFacts {
    const vocabulary = new Set(this.bareText(path).match(/[\w-]+/g));
    return {
      signatures: [{ words: [], parameters: [] }],
      needsSubcommand: false,
      variables: [],
      acts: true,
      usages: [],
      vocabulary,
    };
  }

  hashOf(path: string): string {
    return hashData(this.bareText(path));
  }

  needsOf(_scripts: string[]) {
    return {
      commands: [] as string[],
      aliases: [] as string[],
      pythonImports: [] as string[],
      boundaries: { numbers: [] as number[], strings: [] as string[] },
    };
  }
}
