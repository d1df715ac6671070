import { unlessTooDeep } from "../../syntax/nesting.js";
import { parseOnce } from "../../syntax/parse-once.js";
import type { SourceFile } from "../source-file.js";
import { readJavaScript } from "./javascript.js";
import { type Module, NOTHING, type Node, walk } from "./node.js";
import { readPython } from "./python.js";
import { readShell } from "./shell.js";

const READERS: Partial<Record<SourceFile["language"], (source: SourceFile) => Module | undefined>> = {
  python: readPython,
  shell: readShell,
  javascript: readJavaScript,
};

const MAX_VISITS_PER_CHARACTER = 10;

interface Structure {
  /** `NOTHING` for code that could not be followed, which is then called by its documentation alone. */
  body: Node;
  /** The modules that it names in its imports, with those that `from package import name` may mean. */
  imports: string[];
  /** Why it could not be followed. */
  flaw?: string;
}

export interface ParsedFile {
  /** Its code without comments and blank lines. */
  bare: string;
  /** Worked out when first asked for: most files are only hashed. */
  structure(): Structure;
}

export const TOO_NESTED = "it nests too deeply";
const TOO_DEEP: Structure = { body: NOTHING, imports: [], flaw: TOO_NESTED };
const MALFORMED: Structure = { body: NOTHING, imports: [], flaw: "it has a syntax error" };
const UNTRACED: Structure = { body: NOTHING, imports: [], flaw: "only Python, shell and JavaScript are followed" };

export const parseFile = parseOnce((source: SourceFile): ParsedFile => {
  const read = READERS[source.language];
  // With no parser, a line that starts with # may as well be part of a text.
  if (!read) return { bare: source.text.trim(), structure: () => UNTRACED };
  const module = unlessTooDeep(() => read(source) ?? null);
  if (!module) {
    const bare = source.text.replace(/^[^\S\n]*(\/\/|#).*/gm, "").trim();
    return { bare, structure: () => (module === null ? MALFORMED : TOO_DEEP) };
  }
  let structure: Structure | undefined;
  return {
    bare: module.bare,
    structure: () => (structure ??= unlessTooDeep(() => structureOf(module.body, source)) ?? TOO_DEEP),
  };
});

function structureOf(body: Node, { language, text }: SourceFile): Structure {
  const imports = new Set<string>();
  let visits = 0;
  const visit = (node: Node) => {
    // `a[i]++` is lowered to three uses of `a[i]`, so nesting such forms multiplies the work.
    if (++visits > MAX_VISITS_PER_CHARACTER * (text.length + 1)) throw new RangeError("The code nests too deeply.");
    // A walk passes over these, and they can hold any expression.
    if (node.is === "function") for (const { target } of node.params) walk(target, visit);
    else if (node.is === "loop" && node.target) walk(node.target, visit);
    else if (node.is === "import") imports.add(node.module);
    else if (language === "python" && node.is === "index" && node.of.is === "import" && node.key.is === "literal")
      imports.add(`${node.of.module.replace(/(?<!\.)$/, ".")}${node.key.value}`);
  };
  walk(body, visit);
  return { body, imports: [...imports] };
}
