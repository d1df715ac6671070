import { setFlagsFromString } from "node:v8";

/** Seven times V8's own. */
const INTERRUPT_BUDGET = 500_000;

/**
 * Planning runs thousands of functions, few of them for long, and by default V8 spends as much CPU on optimising them
 * as they take to run. This has it wait longer, and inline nothing.
 */
export function optimiseSparingly(): void {
  setFlagsFromString("--no-turbo-inlining");
  // Later versions have no such flag, and would complain of it.
  if (process.versions.node.startsWith("20.")) setFlagsFromString(`--interrupt-budget=${INTERRUPT_BUDGET}`);
}
