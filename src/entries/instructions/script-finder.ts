import path from "node:path";
import { targetsIn } from "../../analysis/arguments/untraced.js";
import type { SourceFile } from "../../analysis/source-file.js";
import { readMakeCall } from "./make-calls.js";
import type { UsageWord } from "./usage-line.js";

const LAUNCHER =
  /(^|\/)(python[\d.]*|py|node|perl|ruby|bundle|bash|sh|zsh|uv|uvx|npx|bunx?|deno|tsx|ts-node|pnpm|yarn|poetry|pipenv|pipx|conda|sudo|env|exec|nohup|time|timeout)$|^\$\{?\w+\}?$|^[<{]\w*python\w*[>}]$/i;

/** Tells which of a skill's scripts a documented word means. Paths vary with the host and the author, so the end decides. */
export class ScriptFinder {
  readonly #byFileName = new Map<string, string[]>();
  /** Other words that start a script: a `bin` name, an alias, a variable. With the arguments that they add. */
  readonly #nicknames = new Map<string, { script: string; words: UsageWord[] }>();
  /** Of each Makefile. */
  readonly #targets = new Map<string, Set<string>>();

  constructor(scripts: SourceFile[]) {
    for (const script of scripts) {
      if (script.language === "make") this.#targets.set(script.path, targetsIn(script));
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
    if (this.#targets.size > 0 && /\bmake\b/.test(line)) return true;
    return line.split(/[^\p{L}\p{N}_.-]+/u).some((word) => this.#byFileName.has(word) || this.#nicknames.has(word));
  }

  /** The script that a command runs, and its arguments. */
  callIn(words: UsageWord[]): { script: string; words: UsageWord[]; launched: boolean } | undefined {
    const texts = words.map((word) => word.text);
    const [first = "", second, third] = texts;
    if (first === "make") return this.#makeCall(words.slice(1));
    if (/^[gm]?awk$/.test(first)) return this.#awkCall(words.slice(1));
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
      if (script && this.#targets.has(script)) return undefined;
      if (script) return { script, words: rest, launched: index > 0 };
      if (isModule || /\.(py|sh|[cm]?[jt]s|pl|rb)$/.test(text)) return undefined;
    }
    return undefined;
  }

  /** Its options may come before the script as well as after it. */
  #awkCall(words: UsageWord[]) {
    const at = words.findIndex(({ text }) => text === "-f");
    const script = at < 0 ? undefined : this.resolve(words[at + 1]?.text ?? "");
    // Joined to its `-v`, each variable is an option of its own.
    const rest = words
      .toSpliced(at, 2)
      .flatMap((word, n, all) =>
        word.text === "-v" ? [] : all[n - 1]?.text === "-v" ? { ...word, text: `-v${word.text}` } : word,
      );
    return script ? { script, words: rest, launched: true } : undefined;
  }

  /** A target that no Makefile of the skill has is one of the user's project. */
  #makeCall(args: UsageWord[]) {
    const call = readMakeCall(args);
    const script = call?.files.map((file) => this.resolve(file)).find(Boolean);
    const targets = this.#targets.get(script ?? "");
    if (!call || !script || !targets || !call.targets.every((target) => targets.has(target))) return undefined;
    return { script, words: call.words, launched: true };
  }

  #module(name: string): string | undefined {
    const stem = name.replaceAll(".", "/");
    const candidates = [`${stem}.py`, `${stem}/__main__.py`];
    return candidates
      .map((file) => this.resolve(file))
      .find((script, index) => `/${script}`.endsWith(`/${candidates[index]}`));
  }
}
