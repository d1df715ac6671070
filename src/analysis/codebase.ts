import path from "node:path";
import { hashData } from "../base/hash.js";
import { unlessTooDeep } from "../syntax/nesting.js";
import { factsFrom, type ScriptFacts } from "./arguments/facts.js";
import { Interpreter } from "./arguments/trace/interpreter.js";
import type { Library } from "./arguments/trace/tracer.js";
import { filesRequiredBy, isUntraced } from "./arguments/untraced.js";
import type { SourceFile } from "./source-file.js";
import type { Node } from "./tree/node.js";
import { type ParsedFile, parseFile } from "./tree/parsed-file.js";

/** The code of one skill. Each file is parsed at most once. */
export class Codebase implements Library {
  readonly #parsed = new Map<SourceFile, ParsedFile>();
  readonly #imported = new Map<SourceFile, SourceFile[]>();
  readonly #named = new Map<SourceFile, SourceFile[]>();
  readonly #facts = new Map<SourceFile, ScriptFacts>();
  readonly #byPath: Map<string, SourceFile>;
  readonly #byFileName: Map<string, SourceFile>;
  /** The names of its folders and Python modules. */
  readonly #pathParts: Set<string>;

  constructor(
    readonly sources: SourceFile[],
    readonly instructions: string,
  ) {
    this.#pathParts = new Set(sources.flatMap((source) => source.path.replace(/\.py$/, "").split("/")));
    this.#byPath = new Map(sources.map((source) => [source.path, source]));
    this.#byFileName = new Map(sources.toReversed().map((source) => [path.posix.basename(source.path), source]));
  }

  #parse(source: SourceFile): ParsedFile {
    return cached(this.#parsed, source, () => parseFile(source));
  }

  bodyOf(source: SourceFile): Node {
    return this.#parse(source).structure().body;
  }

  /** Why a file's code could not be followed. */
  flawOf(source: SourceFile): string | undefined {
    return this.#parse(source).structure().flaw;
  }

  /** A file's code without its comments and blank lines. */
  bareText(source: SourceFile): string {
    return this.#parse(source).bare;
  }

  scriptNamed(fileName: string): SourceFile | undefined {
    return fileName.includes(".") ? this.#byFileName.get(fileName) : undefined;
  }

  mentions(text: string): boolean {
    return this.instructions.includes(text) || this.sources.some((source) => source.text.includes(text));
  }

  resolve(module: string, from: SourceFile): SourceFile | undefined {
    const folder = path.posix.dirname(from.path);
    const first = (candidates: string[]) =>
      candidates.map((candidate) => this.#byPath.get(candidate)).find((found) => found && found !== from);
    if (from.language === "javascript") {
      const stem = path.posix.join(folder, module);
      const endings = ["", ".js", ".ts", ".mjs", ".cjs", "/index.js", "/index.ts"];
      return module.startsWith(".")
        ? first([...endings.map((ending) => stem + ending), stem.replace(/js$/, "ts")])
        : undefined;
    }
    const dots = /^\.*/.exec(module)?.[0].length ?? 0;
    const stem = module.slice(dots).replaceAll(".", "/");
    if (stem && !this.#pathParts.has(stem.slice(stem.lastIndexOf("/") + 1))) return undefined;
    // Scripts put their parents and their sibling folders on the import path by hand.
    const roots =
      dots > 0
        ? [path.posix.join(folder, "../".repeat(dots - 1))]
        : [folder, `${folder}/..`, ".", "src", "lib", "scripts", `${folder}/lib`];
    return first(
      roots.flatMap((root) => [path.posix.join(root, `${stem}.py`), path.posix.join(root, stem, "__init__.py")]),
    );
  }

  #importsOf(source: SourceFile): string[] {
    return this.#parse(source).structure().imports;
  }

  importedBy(source: SourceFile): SourceFile[] {
    return cached(this.#imported, source, () =>
      this.#importsOf(source).flatMap((module) => this.resolve(module, source) ?? []),
    );
  }

  /** The other scripts whose file names stand in its code. */
  #namedBy(source: SourceFile): SourceFile[] {
    return cached(this.#named, source, () => {
      const text = this.bareText(source);
      const names = Array.from(
        text.matchAll(/\.(py|sh|bash|[cm]?[jt]s|p[lm]|rb|mk)\b/g),
        ({ 0: extension, index }) =>
          `${text
            .slice(Math.max(0, index - 80), index)
            .split(/[^\w.-]/)
            .at(-1)}${extension}`,
      );
      return [...names, ...(isUntraced(source) ? filesRequiredBy(source) : [])].flatMap((name) =>
        name === path.posix.basename(source.path) ? [] : (this.#byFileName.get(name) ?? []),
      );
    });
  }

  /** The files that a script imports, sources or starts, and theirs in turn. It comes first itself. */
  loadedBy(script: SourceFile): SourceFile[] {
    const loaded = new Set([script]);
    for (const source of loaded) {
      for (const other of [...this.importedBy(source), ...this.#namedBy(source)]) loaded.add(other);
    }
    return [...loaded];
  }

  hashOf(script: SourceFile): string {
    return hashData(this.loadedBy(script).map((source) => this.bareText(source) || source.path));
  }

  /** Top-level names, the skill's own left out. */
  pythonImportsOf(script: SourceFile): string[] {
    const python = this.loadedBy(script).filter((source) => source.language === "python");
    const names = python.flatMap((source) => this.#importsOf(source).map((module) => module.split(".")[0] ?? ""));
    return names.filter((name) => name && !this.#pathParts.has(name));
  }

  factsOf(script: SourceFile): ScriptFacts {
    return cached(this.#facts, script, () => {
      const tracer = new Interpreter(this, script);
      unlessTooDeep(() => tracer.trace());
      return factsFrom(
        tracer,
        script,
        this.bodyOf(script),
        this.loadedBy(script).map((source) => this.bareText(source)),
      );
    });
  }
}

function cached<T>(cache: Map<SourceFile, T>, source: SourceFile, compute: () => T): T {
  if (!cache.has(source)) cache.set(source, compute());
  return cache.get(source) as T;
}
