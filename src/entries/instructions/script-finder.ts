import path from "node:path";
import type { SourceFile } from "../entry.js";
import type { UsageWord } from "./usage-line.js";

const LAUNCHER =
  /(^|\/)(python[\d.]*|py|node|bash|sh|zsh|uv|uvx|npx|bunx?|deno|tsx|ts-node|pnpm|yarn|poetry|pipenv|pipx|conda|sudo|env|exec|nohup|time|timeout)$|^\$\{?\w+\}?$|^[<{]\w*python\w*[>}]$/i;

/** Tells which of a skill's scripts a documented word means. Paths vary with the host and the author, so the end decides. */
export class ScriptFinder {
  readonly #byFileName = new Map<string, string[]>();
  /** Other words that start a script: a `bin` name, an alias, a variable. With the arguments that they add. */
  readonly #nicknames = new Map<string, { script: string; words: UsageWord[] }>();

  constructor(scripts: SourceFile[]) {
    for (const script of scripts) {
      const name = path.posix.basename(script.path);
      this.#byFileName.set(name, [...(this.#byFileName.get(name) ?? []), script.path]);
    }
  }

  /** The script whose path shares the longest end with the word. */
  resolve(word: string): string | undefined {
    const namesakes = this.#byFileName.get(word.slice(Math.max(word.lastIndexOf("/"), word.lastIndexOf("\\")) + 1));
    if (!namesakes) return undefined;
    const parts = word.split(/[/\\]/).reverse();
    const shared = (script: string) =>
      script
        .split("/")
        .reverse()
        .filter((part, index) => part === parts[index]).length;
    return namesakes.toSorted((a, b) => shared(b) - shared(a))[0];
  }

  nickname(name: string, script: string, words: UsageWord[] = []): void {
    this.#nicknames.set(name, { script, words });
  }

  /** The scripts whose file names stand in the text. */
  mentionsIn(text: string): string[] {
    const paths = text.match(/(?<![\w./-])[\w-]*[./][\w./-]*\w/g) ?? [];
    return paths.flatMap((word) => this.resolve(word) ?? []);
  }

  /** A quick test that spares most lines a parse. */
  mayCall(line: string): boolean {
    if (/\bpython[\d.]* -m |\b(npm|pnpm|yarn|bun) (run|start)\b/.test(line)) return true;
    return line.split(/[^\p{L}\p{N}_.-]+/u).some((word) => this.#byFileName.has(word) || this.#nicknames.has(word));
  }

  /** The script that a command runs, and its arguments. */
  callIn(words: UsageWord[]): { script: string; words: UsageWord[]; launched: boolean } | undefined {
    const texts = words.map((word) => word.text);
    const [first = "", second, third] = texts;
    const task = /^(npm|pnpm|yarn|bun)$/.test(first) && this.#nicknames.get(`run ${second === "run" ? third : second}`);
    if (task) {
      const rest = words.slice(second === "run" ? 3 : 2).filter((word) => word.text !== "--");
      return { script: task.script, words: [...task.words, ...rest], launched: true };
    }
    const reach = LAUNCHER.test(first) ? 12 : 1;
    for (const [index, text] of texts.slice(0, reach).entries()) {
      if (text === "-c" || text === "-e" || /^(install|pip|add|check|pytest|--check|-n)$/.test(text)) return undefined;
      const nickname = this.#nicknames.get(text.replace(/^\$\{?(\w+)\}?$/, "$1"));
      const isModule = texts[index - 1] === "-m";
      const script = isModule ? this.#module(text) : (this.resolve(text) ?? nickname?.script);
      const rest = [...(nickname?.words ?? []), ...words.slice(index + 1)];
      if (script) return { script, words: rest, launched: index > 0 };
      if (isModule || /\.(py|sh|[cm]?[jt]s)$/.test(text)) return undefined;
    }
    return undefined;
  }

  #module(name: string): string | undefined {
    const stem = name.replaceAll(".", "/");
    const candidates = [`${stem}.py`, `${stem}/__main__.py`];
    return candidates
      .map((file) => this.resolve(file))
      .find((script, index) => `/${script}`.endsWith(`/${candidates[index]}`));
  }
}
