import { posix } from "node:path";
import { STATEMENT } from "../normalise/steps/sql.js";
import type { Step, Word } from "../normalise/steps.js";
import { termsOf } from "../normalise/tokens.js";
import { diffSteps, leadOf, REVISION } from "./step-diff.js";

/** same: one act, however it is spelt. near: one act on one target, with another flag or setting. */
export type StepMatch = "same" | "near" | "retargeted" | "other";

/** Flags and fields whose value says how to act, not on what. */
const SETTING =
  /(^|[-_.])(format|level|priority|urgency|severity|mode|class|sse|encryption|acl|strategy|policy|timeout|ttl|limit|count|size|max\w*|min\w*|retries|interval|duration|grace\w*|period|expir\w*|sort|order|lang\w*|units?|model|temperature|quality|preset|compress\w*|algorithm|signal|keep|retention|days|version|force|wait|type|owner|run_as|fields|o|output)s?$/i;
const TARGET_FLAG = /^--?(h|host|server|context|cluster|project|bucket)$/;
const TARGET_NUMBER = /(^|[-_.])(p|port|id|n|db|database|zone|channel|account|project)$/i;
/** Lists that are sets. In any other, such as files of settings or rules, the order may decide. */
const UNORDERED_LIST =
  /(^|[-_.])(tag|label|scope|member|email|recipient|to|cc|id|field|channel|event|role|group|exclude)s?(\[\])?$/i;
const OFF = /^(0|false|no|off)$/i;
const MOST_ADDED_OPERANDS = 2;
const FEWEST_STATEMENT_WORDS = 5;
const AMOUNT = /^[-+]?\d+(\.\d+)?[a-z%]{0,3}$|^(true|false|yes|no|on|off)$/i;

export function matchSteps(first: Step, second: Step): StepMatch {
  if (first.program !== second.program) return "other";
  const diff = diffSteps(first, second);
  const { a, b, wordsA, wordsB, flagsA, flagsB } = diff;
  if (![wordsA, wordsB, flagsA, flagsB].some((list) => list.length)) return areOrderedAlike(a, b) ? "same" : "near";
  return matchOperands(diff) ?? (hasOtherTarget(diff) || isOtherAct(diff) ? "retargeted" : "near");
}

type StepDiff = ReturnType<typeof diffSteps>;

/** Undefined when the operands, or path segments, leave the two steps one act on one target. */
function matchOperands({ a, b, wordsA, wordsB }: StepDiff): StepMatch | undefined {
  const mine = wordsA.filter((word) => !word.flag);
  const theirs = wordsB.filter((word) => !word.flag);
  if (mine.length === theirs.length) {
    const isAmount = (word: Word) =>
      !a.request && /^[1-9]\d*[a-z]?$/.test(word.text) && !word.input && isLateOperand(word, a, b);
    if (mine.every((word, n) => isRevised(word, theirs[n] as Word) || [word, theirs[n] as Word].every(isAmount)))
      return undefined;
    return mine.length === 1 ? "retargeted" : "other";
  }
  // One more operand at the end is more of the same; one more path segment or verb is another act.
  const isAdded = !a.request && (!mine.length || !theirs.length) && mine.length + theirs.length <= MOST_ADDED_OPERANDS;
  return isAdded && [...mine, ...theirs].every((word) => isLateOperand(word, a, b)) ? undefined : "other";
}

function hasOtherTarget({ a, wordsA, wordsB, flagsA, flagsB }: StepDiff): boolean {
  if (isSameEdit(a, wordsA)) return false;
  const isChanged = wordsA.some((word) => {
    const { flag, text } = word;
    const other = wordsB.find((candidate) => candidate.flag === flag);
    if (!flag || !other) return false;
    // Where a step sets nothing else, "on" against "off" is the opposite act.
    const isOpposite = OFF.test(text) !== OFF.test(other.text) && !SETTING.test(flag) && a.flags.length <= 2;
    return isOpposite || !isRevised(word, other);
  });
  const isOwnTarget = ({ flag = "", input }: Word) =>
    TARGET_FLAG.test(flag) && !input && [...flagsA, ...flagsB].includes(flag);
  return isChanged || [...wordsA, ...wordsB].some(isOwnTarget);
}

/** One substitution made in another file, or one folder searched for other names. */
function isSameEdit({ program, words }: Step, changed: Word[]): boolean {
  if (program === "find") return changed.every(({ flag }) => flag?.startsWith("-"));
  return (
    program === "sed" &&
    words.some((word) => word.flag === "script" && /^s\W/.test(word.text) && !changed.includes(word))
  );
}

/** `iptables -A` and `iptables -D`: with no verb, each has a flag that says what to do. */
function isOtherAct({ a, flagsA, flagsB }: StepDiff): boolean {
  const verbs = a.words.filter((word) => !word.flag && !word.input);
  return (
    verbs.length < (a.request ? 1 : 2) && [flagsA, flagsB].every((flags) => flags.some((flag) => !SETTING.test(flag)))
  );
}

