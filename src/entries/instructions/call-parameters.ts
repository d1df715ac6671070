import { choicesIn, wordsOf } from "../../analysis/arguments/names.js";
import { type Parameter, parameterAt } from "../../analysis/arguments/signature.js";
import { SKILL_PATH } from "../../sandbox/contract.js";
import { isSkillFolderName, mayBeInput } from "../slots/environment.js";
import { isFlag, placeholderName, type UsageCommand, type UsageWord } from "./usage-line.js";

/** Stands for arguments that are listed elsewhere. */
const ETCETERA =
  /^((global|other|more|extra|additional|optional)[ _-])?(options?|opts|flags?|args?|arguments?|params?|parameters?|选项|参数)$/i;

const URL_GAP = /(?<=[/=])(\.{3}|<[^<>]+>|\$?\{[^{}]+\}+|[xX]{3,}|[A-Z]+(_[A-Z]+)+)(?=[/?&#]|$)/g;
const OPERAND = /^([A-Za-z_][\w-]+)=(?!=)(.*)$/s;
const ANY_KEY = /^(key|var|field|param|option|attr|prop)\d*$/i;
const USUAL_SWITCH = /^--(no-[\w-]+|verbose|quiet|dry-run|force|debug|pretty|strict|recursive|yes)$/;

export const isEtcetera = (word: UsageWord) => ETCETERA.test(placeholderName(word) ?? "");

/** What one documented call shows of each input. `known` tells which flags take a value, where the code says. */
export function parametersOfCall(
  { words, env, stdin }: UsageCommand,
  known: Parameter[],
  hasWord: (word: string) => boolean = () => false,
): Parameter[] {
  const parameters: Parameter[] = [];
  const firstOperand = operandsFrom(words, hasWord);
  let position = 0;
  for (let index = 0; index < words.length; index++) {
    const word = words[index];
    if (!word || word.text === "--" || isEtcetera(word)) continue;
    const [, key, text = ""] = (index >= firstOperand && OPERAND.exec(word.text)) || [];
    if (key) {
      const operand = parameterAt({ at: "flag", flag: key }, { joined: true, replaces: position });
      const isGap =
        placeholderName({ text }) === undefined && wordsOf(text).join() === wordsOf(key).join() && text !== key;
      parameters.push({ ...operand, ...shownBy({ ...word, text, ...(isGap && { meant: "placeholder" }) }, operand) });
      continue;
    }
    if (!isFlag(word)) {
      const previous = words[index - 1];
      // In `[output file]`, the brackets hold one name.
      const continues =
        word.group > 0 &&
        previous?.group === word.group &&
        !isFlag(previous) &&
        /^\w+$/.test(word.text + previous.text);
      if (continues) continue;
      const coded = known.find((parameter) => parameter.position === position);
      parameters.push(parameterAt({ at: "positional" }, { position: position++, ...shownBy(word, coded) }));
      continue;
    }
    const [spelled = "", joined] = word.text.split(/=(.*)/s);
    const spellings = spelled.split("|").filter((spelling) => spelling.startsWith("-"));
    const flag = parameterAt(
      { at: "flag", flag: spellings.at(-1) ?? spelled },
      { spellings, required: word.group === 0 },
    );
    const declared = known.find((parameter) => parameter.spellings.some((spelling) => spellings.includes(spelling)));
    const next = words[index + 1];
    const isSwitch =
      USUAL_SWITCH.test(spelled) ||
      (declared?.isTested &&
        word.group === 0 &&
        known.some((parameter) => parameter.position === position && !parameter.isFlagSpot));
    const isValue = next && !isFlag(next) && next.group === word.group && !(next.group > 0 && isEtcetera(next));
    if (joined !== undefined)
      Object.assign(flag, shownBy({ ...word, text: joined }, declared ?? flag), { joined: true });
    else if (isValue && (declared?.takesValue ?? !isSwitch)) {
      Object.assign(flag, shownBy({ ...next, variadic: next.variadic && !/\d/.test(next.text) }, declared ?? flag));
      index++;
      const first = index;
      while (declared?.variadic && !declared.repeated && words[index + 1] && !isFlag(words[index + 1] ?? word)) index++;
      if (index > first && flag.examples.length > 0)
        flag.written = joinWords(words.slice(first, index + 1).map(({ text }) => text));
    } else flag.takesValue = false;
    parameters.push(flag);
  }
  for (const [variable, text] of env) {
    if (!mayBeInput(variable)) continue;
    parameters.push(parameterAt({ at: "env", variable }, shownBy({ text, quoted: true, group: 0, variadic: false })));
  }
  if (stdin) {
    const shown =
      "file" in stdin ? { names: [placeholderName({ text: stdin.file }) ?? stdin.file], written: stdin.content } : {};
    const text =
      "text" in stdin && stdin.text && shownBy({ text: stdin.text, quoted: true, group: 0, variadic: false });
    parameters.push(parameterAt({ at: "stdin" }, { required: true, ...shown, ...text }));
  }
  return parameters;
}

/**
 * Where the `key=value` operands of a call start. They come after its positionals, and a key that is neither in the
 * code nor given a placeholder is only sample data, as in `a=1`.
 */
function operandsFrom(words: UsageWord[], hasWord: (word: string) => boolean): number {
  const isOperand = (word: UsageWord) => {
    const [, key, text = ""] = OPERAND.exec(word.text) ?? [];
    if (!key || ANY_KEY.test(key)) return false;
    return !word.quoted && (hasWord(key) || placeholderName({ text }) !== undefined);
  };
  const isPositional = (word: UsageWord, at: number) =>
    !isFlag(word) && !isOperand(word) && !isEtcetera(word) && !isFlag(words[at - 1] ?? word);
  const from = words.findLastIndex(isPositional) + 1;
  const first = words.findIndex((word, at) => at >= from && isOperand(word));
  return first < 0 ? Infinity : first;
}

/** Several words as one value. */
export const joinWords = (words: string[]) => words.join(words.some((word) => /\s/.test(word)) ? "\n" : " ");

/** `--format text` names a format, though "text" is elsewhere a placeholder. */
function isChoice({ text, quoted, group }: UsageWord, { choices, compared, spellings }: Parameter): boolean {
  const isKind = spellings.some((flag) => /^--(format|type|mode|as|by|sort(-by)?|kind|field|column)$/.test(flag));
  return (
    [...(choices ?? []), ...(compared ?? [])].includes(text) || (isKind && !quoted && !group && /^[a-z]+$/.test(text))
  );
}

function shownBy(word: UsageWord, coded?: Parameter): Partial<Parameter> {
  const shown = { takesValue: true, required: word.group === 0, variadic: word.variadic || undefined };
  if (word.text === "" || word.text === "-") return { ...shown, written: word.text };
  if (coded && isChoice(word, coded)) return { ...shown, examples: [word.text] };
  const [, root = "", inside] = /^([$<{][^/]+)(\/[\w./-]+)$/.exec(word.text) ?? [];
  if (isSkillFolderName(root)) return { ...shown, examples: [SKILL_PATH + inside] };
  const choices = choicesIn(word.text);
  if (choices) return { ...shown, choices };
  // A script may take only one site's links, so the shape of a documented link is kept and its gaps are filled.
  if (/^https?:\/\/[\w.-]+\//.test(word.text) && !/\s/.test(word.text))
    return { ...shown, examples: [word.text.replace(URL_GAP, "a1B2c3D4e5F")] };
  const name = placeholderName(word);
  if (name === undefined) return { ...shown, examples: [word.text] };
  return {
    ...shown,
    names: name ? [name.replace(/\.{3}$/, "")] : [],
    variadic: shown.variadic || name.endsWith("...") || undefined,
  };
}
