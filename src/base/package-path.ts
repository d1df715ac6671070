import path from "node:path";

/** A file that ships with the package. `src` and `dist` sit at the same depth, so this holds for both. */
export function packagePath(...parts: string[]): string {
  return path.join(import.meta.dirname, "..", "..", ...parts);
}
