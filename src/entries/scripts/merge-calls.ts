import type { Interface } from "../../analysis/arguments/facts.js";
import { addParameter, isSameInput, type Parameter, type Signature } from "../../analysis/arguments/signature.js";
import type { Cuts } from "../cuts.js";
import { isSetting, mayBeInput } from "../slots/environment.js";
import { hintsOfWords } from "../slots/vocabulary.js";
import { dropPhantoms, isRequired, requireMainInput, settlePositionals, settleStdin } from "./required.js";
import { addShownParameters } from "./shown-parameters.js";
import { isSubcommandOf, NOT_WORK, type ReadCall } from "./subcommands.js";

const MAX_SLOTS = 24;
const MAX_CHOICES = 24;

/** The parameters of one subcommand, from its code and all its documented calls, and what each call gives them. */
export function mergeCalls(signature: Signature, words: string[], calls: ReadCall[], facts: Interface, cuts: Cuts) {
  const parameters = codedParameters(signature, words, facts);
  const isComplete = facts.parser === "standard" && signature.words.length === words.length && parameters.length > 0;
  const shown = addShownParameters(parameters, calls, facts, isComplete);
  addInputVariables(
    parameters,
    facts.variables,
    words.length > 0 || signature.parameters.some((one) => one.takesValue),
  );
  for (const parameter of parameters) fillGaps(parameter, facts, cuts);

  const counted = callsThatTellNeeds(calls);
  const needs = shown.filter((_, index) => counted.has(calls[index] as ReadCall)).map(({ required }) => required);
  const coded = [...signature.parameters, ...facts.variables];
  for (const parameter of parameters) {
    const inCode = coded.find((other) => isSameInput(other, parameter));
    const inCalls = needs.flatMap((required) => required.get(parameter) ?? []);
    parameter.required = isRequired(parameter, inCode, inCalls, needs.length) || (!!inCode && namesInputFile(inCode));
  }
  const given = shown.map(({ values }) => values);
  dropPhantoms(
    parameters,
    given.filter((_, index) => !calls[index]?.isFurther),
  );
  if ([...counted].every((call) => call.parameters.length > 0)) requireMainInput(parameters);
  settleStdin(parameters);
  settlePositionals(parameters);
  for (const choice of signature.alternatives ?? []) {
    const parameter = parameters.find((other) => isSameInput(other, choice));
    if (parameter) given.push(new Map([[parameter, undefined]]));
  }
  return { parameters: mostWanted(parameters, (one) => needs.some((required) => required.has(one)), cuts), given };
}

/** Copies, without the subcommand's own words and requests for help. `-h` may yet turn out to be a host. */
function codedParameters(signature: Signature, words: string[], facts: Interface): Parameter[] {
  const parameters: Parameter[] = [];
  for (const parameter of signature.parameters) {
    const isHelp = parameter.spellings.some((spelling) => NOT_WORK.test(spelling) && spelling !== "-h");
    if (!isHelp && !isSubcommandOf(words, parameter, facts)) addParameter(parameters, parameter);
  }
  return parameters;
}

/** Beside arguments, a variable is a setting; a script with no arguments gets its input that way. */
function addInputVariables(parameters: Parameter[], variables: Parameter[], hasCodedArguments: boolean): void {
  const takesArguments =
    hasCodedArguments ||
    parameters.some(({ place, takesValue }) => place.at !== "env" && place.at !== "flag" && takesValue !== false);
  for (const variable of variables) {
    const isShown = parameters.some((parameter) => isSameInput(parameter, variable));
    const isWanted = (variable.required && !takesArguments) || namesInputFile(variable);
    if (isShown || (isWanted && mayBeInput(variable.names[0] ?? ""))) addParameter(parameters, variable);
  }
}

/** What neither the code nor a call states outright. */
function fillGaps(parameter: Parameter, facts: Interface, cuts: Cuts): void {
  const { place, isTested, examples } = parameter;
  if (place.at === "flag") {
    parameter.takesValue ??=
      !isTested &&
      hintsOfWords(place.flag).at(-1)?.role === "value" &&
      !/^--(no|with|show|include|skip)-/.test(place.flag);
  }
  parameter.choices ??= choicesFrom(parameter, cuts);
  parameter.fields = examples.flatMap((example) => example.match(/(?<=")[\w-]+(?="\s*:)/g) ?? []).filter(facts.hasWord);
}

/** The instructions say what a call needs. The script's own usage text is heard only when they are silent. */
function callsThatTellNeeds(calls: ReadCall[]): Set<ReadCall> {
  const closed = calls.filter((call) => !call.isOpen && !call.isFurther);
  const instructed = closed.filter((call) => call.order !== undefined);
  return new Set(instructed.length > 0 ? instructed : closed.filter((call) => call.parameters.length > 0));
}

/** Those that fit in an entry, positionals first. */
function mostWanted(parameters: Parameter[], isDocumented: (parameter: Parameter) => boolean, cuts: Cuts): Parameter[] {
  const rank = (parameter: Parameter) => {
    if (parameter.required || parameter.position !== undefined) return 0;
    return isDocumented(parameter) ? 1 : 2;
  };
  const kept = cuts.keep(
    parameters.toSorted((a, b) => rank(a) - rank(b)),
    MAX_SLOTS,
    "slots for an entry",
    ({ spellings, names }) => spellings[0] ?? names[0] ?? "an argument",
  );
  return kept.sort((a, b) => (a.position ?? 99) - (b.position ?? 99));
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
function choicesFrom({ compared, examples, hints, default: fallback }: Parameter, cuts: Cuts): string[] | undefined {
  if (examples.length > 0 && hints.length === 0 && examples.every((example) => /^(true|false)$/.test(example)))
    return [...new Set([...examples, "true", "false"])];
  const choices = [...new Set([...(fallback ? [fallback] : []), ...(compared ?? [])])].filter(Boolean);
  const isClosed = hints.length === 0 && examples.every((example) => choices.includes(example));
  return compared && choices.length > 1 && isClosed
    ? cuts.keep(choices, MAX_CHOICES, "choices for a slot", (choice) => `"${choice}"`)
    : undefined;
}
