import { count } from "../base/wording.js";
import type { Behavior } from "../observe/behavior.js";

/** Why a run looked at too little to be trusted: none, or too few, of the skills that have something to run. */
export function coverageShortfall(behaviors: Iterable<Behavior>, minObserved = 0): string[] {
  const runnable = [...behaviors].filter(
    (behavior) =>
      behavior.status === "observed" || (behavior.status === "unobserved" && behavior.cause !== "nothing-to-run"),
  );
  const observed = runnable.filter(({ status }) => status === "observed").length;
  const of = count(runnable.length, "runnable skill");
  if (runnable.length && !observed) return [`None of ${of} could be observed, so no behaviour was compared.`];
  return observed < runnable.length * minObserved
    ? [`Only ${observed} of ${of} could be observed, which is below --min-observed ${minObserved}.`]
    : [];
}
