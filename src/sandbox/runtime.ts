import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";

/** What `setup` has installed for skills to import: exact versions, by package name. */
export interface RuntimeManifest {
  version: 1;
  /** The interpreter that the Python packages were built for, such as "python3.11". */
  interpreter: string;
  python: Record<string, string>;
  npm: Record<string, string>;
}

export function runtimeFolder(): string {
  return path.join(process.env.XDG_DATA_HOME || path.join(homedir(), ".local", "share"), "skilltwin", "runtime");
}

export function manifestPath(): string {
  return path.join(runtimeFolder(), "manifest.json");
}

/** Absent until `setup` has finished once for this interpreter. */
export function readManifest(interpreter: string): RuntimeManifest | undefined {
  if (!existsSync(manifestPath())) return undefined;
  const manifest: RuntimeManifest = JSON.parse(readFileSync(manifestPath(), "utf8"));
  return manifest.version === 1 && manifest.interpreter === interpreter ? manifest : undefined;
}
