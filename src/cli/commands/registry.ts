import type { Command } from "commander";
import { addCheckCommand } from "./check.js";
import { addSetupCommand } from "./setup.js";

/** In the order of `--help`. */
export const COMMANDS: ((program: Command) => void)[] = [
  // Each imports its workflow only once it runs.
  addCheckCommand,
  addSetupCommand,
];
