import { mapPair, otherSide, type Pair } from "../../compare/pair.js";
import { diffSteps } from "../../compare/steps/diff.js";
import type { Procedure } from "../../drivers/procedure/procedure.js";
import { overlap, termsIn } from "../../drivers/procedure/terms.js";
import { TEMPLATE } from "../costs.js";
import { indexOf } from "./echoes.js";
import type { Placed } from "./steps.js";

interface Side {
  procedure: Procedure;
  path: Placed[];
}

const ENVIRONMENT = /^--?(n|namespace|context|cluster|env|environment)$/;
const MAKES = /\b(add|create|enable|grant|start|open|install|attach|activate|invite|resume|unsuspend|register|join)\b/;
const UNDOES =
  /\b(rm|remove|delete|destroy|disable|revoke|stop|close|uninstall|detach|deactivate|suspend|resolve|deregister|archive)\b/;

/** Signs of two jobs that hold however much else the procedures share. */
export function signsOfTwoJobs(procedures: Pair<Procedure>, placed: Pair<Placed[]>, sharedWording: number) {
  const [first, second] = mapPair(procedures, (procedure, side): Side => ({ procedure, path: placed[side] }));
  const either = (holds: (own: Side, other: Side) => boolean) => holds(first, second) || holds(second, first);
  const haveOwnSubjects = hasOwnSubject(...procedures) && hasOwnSubject(procedures[1], procedures[0]);
  const isCopied = sharedWording >= TEMPLATE.wording;
  const subjects = mapPair(procedures, ({ subject }) => new Set(termsIn(subject)));
  const isTemplate =
    (isCopied && (haveOwnSubjects || either(isVariantInWords))) ||
    ((isCopied || overlap(...subjects) >= TEMPLATE.subject) && either(isVariantInSteps));
  const undoes = (own: Side, other: Side) => {
    const [mine, theirs] = [ownChangesOf(own), ownChangesOf(other)];
    return UNDOES.test(mine) && !MAKES.test(mine) && !UNDOES.test(theirs) && (isTemplate || MAKES.test(theirs));
  };
  const isOpposite = haveOwnSubjects && either(undoes);
  return { isLookalike: isTemplate || isOpposite || either(isOnOwnSystem) || either(isInOwnPlace), isOpposite };
}

/** The verbs of the changes that the other does not make. */
function ownChangesOf({ path }: Side): string {
  return path
    .filter(({ own, counterpart }) => own.step.kind === "write" && counterpart?.act !== own.act)
    .flatMap(({ own }) => [own.act, ...own.step.words.slice(0, 3).map(({ text }) => text)])
    .join(" ")
    .replaceAll("_", " ");
}

/** Whether it is named after a program that the other never mentions, while the other has a program of its own. */
function isOnOwnSystem(own: Side, other: Side): boolean {
  const programsOf = ({ path }: Side, { procedure }: Side) =>
    path
      .filter(({ own: { step, source } }) => step.kind === "write" && source !== "tool" && !step.request)
      .flatMap(({ own: { step } }) => termsIn(step.program).slice(0, 1))
      .filter((term) => !procedure.terms.has(term));
  const named = termsIn(own.procedure.name);
  return programsOf(own, other).some((term) => named.includes(term)) && programsOf(other, own).length > 0;
}

/** Whether every change that it makes is the other's, but in another namespace or cluster: production beside staging. */
function isInOwnPlace({ path }: Side): boolean {
  const changes = path.filter(({ own }) => own.step.kind === "write");
  const isElsewhere = ({ own, counterpart }: Placed) =>
    counterpart !== undefined &&
    diffSteps(own.step, counterpart.step).words.every((words) =>
      words.some(({ flag = "", input }) => !input && ENVIRONMENT.test(flag)),
    );
  return changes.length > 0 && changes.every(isElsewhere);
}

function isVariantInWords({ procedure: own }: Side, { procedure: other }: Side): boolean {
  return variantWords(own, other).some((term) => dwellsOn(term, own, other, TEMPLATE.variantRatio));
}

function isVariantInSteps(own: Side, other: Side): boolean {
  const timesIn = ({ path }: Side, term: number) =>
    path.filter(({ own: { step } }) => step.words.some(({ text }) => termsIn(text).includes(term))).length;
  return variantWords(own.procedure, other.procedure).some(
    (term) => timesIn(own, term) > TEMPLATE.variantRatio * timesIn(other, term),
  );
}

/** Whether it keeps coming back to a word of its name or description that the other hardly has. */
function hasOwnSubject(own: Procedure, other: Procedure): boolean {
  const theirs = termsIn(other.subject);
  return termsIn(own.subject).some((term) => !theirs.includes(term) && dwellsOn(term, own, other, TEMPLATE.ratio));
}

/** Where the two have a family name, its own words of that which its description repeats: "sport" of "news-sport". */
function variantWords(own: Procedure, other: Procedure): number[] {
  const [mine, theirs] = [termsIn(own.name), termsIn(other.name)];
  const described = termsIn(own.subject.slice(own.name.length));
  const isFamily = mine.some((term) => theirs.includes(term));
  return isFamily ? mine.filter((term) => !theirs.includes(term) && described.includes(term)) : [];
}

function dwellsOn(term: number, own: Procedure, other: Procedure, ratio: number): boolean {
  const fewest = Math.max(TEMPLATE.mentions, TEMPLATE.share * own.length, ratio * (other.terms.get(term) ?? 0));
  const statements = indexOf(own).byTerm.get(term) ?? [];
  // A renamed copy has its new name in its title too.
  return (own.terms.get(term) ?? 0) >= fewest && statements.some(({ form }) => form !== "heading");
}

/** From 0 to 1: how far each dwells on the words of the other's name and description. The lesser of the two. */
export function subjectLikeness(procedures: Pair<Procedure>): number {
  const shares = mapPair(procedures, (own, side) => {
    const other = procedures[otherSide(side)];
    let [met, total] = [0, 0];
    for (const term of new Set(termsIn(own.subject))) {
      const rate = (own.terms.get(term) ?? 0) / own.length;
      met += Math.min(rate, (2 * (other.terms.get(term) ?? 0)) / other.length);
      total += rate;
    }
    return met / total || 0;
  });
  return Math.min(...shares);
}
