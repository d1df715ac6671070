import { diffArrays } from "diff";
import type { Step, Word } from "../normalise/steps.js";
import { termsOf } from "../normalise/tokens.js";

/** same: one act, however it is spelt. near: one act on one target, with another flag or setting. */
export type StepMatch = "same" | "near" | "retargeted" | "other";

/** Stands for any input, so that steps can be compared without running both skills on one input. */
export const ANY_INPUT = "◊";

/** Flags and fields whose value says how to act, not on what. */
const SETTING =
  /(^|[-_.])(format|level|priority|urgency|severity|mode|class|sse|encryption|acl|strategy|policy|timeout|ttl|limit|count|size|max\w*|min\w*|retries|interval|duration|grace\w*|period|expir\w*|sort|order|lang\w*|units?|model|temperature|quality|preset|compress\w*|algorithm|signal|keep|retention|days|version|force|wait|type|fields|o|output)s?$/i;
const TARGET_FLAG = /^--?(h|host|server|context|cluster|project|bucket)$/;
const TARGET_NUMBER = /(^|[-_.])(p|port|id|n|db|database|zone|channel|account|project)$/i;
const DISPLAY = /^--?(o|output|out|json|format)$/;
const OFF = /^(0|false|no|off)$/i;
const FEWEST_STATEMENT_WORDS = 5;
const AMOUNT = /^-?\d+(\.\d+)?[a-z%]{0,3}$|^(true|false|yes|no|on|off)$/i;
/** Parts of an address that go stale while the target stays. */
const REVISION = /^(https?:|v\d+(\.\d+)?(beta\d*)?)$/;

/** Both steps in one spelling, and the flags and words that each has alone. */
export function diffSteps(first: Step, second: Step) {
  const [a, b] = [first, respell(second, first)].map(withoutDisplay) as [Step, Step];
  const [wordsA, wordsB] = unmatchedWords(a.words, b.words);
  const flagsA = a.flags.filter((flag) => !b.flags.includes(flag));
  const flagsB = b.flags.filter((flag) => !a.flags.includes(flag));
  return { a, b, wordsA, wordsB, flagsA, flagsB };
}

export function matchSteps(first: Step, second: Step): StepMatch {
  if (first.program !== second.program) return "other";
  const { a, b, wordsA, wordsB, flagsA, flagsB } = diffSteps(first, second);
  if (!wordsA.length && !wordsB.length && !flagsA.length && !flagsB.length)
    return areOrderedAlike(a, b) ? "same" : "near";
  const changedA = wordsA.filter((word) => !flagsA.includes(word.flag ?? ""));
  const changedB = wordsB.filter((word) => !flagsB.includes(word.flag ?? ""));
  const [positionalA, positionalB] = [changedA, changedB].map((words) => words.filter((word) => !word.flag)) as [
    Word[],
    Word[],
  ];
  if (positionalA.length !== positionalB.length) {
    const extra = [...positionalA, ...positionalB];
    // One more operand at the end is more of the same; one more path segment or verb is another act.
    const isOperand =
      !a.request && (!positionalA.length || !positionalB.length) && extra.every((word) => isLateOperand(word, a, b));
    if (!isOperand) return "other";
  } else if (positionalA.some((word, n) => !isRevised(word, positionalB[n] as Word))) {
    return positionalA.length === 1 ? "retargeted" : "other";
  }
  const isChangedTarget = changedA.some((word) => {
    const other = word.flag ? changedB.find((candidate) => candidate.flag === word.flag) : undefined;
    // Where a step sets nothing else, "on" against "off" is the opposite act.
    const isOpposite =
      other && OFF.test(word.text) !== OFF.test(other.text) && !SETTING.test(word.flag ?? "") && a.flags.length <= 2;
    return other && (isOpposite || !isRevised(word, other));
  });
  const isParticular = (flag: string) => !SETTING.test(flag);
  // `iptables -A` and `iptables -D`: each has a flag that says what to do.
  const isOtherAct =
    flagsA.some(isParticular) &&
    flagsB.some(isParticular) &&
    a.words.filter((word) => !word.flag && !word.input).length < (a.request ? 1 : 2);
  const namesTarget = [...wordsA, ...wordsB].some(
    (word) => TARGET_FLAG.test(word.flag ?? "") && !word.input && ![...changedA, ...changedB].includes(word),
  );
  return isChangedTarget || isOtherAct || (namesTarget && !a.request) ? "retargeted" : "near";
}

/** The first operand or path segment, versions aside: the verb, which no input can stand for. */
function leadOf(words: Word[]): Word | undefined {
  return words.find(({ flag, text }) => !flag && !REVISION.test(text));
}

const nameOf = ({ text }: Word) =>
  termsOf(text)
    .filter((term) => !/^https?$/.test(term))
    .join(" ");

/** Any step that is the same as this one, or near it, has this among its `namesOf`. Empty when no word is sure to be. */
export function verbOf({ words }: Step): string {
  const lead = leadOf(words);
  const name = lead ? nameOf(lead) : "";
  return name.split(" ").length < FEWEST_STATEMENT_WORDS ? name : "";
}

