import path from "node:path";
import type { SourceFile } from "../../analysis/source-file.js";
import { SKILL_PATH } from "../../sandbox/contract.js";

/** The words that start a script. Interpreters are named, since published scripts often lack their execute bit. */
export function programFor({ path: file, language, text }: SourceFile, sources: SourceFile[]): string[] {
  const target = `${SKILL_PATH}/${file}`;
  if (language === "shell") return ["bash", target];
  // Perl refuses to turn on taint checks from the first line.
  if (language === "perl" && /^#!.* -\w*T/.test(text)) return ["perl", "-T", target];
  if (language === "perl" || language === "ruby") return [language, target];
  if (language === "awk") return ["awk", "-f", target];
  // A Makefile in a folder of its own names its neighbours from there.
  if (language === "make")
    return ["make", ...(file.includes("/") ? ["-C", path.posix.dirname(target)] : []), "-f", target];
  if (language === "javascript") return [/\.[cm]?ts$/.test(file) ? "tsx" : "node", target];
  if (!/^[ \t]*from \.[\w.]* import /m.test(text) || /except ImportError/.test(text)) return ["python3", target];

  // A module with relative imports runs only as part of its package.
  let root = path.posix.dirname(file);
  do root = path.posix.dirname(root);
  while (root !== "." && sources.some((source) => source.path === `${root}/__init__.py`));
  if (!file.includes("/"))
    return ["env", "PYTHONPATH=/", "python3", "-m", `${SKILL_PATH.slice(1)}.${file.slice(0, -3)}`];
  const module = path.posix.relative(root, file).replace(/\.py$/, "").replaceAll("/", ".");
  return ["env", `PYTHONPATH=${path.posix.join(SKILL_PATH, root)}`, "python3", "-m", module];
}