const nameOf = ({ text }: Word) =>
  termsOf(text)
    .filter((term) => !/^https?$/.test(term))
    .join(" ");

/** Any step that is the same as this one, or near it, has this among its `namesOf`. Empty when no word is sure to be. */
export function verbOf({ words }: Step): string {
  const lead = leadOf(words);
  const name = lead && !lead.text.startsWith("/") ? nameOf(lead) : "";
  return name.split(" ").length < FEWEST_STATEMENT_WORDS ? name : "";
}

export function namesOf({ words }: Step): string[] {
  return words.map(nameOf);
}

function isRevised(a: Word, b: Word): boolean {
  const flag = a.flag ?? "";
  if (REVISION.test(a.text) && REVISION.test(b.text)) return true;
  if (isNearbyPath(a, b) || hasSameSubject(a, b)) return true;
  const areAmounts = AMOUNT.test(a.text) && AMOUNT.test(b.text) && !TARGET_NUMBER.test(flag);
  if (flag && (SETTING.test(flag) || areAmounts)) return true;
  // The same words, escaped or capitalised another way.
  const [shorter = "", longer = ""] = [nameOf(a), nameOf(b)].sort((x, y) => x.length - y.length);
  // Or the input with a qualifier added, as a search narrowed to one country.
  const isQualified =
    Boolean(flag && a.input && b.input) &&
    longer.startsWith(`${shorter} `) &&
    !longer.slice(shorter.length + 1).includes(" ");
  return shorter === longer || isQualified || isAmended(shorter.split(" "), longer.split(" "));
}

/** A folder and something in it, or two files that are named after the input in one folder. */
function isNearbyPath(a: Word, b: Word): boolean {
  if (![a, b].every(({ text }) => /^~?\/\S+\/\S+$/.test(text))) return false;
  const holds = (outer: Word, inner: Word) => inner.text.startsWith(outer.text.replace(/\/?\*?$/, "/"));
  return holds(a, b) || holds(b, a) || Boolean(a.input && b.input && posix.dirname(a.text) === posix.dirname(b.text));
}

/** One change to a table under another condition, or another value for one line of a file. */
function hasSameSubject(a: Word, b: Word): boolean {
  const subjectOf = ({ flag, text }: Word) => {
    if (flag === "script") return /^s\W+(\w{3,})/.exec(text)?.[1];
    return flag === STATEMENT && /^(update|delete|select pg_)/.test(text) ? text.split(" where ")[0] : undefined;
  };
  return subjectOf(a) !== undefined && subjectOf(a) === subjectOf(b);
}

/** A statement such as a query, with a clause added or a number changed, and no word replaced. */
function isAmended(shorter: string[], longer: string[]): boolean {
  const words = (terms: string[]) => terms.filter((term) => !/^\d+$/.test(term));
  const [kept, all] = [words(shorter), words(longer)];
  return kept.length >= FEWEST_STATEMENT_WORDS && kept.length >= all.length * 0.6 && isSubsequence(kept, all);
}

function isSubsequence(part: string[], whole: string[]): boolean {
  return whole.reduce((found, term) => found + Number(term === part[found]), 0) === part.length;
}

function isLateOperand(word: Word, a: Step, b: Step): boolean {
  const positionals = (a.words.includes(word) ? a : b).words.filter((candidate) => !candidate.flag);
  return positionals.indexOf(word) >= 2;
}

/** Whether the operands come in one order, and so do the values of each flag or field that has several. */
function areOrderedAlike(a: Step, b: Step): boolean {
  const isOperand = (text: string) => [...a.words, ...b.words].some((word) => !word.flag && word.text === text);
  const isShared = ({ text }: Word) => [a, b].every(({ words }) => words.some((word) => word.text === text));
  const textsOf = (step: Step, belongs: (word: Word) => boolean) =>
    step.words
      .filter((word) => belongs(word) && isShared(word))
      .map(({ text }) => text)
      .join("\0");
  const isRepeated = (flag: string) => a.words.filter((word) => word.flag === flag).length > 1;
  const lists = a.flags.filter((flag) => isRepeated(flag) && !UNORDERED_LIST.test(flag));
  const groups = [
    ({ flag, text }: Word) => !flag || (isOperand(text) && !hasFlagInBoth(a, b, flag, text)),
    ...lists.map((flag) => (word: Word) => word.flag === flag),
  ];
  return groups.every((belongs) => textsOf(a, belongs) === textsOf(b, belongs));
}

function hasFlagInBoth(a: Step, b: Step, flag: string, text: string): boolean {
  return [a, b].every(({ words }) => words.some((word) => word.flag === flag && word.text === text));
}
