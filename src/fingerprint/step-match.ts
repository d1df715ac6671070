import type { Step, Word } from "../normalise/steps.js";
import { diffSteps, leadOf } from "./step-diff.js";
import { FEWEST_STATEMENT_WORDS, isRevised, nameOf, SETTING } from "./step-revision.js";

/** same: one act, however it is spelt. near: one act on one target, with another flag or setting. */
export type StepMatch = "same" | "near" | "retargeted" | "other";

const TARGET_FLAG = /^--?(h|host|server|context|cluster|project|bucket)$/;
/** Lists that are sets. In any other, such as files of settings or rules, the order may decide. */
const UNORDERED_LIST =
  /(^|[-_.])(tag|label|scope|member|email|recipient|to|cc|id|field|channel|event|role|group|exclude)s?(\[\])?$/i;
const OFF = /^(0|false|no|off)$/i;
const MOST_ADDED_OPERANDS = 2;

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

/** Any step that is the same as this one, or near it, has this among its `namesOf`. Empty when no word is sure to be. */
export function verbOf({ words }: Step): string {
  const lead = leadOf(words);
  const name = lead && !lead.text.startsWith("/") ? nameOf(lead) : "";
  return name.split(" ").length < FEWEST_STATEMENT_WORDS ? name : "";
}

export function namesOf({ words }: Step): string[] {
  return words.map(nameOf);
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
