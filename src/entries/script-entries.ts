import { groupBy } from "../base/group-by.js";
import type { Interface } from "./code/facts.js";
import type { Entry } from "./entry.js";
import { isEtcetera, parametersOfCall } from "./instructions/call-parameters.js";
import { addProseNotes } from "./instructions/prose-notes.js";
import type { UsageCommand } from "./instructions/usage-line.js";
import { addParameter, isSameInput, type Parameter, type Signature } from "./signature.js";
import { fakeValue, isSecret, isSetting, isSkillFolderName, isSystemVariable } from "./slots/environment.js";
import { finishSlots, type Given } from "./slots/finish.js";
import { isCommandName } from "./slots/vocabulary.js";

/** A documented call, from the instructions or from the script's own usage text. */
export interface Call extends UsageCommand {
  /** Its place in the instructions. Absent for one from the script. */
  order?: number;
}

export type ScriptEntry = Pick<Entry, "slots" | "examples" | "shapes" | "fixed"> & { words: string[]; order?: number };

interface ReadCall {
  words: string[];
  parameters: Parameter[];
  order?: number;
  /** Whether it says that more arguments may follow. */
  isOpen: boolean;
}

const MAX_SLOTS = 24;
const MAX_CHOICES = 24;
const NOT_WORK = /^(-h|--help|help|-V|--version|version)$/;

/** Merges what the code and the documented calls say into one entry for each subcommand. */
export function mergeScript(facts: Interface, calls: Call[], prose: string[], most: number): ScriptEntry[] {
  const read = calls
    .filter((call) => !call.words.some((word) => word.group === 0 && NOT_WORK.test(word.text)))
    .flatMap((call) => readCall(call, facts));
  const bySubcommand = groupBy(read, (call) => call.words.join(" "));
  const isParent = (words: string[], others: string[][]) =>
    others.some((other) => other.length > words.length && words.every((word, index) => other[index] === word));
  const coded = facts.signatures.filter((signature) => !signature.isAlias).map((signature) => signature.words);
  const all = [...read.map((call) => call.words), ...coded];
  const wanted = [...new Map(all.map((words) => [words.join(" "), words])).values()].filter((words) => {
    if (NOT_WORK.test(words.at(-1) ?? "")) return false;
    if (!isParent(words, all)) return true;
    // What has subcommands is an entry itself only if it is shown at work without one.
    const shown = bySubcommand.get(words.join(" ")) ?? [];
    return (
      !facts.needsSubcommand &&
      shown.some((call) => !call.isOpen && (call.order !== undefined || call.parameters.length > 0))
    );
  });
  return wanted.slice(0, most).map((words) => {
    const own = bySubcommand.get(words.join(" ")) ?? [];
    const { parameters, given } = mergeCalls(signatureFor(words, facts), words, own, facts);
    for (const parameter of parameters) addProseNotes(parameter, prose);
    const credentials = parameters.filter((parameter) => isCredential(parameter, parameters, words));
    const fromEnvironment = facts.variables.some(({ names: [name = ""] }) => isSecret(name));
    const fixed = credentials.flatMap(({ place, required, joined, before, default: fallback }) =>
      place.at === "flag" && (required || (!fromEnvironment && !fallback))
        ? [{ place, value: fakeValue(place.flag), ...(joined && { joined }), ...(before && { before }) }]
        : [],
    );
    const inputs = parameters.filter((parameter) => !credentials.includes(parameter));
    return { words, order: own[0]?.order, ...finishSlots(inputs, given), ...(fixed.length > 0 && { fixed }) };
  });
}

/** A key passed by flag is no input, unless it is all that the script takes, or names a coin or a page. */
function isCredential({ place, takesValue, choices, examples }: Parameter, all: Parameter[], words: string[]): boolean {
  if (place.at !== "flag" || !takesValue || choices || examples.some((example) => /^([A-Z]{2,6}|0x.*)$/.test(example)))
    return false;
  const isOneOfSeveral =
    words.length > 0 || all.filter((parameter) => parameter.takesValue && parameter.required).length > 1;
  return (
    /^--((api|app|access|secret|user|auth|bot|bearer|client)[-_]?(key|token|secret))$/i.test(place.flag) ||
    (/^--(token|password|cookie)$/.test(place.flag) &&
      isOneOfSeveral &&
      words.every((word) => !/^(add|set|check|save|store)$/.test(word)))
  );
}

function signatureFor(words: string[], { signatures }: Interface): Signature {
  const fitting = signatures.filter((signature) => signature.words.every((word, index) => words[index] === word));
  return fitting.toSorted((a, b) => b.words.length - a.words.length)[0] ?? { words: [], parameters: [] };
}

