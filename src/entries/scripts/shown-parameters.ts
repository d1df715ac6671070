import type { Interface } from "../../analysis/arguments/facts.js";
import { isCommandName, wordsOf } from "../../analysis/arguments/names.js";
import { addParameter, type Given, isSameInput, type Parameter } from "../../analysis/arguments/signature.js";
import { joinWords } from "../instructions/call-parameters.js";
import type { ReadCall } from "./subcommands.js";

/** What one documented call shows of each parameter. */
export interface Shown {
  values: Given;
  /** Whether each stands outside square brackets. */
  required: Map<Parameter, boolean>;
}

/**
 * Merges each call into `parameters`, which start as those of the code.
 * `isComplete`: a parser declares them all, so an option that the code lacks is a slip of the documentation.
 */
export function addShownParameters(
  parameters: Parameter[],
  calls: ReadCall[],
  facts: Interface,
  isComplete: boolean,
): Shown[] {
  const rest = parameters.find((parameter) => parameter.variadic && parameter.position !== undefined);
  const isNew = (shown: Parameter) => !parameters.some((other) => isSameInput(other, shown));
  /** Those that the instructions name. Their names go ahead of any that the script gives. */
  const named = new Set<Parameter>();
  const all = calls.map((call): Shown => {
    const values: Given = new Map();
    const required = new Map<Parameter, boolean>();
    const words = new Map<Parameter, (string | undefined)[]>();
    const give = (parameter: Parameter, word: string | undefined) => {
      const all = [...((parameter.variadic && words.get(parameter)) || []), word];
      words.set(parameter, all);
      values.set(parameter, all.includes(undefined) ? undefined : joinWords(all as string[]));
    };
    const isOfRest = (shown: Parameter) => !!rest?.variadic && (shown.position ?? -1) > (rest.position ?? 0);
    if (call.isFurther && call.parameters.some((shown) => isNew(shown) && !isOfRest(shown)))
      return { values, required };
    for (const shown of call.parameters) {
      if (showsOwnName(shown, parameters)) shown.examples = [];
      const example = shown.written ?? shown.examples[0];
      if (call.isFurther) {
        const parameter = parameters.find((other) => isSameInput(other, shown)) ?? rest;
        if (parameter) give(parameter, example);
        continue;
      }
      // "[command]" in a usage line promises subcommands, and is no input.
      if (call.isOpen && !shown.required && shown.position !== undefined && shown.names.some(isCommandName)) continue;
      if (isComplete && shown.place.at === "flag" && shown.replaces === undefined && isNew(shown)) {
        const whole = abbreviated(shown.place.flag, parameters);
        if (whole) shown.spellings = whole.spellings;
        // The code names it, but may do so only in its own usage text.
        else if (facts.hasWord(shown.place.flag)) shown.required = false;
        else continue;
      }
      if (rest && (shown.position ?? -1) > (rest.position ?? 0) && isNew(shown)) {
        if (continues(rest, shown)) {
          give(rest, example);
          continue;
        }
        // The code seemed to take any number of words, but the call gives this one a name of its own.
        rest.variadic = undefined;
        shown.hints.push(...rest.hints);
      }
      // Code that gathers `key=value` into a record reads like code that gathers `--key value`.
      const flag = shown.replaces !== undefined && shown.place.at === "flag" && `--${shown.place.flag}`;
      const guess = parameters.findIndex(({ declared, spellings }) => !declared && flag && spellings.includes(flag));
      if (flag && guess >= 0 && !facts.hasWord(flag)) parameters.splice(guess, 1);
      const parameter = addParameter(parameters, shown);
      if (parameter.declared) parameter.joined = undefined;
      const leads = call.order === undefined ? !named.has(parameter) : true;
      if (
        leads &&
        (!parameter.declared ||
          (call.order !== undefined && shown.position !== undefined && /^[A-Z]{4,}$/.test(shown.names[0] ?? "")))
      )
        parameter.names = [...new Set([...shown.names, ...parameter.names])];
      if (call.order !== undefined && shown.names.length > 0) named.add(parameter);
      if (!values.has(parameter)) required.set(parameter, shown.required ?? false);
      give(parameter, example);
    }
    return { values, required };
  });
  if (rest?.variadic && !rest.examples.some((word) => /\s/.test(word))) {
    const wholes = all.flatMap(({ values }, at) => (!calls[at]?.isFurther && values.get(rest)) || []);
    if (wholes.length > 0) rest.wholeExamples = [...new Set(wholes)];
  }
  return all;
}

/** In `--login LOGIN`, or for the code's own `login`, the word in capitals is a placeholder. */
function showsOwnName(shown: Parameter, parameters: Parameter[]): boolean {
  const [example = ""] = shown.examples;
  if (!/^[A-Z][A-Z_-]+$/.test(example)) return false;
  const labels = [...shown.spellings, ...(parameters.find((other) => isSameInput(other, shown))?.names ?? [])];
  return labels.some((label) => wordsOf(label).join() === wordsOf(example).join());
}

/** argparse takes the start of a long option for the option, if no other starts that way. */
function abbreviated(flag: string, parameters: Parameter[]): Parameter | undefined {
  const meant = parameters.filter(
    ({ declared, spellings }) => declared && spellings.some((one) => one.startsWith(flag)),
  );
  return flag.startsWith("--") && meant.length === 1 ? meant[0] : undefined;
}

/** Whether a later positional is one more word of the parameter that takes all the rest, as `<file2>` is. */
function continues(rest: Parameter, { names: [name], variadic }: Parameter): boolean {
  return !!(rest.declared || rest.isSentence || variadic) || name === undefined || /\d$/.test(name);
}
