import { setFlagsFromString } from "node:v8";

/** Seven times V8's own. */
const INTERRUPT_BUDGET = 500_000;
/** Left alone on a large machine, the heap grows to four times what is alive before it is collected. */
const HEAP_GROWTH_PERCENT = 30;

/**
 * A command runs thousands of functions, few of them for long, and by default V8 spends as much CPU on optimising them
 * as they take to run. The flags hold for a whole process, so the library leaves them alone.
 */
export function tuneEngine(command: string): void {
  setFlagsFromString("--no-turbo-inlining");
  // A sweep leaves the most garbage, and mostly waits for its sandboxes.
  if (command === "sweep") setFlagsFromString(`--heap-growing-percent=${HEAP_GROWTH_PERCENT}`);
  // Later versions have no such flag, and would complain of it.
  if (process.versions.node.startsWith("20.")) setFlagsFromString(`--interrupt-budget=${INTERRUPT_BUDGET}`);
}