/** Tells a call's subcommand from its inputs. `list|show` stands for two calls. */
function readCall(call: Call, facts: Interface, words: string[] = []): ReadCall[] {
  const known = signatureFor(words, facts).parameters;
  const parameters = parametersOfCall(call, known);
  const next = subcommandIn(parameters, words, facts);
  if (next.length > 0) return next.flatMap((more) => readCall(call, facts, [...words, ...more]));
  const leftOver = parameters.filter((parameter) => !isSubcommandOf(words, parameter, facts));
  const first = leftOver.find((parameter) => parameter.place.at === "positional");
  const isOpen =
    call.words.some(isEtcetera) ||
    (!!first && first.examples.length === 0 && isCommandName(first.names[0] ?? "")) ||
    known.some(
      ({ position, names }) => position !== undefined && position === first?.position && names.some(isCommandName),
    );
  return [{ words, parameters: leftOver, order: call.order, isOpen }];
}

/** The positions, from 0, at which the words of a subcommand stand. */
function positionsOf(words: string[], facts: Interface): number[] {
  const leading = signatureFor(words, facts).parameters.filter(
    (parameter) => parameter.before && parameter.position !== undefined,
  );
  const count = words.filter((word, index) => !word.startsWith("-") && !words[index - 1]?.startsWith("-")).length;
  const taken = new Set(leading.map((parameter) => parameter.position));
  return Array.from({ length: count + leading.length }, (_, position) => position).filter(
    (position) => !taken.has(position),
  );
}

function isSubcommandOf(words: string[], parameter: Parameter, facts: Interface): boolean {
  if (parameter.position !== undefined) return positionsOf(words, facts).includes(parameter.position);
  return parameter.spellings.some((spelling) => words.includes(spelling));
}

function subcommandIn(parameters: Parameter[], words: string[], facts: Interface): string[][] {
  const shownBy = (parameter?: Parameter) => parameter?.choices ?? parameter?.examples ?? [];
  const children = facts.signatures.filter(
    (one) => one.words.length > words.length && words.every((word, index) => one.words[index] === word),
  );
  const named = children.flatMap((child) => {
    const [word = "", value = ""] = child.words.slice(words.length);
    if (!word.startsWith("-")) {
      const position = positionsOf(child.words, facts)[positionsOf(words, facts).length];
      return shownBy(parameters.find((parameter) => parameter.position === position)).includes(word) ? [[word]] : [];
    }
    return shownBy(parameters.find((parameter) => parameter.spellings.includes(word))).includes(value)
      ? [[word, value]]
      : [];
  });
  if (named.length > 0) return [...new Map(named.map((more) => [more.join(" "), more])).values()];

  const action =
    words.length === 0 &&
    parameters.find(
      ({ spellings, examples }) => spellings.some(isCommandName) && examples.some((word) => /^[\w:.-]+$/.test(word)),
    );
  if (action && action.place.at === "flag") return [[action.place.flag, action.examples[0] ?? ""]];

  // The code did not give up its subcommands, or not this one: a plain word that it also contains is taken for one.
  const position = positionsOf(words, facts).length;
  const read = signatureFor(words, facts).parameters.find((parameter) => parameter.position === position);
  const isData =
    read &&
    !read.variadic &&
    !read.names.some(isCommandName) &&
    (read.declared || read.names.length + read.hints.length > 0);
  if (words.length > 1 || (isData && children.length === 0) || (words.length > 0 && read?.hints.length)) return [];
  const candidates = shownBy(parameters.find((parameter) => parameter.position === position));
  const isChooser = read?.names.some(isCommandName);
  const isSubcommand = (word: string) =>
    isChooser
      ? /^[a-z][\w:.-]*$/.test(word) && facts.hasWord(word)
      : /^[a-z][a-z\d_:-]*$/.test(word) && facts.mayBeSubcommand(word);
  return candidates.filter(isSubcommand).map((word) => [word]);
}

function mergeCalls(signature: Signature, words: string[], calls: ReadCall[], facts: Interface) {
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
  const takesArguments =
    words.length > 0 ||
    parameters.some(({ place, takesValue }) => place.at !== "env" && takesValue !== false && place.at !== "flag") ||
    signature.parameters.some((one) => one.takesValue);
  for (const variable of facts.variables) {
    const isShown = parameters.some((parameter) => isSameInput(parameter, variable));
    const [name = ""] = variable.names;
    // Beside arguments, a variable is a setting; a script with no arguments gets its input that way.
    const isInput =
      variable.required && !isSetting(name) && !isSystemVariable(name) && !isSkillFolderName(name) && !takesArguments;
    if (isShown || isInput) addParameter(parameters, structuredClone(variable));
  }

  for (const parameter of parameters) {
    if (parameter.place.at === "flag") parameter.takesValue ??= false;
    parameter.choices ??= choicesFrom(parameter);
    parameter.fields = parameter.examples
      .flatMap((example) => example.match(/(?<=")[\w-]+(?="\s*:)/g) ?? [])
      .filter((key) => facts.hasWord(key));
  }
  for (const parameter of parameters) {
    const shown = shownRequired.get(parameter) ?? [];
    const inCode = [...signature.parameters, ...facts.variables].find((other) => isSameInput(other, parameter));
    parameter.required = isRequired(parameter, inCode, shown, counted.length);
  }
  dropPhantoms(parameters, given);
  if (!counted.some((call) => call.parameters.length === 0)) requireMainInput(parameters);
  settleStdin(parameters);
  settlePositionals(parameters);
  for (const choice of signature.alternatives ?? []) {
    const parameter = parameters.find((other) => isSameInput(other, choice));
    if (parameter) given.push(new Map([[parameter, undefined]]));
  }
  const rank = (parameter: Parameter) =>
    parameter.required || parameter.position !== undefined ? 0 : shownRequired.has(parameter) ? 1 : 2;
  const kept = parameters.toSorted((a, b) => rank(a) - rank(b)).slice(0, MAX_SLOTS);
  return { parameters: kept.sort((a, b) => (a.position ?? 99) - (b.position ?? 99)), given };
}

