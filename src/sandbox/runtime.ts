import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import envPaths from "env-paths";

/** One folder of the packages that `setup` installs for skills to import. */
export interface RuntimePart {
  folder: string;
  /** Where the sandbox shows it. */
  name: "python" | "python-extra" | "npm";
}

/** Written into a part before it is moved into place. */
export interface PartStamp {
  version: 1;
  /** Hash of the lock file that it was built from. */
  lock: string;
  /** What `--with` has added. */
  extras: string[];
  /** Names with their exact versions. */
  packages: string[];
}

export const STAMP_FILE = "skilltwin.json";

/** Compiled packages suit one interpreter only, so their folders carry its name, such as "python3.11". */
export function runtimePart(name: RuntimePart["name"], python: string): RuntimePart {
  const folder = name.replace("python", path.basename(python));
  return { name, folder: path.join(envPaths("skilltwin", { suffix: "" }).data, "runtime", folder) };
}

export function readStamp({ folder }: RuntimePart): PartStamp | undefined {
  const file = path.join(folder, STAMP_FILE);
  const stamp: PartStamp | undefined = existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : undefined;
  return stamp?.version === 1 ? stamp : undefined;
}

export function installedParts(python: string): (RuntimePart & { packages: string[] })[] {
  return (["python", "python-extra", "npm"] as const).flatMap((name) => {
    const part = runtimePart(name, python);
    const stamp = readStamp(part);
    return stamp ? [{ ...part, packages: stamp.packages }] : [];
  });
}
