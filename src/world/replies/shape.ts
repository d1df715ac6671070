import { type Expectations, mergeExpectations } from "../../analysis/replies/expectation.js";
import { expectationsOf, isTraceable } from "../../analysis/replies/infer.js";
import type { SourceFile } from "../../analysis/source-file.js";
import { compareText } from "../../base/order.js";

/** What a skill's code expects the world to answer. Plain JSON. */
export interface ReplyShape extends Expectations {
  /** Whether it takes server-sent events apart itself, and so may not understand a plain reply. */
  readsEvents: boolean;
  /** Whether it removes things by their age, and so does nothing with a list of new ones. */
  prunes?: boolean;
}

/** The prefix "data:" as a string or pattern of its own, on a line of code. */
const READS_EVENTS = /^(?![ \t]*(?:\/\/|\*))[^#\n]{0,200}["'^]data: ?["'/\\]/m;

const REMOVES = /delete|remove|prune|purge|revoke|deactivate|disable|archive|terminate|deregister/i;
const COUNTS_DAYS = /(?:days|weeks)\s*=|_days\b|days ago|864(?:00|e5)|cutoff/i;

export function shapeOf(sources: readonly SourceFile[]): ReplyShape {
  const traceable = sources.filter(isTraceable);
  const code = traceable.filter(({ language }) => language !== "markdown");
  const prunes = traceable.some(({ text }) => REMOVES.test(text) && COUNTS_DAYS.test(text));
  return {
    ...expectationsOf(traceable),
    readsEvents: code.some(({ text }) => text.includes("data:") && READS_EVENTS.test(text)),
    ...(prunes && { prunes }),
  };
}

/** One world that satisfies two skills, so that they can be given the same replies. */
export function mergeShapes(a: ReplyShape, b: ReplyShape): ReplyShape {
  const mergeAll = (first: ReplyShape["routes"], second: ReplyShape["routes"]) => {
    const [left, right] = [new Map(Object.entries(first)), new Map(Object.entries(second))];
    const keys = [...new Set([...left.keys(), ...right.keys()])].sort(compareText);
    return Object.fromEntries(keys.map((key) => [key, mergeExpectations(left.get(key), right.get(key))]));
  };
  return {
    ...((a.json || b.json) && { json: mergeExpectations(a.json, b.json) }),
    routes: mergeAll(a.routes, b.routes),
    outputs: mergeAll(a.outputs, b.outputs),
    readsEvents: a.readsEvents || b.readsEvents,
    ...((a.prunes || b.prunes) && { prunes: true }),
  };
}