/** The words that the code compares a value with are its choices, unless the value is seen to be anything else too. */
function choicesFrom({ compared, examples, hints, default: fallback }: Parameter): string[] | undefined {
  const choices = [...new Set([...(fallback ? [fallback] : []), ...(compared ?? [])])];
  const isClosed = hints.length === 0 && examples.every((example) => choices.includes(example));
  return compared && choices.length > 1 && isClosed ? choices.slice(0, MAX_CHOICES) : undefined;
}

function isRequired(parameter: Parameter, inCode: Parameter | undefined, shown: boolean[], calls: number): boolean {
  if (inCode?.declared && inCode.required) return true;
  if (parameter.takesValue === false) return !inCode && shown.length >= Math.max(calls, 2) && shown.every(Boolean);
  // A default of "." leaves a script with nothing to work on, so such a slot is still filled.
  if (parameter.default !== undefined) return /^\.\/?$/.test(parameter.default) && parameter.place.at !== "env";
  if (parameter.hasFallback && parameter.place.at === "flag") return false;
  if (calls === 0) return inCode?.required ?? parameter.position === 0;
  if (shown.length === 0)
    return (parameter.place.at === "env" || parameter.place.at === "flag") && (inCode?.required ?? false);
  return (
    (shown.length >= calls && shown.every(Boolean)) || (inCode?.required === true && parameter.position === undefined)
  );
}

/** Reading `argv[n]` in search of a flag, or for nothing, gives no positional. Nor is a request for help an input. */
function dropPhantoms(parameters: Parameter[], given: Given[]): void {
  const isShown = (parameter: Parameter) => parameter.declared || given.some((call) => call.has(parameter));
  const hasFlags = parameters.some(({ place, takesValue }) => place.at === "flag" && takesValue);
  const isPhantom = (parameter: Parameter) => {
    const { position, names, hints, takesValue, spellings } = parameter;
    if (position === undefined) return spellings.includes("-h") && !takesValue;
    const isUnused = names.length + hints.length === 0 && !takesValue && !parameter.isSentence;
    const isFlagValue = parameters.some(
      (other) => other.isFlagSpot && other.position === position - 1 && !isShown(other) && other.names.length === 0,
    );
    return (
      !isShown(parameter) && ((isUnused && (hasFlags || given.length > 0 || !!parameter.isFlagSpot)) || isFlagValue)
    );
  };
  for (const phantom of parameters.filter(isPhantom)) parameters.splice(parameters.indexOf(phantom), 1);
}

/** A script whose inputs are all optional still needs its main one: the first positional, or else its only option. */
function requireMainInput(parameters: Parameter[]): void {
  const inputs = parameters.filter(({ takesValue, place }) => takesValue !== false && place.at !== "stdin");
  if (inputs.some((parameter) => parameter.required)) return;
  const open = inputs.filter((parameter) => parameter.default === undefined);
  const first = inputs
    .filter(({ position }) => position !== undefined)
    .toSorted((a, b) => (a.position ?? 0) - (b.position ?? 0))[0];
  const isPiped = parameters.some(({ place, required }) => place.at === "stdin" && required);
  const main =
    first ?? (open.length === 1 && !parameters.some(({ place }) => place.at === "stdin") ? open[0] : undefined);
  if (main && main.default === undefined && !isPiped && (first || !main.hasFallback)) main.required = true;
}

/** A script that takes a file or else reads stdin needs one of the two. */
function settleStdin(parameters: Parameter[]): void {
  const stdin = parameters.find((parameter) => parameter.place.at === "stdin");
  const others = parameters.filter((parameter) => parameter !== stdin && parameter.takesValue !== false);
  if (stdin && !others.some((parameter) => parameter.required)) stdin.required = true;
  else if (stdin && stdin.examples.length + stdin.names.length === 0)
    stdin.required &&= !others.some((parameter) => parameter.position !== undefined && parameter.required);
}

/** A positional before a required one is required too, and none can follow one that takes all the rest. */
function settlePositionals(parameters: Parameter[]): void {
  const rest = Math.min(
    ...parameters.map(({ variadic, declared, position }) => (variadic && !declared ? (position ?? 99) : 99)),
  );
  for (const unreachable of parameters.filter(({ position }) => (position ?? 0) > rest))
    parameters.splice(parameters.indexOf(unreachable), 1);
  const last = Math.max(...parameters.map((parameter) => (parameter.required ? (parameter.position ?? -1) : -1)));
  for (const parameter of parameters) if ((parameter.position ?? last + 1) < last) parameter.required = true;
}
