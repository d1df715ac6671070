import { execa, type Options } from "execa";
import { packagePath } from "../../src/base/package-path.js";

export const MAIN = packagePath("dist", "cli", "main.js");

/** Runs the built command line in `cwd`. `wrapper` is a command that runs the words after it. */
export function skilltwin(
  cwd: string,
  args: string[],
  { wrapper = [], ...options }: Options & { wrapper?: string[] } = {},
) {
  return execa({ cwd, reject: false, ...options })`${wrapper} ${process.execPath} ${MAIN} ${args}`;
}
