import type { Session } from "../drivers/script/session.js";
import type { Cause, Failure } from "../trace/failure.js";
import type { Behavior, MissingPackage } from "./behavior.js";
import { toExample } from "./example.js";
import type { Screened } from "./run-probes.js";
import type { Screening, Unobserved } from "./screen.js";
import { standInsOf } from "./stand-ins.js";

const MOST_USEFUL_CAUSE: Cause[] = ["missing-package", "limit", "refused", "crashed", "no-evidence"];
const MOST_NAMED = 5;
const REASON_PREFIX: Partial<Record<Cause, string>> = { refused: "refused every probe: ", crashed: "crashed: " };

/** What a report says of a screening: its best example, or the reason that a user can do most about. */
export function behaviorOf({ observed, unobserved }: Screening, session: Session): Behavior {
  const { plan } = session.subject;
  const { exhausted } = session.budget;
  const cuts = [...plan.cuts, ...session.limits, ...(exhausted ? [`${exhausted} ran out`] : [])];
  const packages = [
    ...unobserved.flatMap(({ failure }) => failure.missing ?? []),
    ...observed.flatMap(({ recipe }) => standInsOf(recipe.entry)),
  ];
  const distinct = new Map<string, MissingPackage>(packages.map((item) => [`${item.ecosystem}:${item.name}`, item]));
  const gaps = { ...(distinct.size > 0 && { missing: [...distinct.values()] }), ...(cuts.length > 0 && { cuts }) };
  const merit = ({ example, recipe }: Screened) =>
    4 * Number(!example.failure) + 2 * Number(Boolean(recipe.entry.script)) + Number(recipe.feeds.length > 0);
  const [shown] = observed.toSorted((a, b) => merit(b) - merit(a));
  if (shown) {
    const others = unobserved.slice(0, MOST_NAMED).map(({ entry, failure }) => `${entry.id}: ${reasonOf(failure)}`);
    const entries = {
      observed: observed.length,
      total: observed.length + unobserved.length,
      ...(others.length > 0 && { unobserved: others }),
    };
    return { status: "observed", example: toExample(shown.example), entries, ...gaps };
  }
  const rank = ({ failure }: Unobserved) => MOST_USEFUL_CAUSE.indexOf(failure.cause);
  const [first] = unobserved.toSorted(
    (a, b) => Number(b.entry.documented) - Number(a.entry.documented) || rank(a) - rank(b),
  );
  if (!first)
    return {
      status: "unobserved",
      cause: "nothing-to-run",
      reason: plan.reason ?? "has nothing to run",
      ...(plan.hasCode && { hasCode: true }),
      ...gaps,
    };
  return { status: "unobserved", cause: first.failure.cause, reason: reasonOf(first.failure), ...gaps };
}

function reasonOf({ cause, detail }: Failure): string {
  return (REASON_PREFIX[cause] ?? "") + detail;
}
