import type { Command } from "commander";
import { addAuditCommand } from "./audit.js";
import { addCheckCommand } from "./check.js";
import { addCompareCommand } from "./compare.js";
import { addInvestigateCommand } from "./investigate.js";
import { addPlanCommand } from "./plan.js";
import { addRunCommand } from "./run.js";
import { addSetupCommand } from "./setup.js";
import { addSweepCommand } from "./sweep.js";

/** In the order of `--help`. */
export const COMMANDS: ((program: Command) => void)[] = [
  // Each imports its workflow only once it runs.
  addSweepCommand,
  addAuditCommand,
  addInvestigateCommand,
  addCompareCommand,
  addRunCommand,
  addCheckCommand,
  addPlanCommand,
  addSetupCommand,
];
