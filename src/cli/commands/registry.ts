import type { Command } from "commander";
import { addCheckCommand } from "./check.js";
import { addCompareCommand } from "./compare.js";
import { addRunCommand } from "./run.js";
import { addSetupCommand } from "./setup.js";
import { addSweepCommand } from "./sweep.js";

/** In the order of `--help`. */
export const COMMANDS: ((program: Command) => void)[] = [
  // Each imports its workflow only once it runs.
  addSweepCommand,
  addCompareCommand,
  addRunCommand,
  addCheckCommand,
  addSetupCommand,
];