export function namesOf({ words }: Step): string[] {
  return words.map(nameOf);
}

function isRevised(a: Word, b: Word): boolean {
  const flag = a.flag ?? "";
  if (REVISION.test(a.text) && REVISION.test(b.text)) return true;
  if (flag && (SETTING.test(flag) || (AMOUNT.test(a.text) && AMOUNT.test(b.text) && !TARGET_NUMBER.test(flag))))
    return true;
  // The same words, escaped or capitalised another way.
  const [shorter = "", longer = ""] = [nameOf(a), nameOf(b)].sort((x, y) => x.length - y.length);
  // Or the input with a qualifier added, as a search narrowed to one country.
  const isQualified =
    Boolean(flag && a.input && b.input) &&
    longer.startsWith(`${shorter} `) &&
    !longer.slice(shorter.length + 1).includes(" ");
  return shorter === longer || isQualified || isAmended(shorter.split(" "), longer.split(" "));
}

/** A statement such as a query, with a clause added or a number changed, and no word replaced. */
function isAmended(shorter: string[], longer: string[]): boolean {
  const words = (terms: string[]) => terms.filter((term) => !/^\d+$/.test(term));
  const [kept, all] = [words(shorter), words(longer)];
  return (
    kept.length >= FEWEST_STATEMENT_WORDS &&
    kept.length >= all.length * 0.6 &&
    diffArrays(kept, all).every(({ removed }) => !removed)
  );
}

function isLateOperand(word: Word, a: Step, b: Step): boolean {
  const positionals = (a.words.includes(word) ? a : b).words.filter((candidate) => !candidate.flag);
  return positionals.indexOf(word) >= 2;
}

function unmatchedWords(first: Word[], second: Word[]): [Word[], Word[]] {
  let [left, right] = [first, [...second]];
  const isEqual = (a: Word, b: Word) => a.text === b.text;
  const isWild = (a: Word, b: Word) => a.text === ANY_INPUT || b.text === ANY_INPUT;
  const passes = [
    (a: Word, b: Word) => isEqual(a, b) && a.flag === b.flag,
    // A word after a switch looks like its value, and moves when the flags are reordered.
    (a: Word, b: Word) => isEqual(a, b) && isLoose(a, second) && isLoose(b, first),
    (a: Word, b: Word) => isWild(a, b) && a.flag === b.flag && a !== leadOf(first) && b !== leadOf(second),
  ];
  for (const fits of passes) {
    left = left.filter((word) => {
      const at = right.findIndex((other) => fits(word, other));
      if (at >= 0) right = right.toSpliced(at, 1);
      return at < 0;
    });
  }
  return [left, right];
}

function isLoose(word: Word, others: Word[]): boolean {
  return !word.flag || (word.flag.startsWith("-") && !others.some((other) => other.flag === word.flag));
}

function areOrderedAlike(a: Step, b: Step): boolean {
  const order = (mine: Step, theirs: Step) =>
    mine.words
      .filter((word) => !word.flag && theirs.words.some((other) => !other.flag && other.text === word.text))
      .map((word) => word.text)
      .join("\0");
  return order(a, b) === order(b, a);
}

/** Spells the flags of `step` as `model` does, where one is the other's short form. */
function respell(step: Step, model: Step): Step {
  const valueAfter = ({ words }: Step, flag: string) => words.find((word) => word.flag === flag)?.text;
  const unused = model.flags.filter((flag) => !step.flags.includes(flag));
  const spelling = new Map<string, string>();
  for (const flag of step.flags.filter((own) => !model.flags.includes(own))) {
    const at = unused.findIndex((other) => {
      const [short = "", long = ""] = [flag, other].sort((x, y) => x.length - y.length);
      if (/^-[a-z]{2,4}$/i.test(short) && /^-[a-z]{2,4}$/i.test(long))
        return [...short].sort().join() === [...long].sort().join();
      if (!/^-\w$/.test(short) || !long.startsWith("--")) return false;
      const value = valueAfter(step, flag);
      return value === valueAfter(model, other) && (value !== undefined || long[2] === short[1]?.toLowerCase());
    });
    if (at >= 0) spelling.set(flag, unused.splice(at, 1)[0] as string);
  }
  return {
    ...step,
    flags: step.flags.map((flag) => spelling.get(flag) ?? flag),
    words: step.words.map((word) =>
      word.flag && spelling.has(word.flag) ? { ...word, flag: spelling.get(word.flag) } : word,
    ),
  };
}

/** How a command prints its answer is presentation. */
function withoutDisplay(step: Step): Step {
  const isDisplay = (flag = "") =>
    DISPLAY.test(flag) &&
    step.words.every(
      (word) => word.flag !== flag || /^(json|ya?ml|wide|text|table|tsv|name|\(a local file\))$/.test(word.text),
    );
  return {
    ...step,
    flags: step.flags.filter((flag) => !isDisplay(flag)),
    words: step.words.filter((word) => !isDisplay(word.flag)),
  };
}
