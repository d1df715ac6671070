import { NOTHING_GIVEN } from "../../src/drivers/script/given.js";
import type { Effect, Ending } from "../../src/sandbox/contract.js";
import type { Observation } from "../../src/trace/observation.js";
import { traceOf } from "../../src/trace/trace.js";

export type Line = string | string[];

export function observationOf(parts: Partial<Observation>): Observation {
  return { ending: { type: "exit", status: 0 }, stdout: "", stderr: "", effects: [], files: {}, removed: [], ...parts };
}

function effectOf(line: Line): Effect {
  const argv = typeof line === "string" ? line.split(" ") : line;
  const [method = "", url = "", ...body] = argv;
  return /^[A-Z]+$/.test(method)
    ? { type: "request", method, url, headers: {}, body: body.join(" ") }
    : { type: "command", argv, stdin: "" };
}

/** The trace of commands and requests written a line each, in a call whose input was "tracer". */
export function traceOfLines(lines: Line[], ending?: Ending) {
  const observation = observationOf({ effects: lines.map(effectOf), ...(ending && { ending }) });
  return traceOf(observation, { ...NOTHING_GIVEN, scalars: ["tracer"], texts: ["tracer"] });
}

export const steps = (...lines: Line[]) => traceOfLines(lines).steps;

/** Those of the steps that are a job. */
export const work = (...lines: Line[]) => traceOfLines(lines).work;
