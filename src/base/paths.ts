import path from "node:path";

/** With "/" on every system, and "." for the folder itself. */
export function relativePath(from: string, to: string): string {
  return path.relative(from, to).replaceAll(path.sep, "/") || ".";
}

/** A folder counts as inside itself. */
export function isInside(folder: string, target: string): boolean {
  const relative = path.relative(folder, target);
  return relative.split(path.sep)[0] !== ".." && !path.isAbsolute(relative);
}
