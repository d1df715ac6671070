import type { Step } from "../normalise/steps.js";
import { diffSteps } from "./step-diff.js";

/** A read that later steps wait for or rely on. Any other is a look-up, which may be made early. */
const CHECK = /^(wait|status|check|verify|validate|diff|plan|ping|is-\w+|healthz?|ready)$/i;
const VERB =
  /^(un|de|re|dis|en)?(start|stop|pause|resume|able|lock|drain|activate|create|delete|add|remove|open|close|attach|tach|freeze|load|sync|voke|grant|promote|mote|on|off|true|false)$/i;

/** Two steps that the first skill makes in this order and the second in the other, where that matters. */
export function swappedSteps(pairs: [Step, Step][], first: Step[], second: Step[]): [Step, Step] | undefined {
  const ordered = pairs
    .filter((pair) => pair.every((step) => !step.unordered))
    .toSorted(([a], [b]) => first.indexOf(a) - first.indexOf(b));
  const isOnlyChange = ordered.filter(([step]) => step.kind === "write").length === 1;
  for (const [n, [a, x]] of ordered.entries()) {
    const swapped = ordered
      .slice(n + 1)
      .find(([b, y]) => second.indexOf(x) > second.indexOf(y) && orderMatters(a, b, isOnlyChange));
    if (swapped) return [a, swapped[0]];
  }
  return undefined;
}

function orderMatters(a: Step, b: Step, isOnlyChange: boolean): boolean {
  const [read, otherRead] = [a, b].filter((step) => step.kind === "read");
  if (read) return !otherRead && (isOnlyChange || read.words.some(({ text }) => CHECK.test(text)));
  return !areOneAct(a, b);
}

/** One act on peers: two files removed, two numbered hosts, two resources of one API. A primary and its replica are no peers. */
function areOneAct(a: Step, b: Step): boolean {
  const unnumbered = (text = "") => text.replace(/\d+/g, "");
  if (unnumbered(a.program) !== unnumbered(b.program)) return false;
  const { wordsA, wordsB } = diffSteps(a, b);
  const [mine, theirs] = [wordsA[0]?.text ?? "", wordsB[0]?.text ?? ""];
  if (wordsA.length > 1 || wordsB.length > 1 || VERB.test(mine) || VERB.test(theirs)) return false;
  return (
    a.program === "rm" ||
    (a.request && !/\b(primary|canary|staging)\b/i.test(`${mine} ${theirs}`)) ||
    (/\p{L}/u.test(mine) && unnumbered(mine) === unnumbered(theirs))
  );
}
