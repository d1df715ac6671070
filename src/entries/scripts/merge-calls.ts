import type { Interface } from "../code/facts.js";
import type { Given } from "../signature.js";
import { addParameter, isSameInput, type Parameter, type Signature } from "../signature.js";
import { isSetting, isSkillFolderName, isSystemVariable } from "../slots/environment.js";
import { hintsOfWords, isCommandName } from "../slots/vocabulary.js";
import { dropPhantoms, isRequired, requireMainInput, settlePositionals, settleStdin } from "./required.js";
import { isSubcommandOf, NOT_WORK, type ReadCall } from "./subcommands.js";

const MAX_SLOTS = 24;
const MAX_CHOICES = 24;

/** The parameters of one subcommand, from its code and all its documented calls, and what each call gives them. */
export function mergeCalls(signature: Signature, words: string[], calls: ReadCall[], facts: Interface) {
  const parameters: Parameter[] = [];
  for (const parameter of signature.parameters) {
    if (
      !isSubcommandOf(words, parameter, facts) &&
      !parameter.spellings.some((spelling) => NOT_WORK.test(spelling) && spelling !== "-h")
    ) {
      addParameter(parameters, structuredClone(parameter));
    }
  }
  const coded = new Set(parameters);
  const isComplete = facts.parser === "standard" && signature.words.length === words.length && coded.size > 0;
  const rest = parameters.find((parameter) => parameter.variadic && parameter.position !== undefined);
  const given: Given[] = [];
  // The instructions say what a call needs. The script's own usage text is heard only when they are silent.
  const closed = calls.filter((call) => !call.isOpen && (call.parameters.length > 0 || call.order !== undefined));
  const counted = closed.some((call) => call.order !== undefined)
    ? closed.filter((call) => call.order !== undefined)
    : closed;
  const shownRequired = new Map<Parameter, boolean[]>();
  for (const call of calls) {
    const values: Given = new Map();
    for (const shown of call.parameters) {
      // "[command]" in a usage line promises subcommands, and is no input.
      if (call.isOpen && !shown.required && shown.position !== undefined && shown.names.some(isCommandName)) continue;
      const isRest =
        rest && (shown.position ?? -1) > (rest.position ?? 0) && !parameters.some((other) => isSameInput(other, shown));
      if (
        isRest &&
        (rest.declared ||
          rest.isSentence ||
          shown.names.length === 0 ||
          shown.variadic ||
          /\d$/.test(shown.names[0] ?? ""))
      ) {
        const first = values.get(rest);
        values.set(
          rest,
          first === undefined || shown.examples[0] === undefined ? undefined : `${first} ${shown.examples[0]}`,
        );
        continue;
      }
      if (isRest) {
        rest.variadic = undefined;
        shown.hints.push(...rest.hints);
      }
      // An option that a declared parser lacks is a slip of the documentation.
      if (
        isComplete &&
        shown.place.at === "flag" &&
        !parameters.some((other) => isSameInput(other, shown)) &&
        !facts.hasWord(shown.place.flag)
      )
        continue;
      const parameter = addParameter(parameters, shown);
      if (!parameter.declared) parameter.names = [...new Set([...shown.names, ...parameter.names])];
      if (parameter.declared) parameter.joined = undefined;
      if (!values.has(parameter) && counted.includes(call))
        shownRequired.set(parameter, [...(shownRequired.get(parameter) ?? []), shown.required ?? false]);
      values.set(parameter, shown.examples[0]);
    }
    given.push(values);
  }
  const wholes = given.flatMap((values) => (rest?.variadic && values.get(rest)) || []);
  if (rest && wholes.length > 0 && !rest.examples.some((word) => /\s/.test(word)))
    rest.wholeExamples = [...new Set(wholes)];
  const takesArguments =
    words.length > 0 ||
    parameters.some(({ place, takesValue }) => place.at !== "env" && takesValue !== false && place.at !== "flag") ||
    signature.parameters.some((one) => one.takesValue);
  for (const variable of facts.variables) {
    const isShown = parameters.some((parameter) => isSameInput(parameter, variable));
    const [name = ""] = variable.names;
    // Beside arguments, a variable is a setting; a script with no arguments gets its input that way.
    const isInput = !isSetting(name) && !isSystemVariable(name) && !isSkillFolderName(name);
    if (isShown || (isInput && ((variable.required && !takesArguments) || namesInputFile(variable))))
      addParameter(parameters, structuredClone(variable));
  }

  for (const parameter of parameters) {
    if (parameter.place.at === "flag")
      parameter.takesValue ??=
        !parameter.isTested &&
        hintsOfWords(parameter.place.flag).at(-1)?.role === "value" &&
        !/^--(no|with|show|include|skip)-/.test(parameter.place.flag);
    parameter.choices ??= choicesFrom(parameter);
    parameter.fields = parameter.examples
      .flatMap((example) => example.match(/(?<=")[\w-]+(?="\s*:)/g) ?? [])
      .filter((key) => facts.hasWord(key));
  }
  for (const parameter of parameters) {
    const shown = shownRequired.get(parameter) ?? [];
    const inCode = [...signature.parameters, ...facts.variables].find((other) => isSameInput(other, parameter));
    parameter.required = isRequired(parameter, inCode, shown, counted.length) || (!!inCode && namesInputFile(inCode));
  }
  dropPhantoms(parameters, given);
  if (!counted.some((call) => call.parameters.length === 0)) requireMainInput(parameters);
  settleStdin(parameters);
  settlePositionals(parameters);
  for (const choice of signature.alternatives ?? []) {
    const parameter = parameters.find((other) => isSameInput(other, choice));
    if (parameter) given.push(new Map([[parameter, undefined]]));
  }
  const rank = (parameter: Parameter) => {
    if (parameter.required || parameter.position !== undefined) return 0;
    return shownRequired.has(parameter) ? 1 : 2;
  };
  const kept = parameters.toSorted((a, b) => rank(a) - rank(b)).slice(0, MAX_SLOTS);
  return { parameters: kept.sort((a, b) => (a.position ?? 99) - (b.position ?? 99)), given };
}

/** Whether the code opens the file that a variable names, with nothing to fall back on. */
function namesInputFile({ place, hints, required }: Parameter): boolean {
  const subject = place.at === "env" && /^(\w+)_(FILE|PATH|CSV|JSON)$/.exec(place.variable)?.[1];
  const isOpened = hints.some(({ role, kinds }) => role === "path" && !kinds?.includes("folder"));
  const isWritten = hints.some(({ role }) => role === "output");
  return (
    !!subject &&
    !isSetting(subject) &&
    required !== false &&
    isOpened &&
    !isWritten &&
    !hints.some(({ role }) => role === "either" && !required)
  );
}

/** The words that the code compares a value with are its choices, unless the value is seen to be anything else too. */
function choicesFrom({ compared, examples, hints, default: fallback }: Parameter): string[] | undefined {
  const choices = [...new Set([...(fallback ? [fallback] : []), ...(compared ?? [])])].filter(Boolean);
  const isClosed = hints.length === 0 && examples.every((example) => choices.includes(example));
  return compared && choices.length > 1 && isClosed ? choices.slice(0, MAX_CHOICES) : undefined;
}
