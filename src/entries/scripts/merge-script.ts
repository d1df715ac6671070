import type { Interface } from "../../analysis/arguments/facts.js";
import type { Parameter } from "../../analysis/arguments/signature.js";
import { groupBy } from "../../base/group-by.js";
import type { Cuts } from "../cuts.js";
import type { Entry } from "../entry.js";
import { settleCapitals } from "../instructions/capitals.js";
import { addProseNotes } from "../instructions/prose-notes.js";
import { fakeValue, isSecret } from "../slots/environment.js";
import { finishSlots } from "../slots/finish.js";
import { FUNCTION_WORD } from "../slots/vocabulary.js";
import { answersOf, isOnlyAsked } from "./answers.js";
import { mergeCalls } from "./merge-calls.js";
import { type Call, NOT_WORK, type ReadCall, readCall, signatureFor } from "./subcommands.js";

type ScriptEntry = Pick<Entry, "slots" | "examples" | "shapes" | "fixed" | "answers"> & {
  words: string[];
  order?: number;
};

const MAX_CALLS = 500;
const MAX_SUBCOMMANDS = 40;

/** Merges what the code and the documented calls say into one entry for each subcommand. */
export function mergeScript(
  facts: Interface,
  calls: Call[],
  prose: string[],
  cuts: Cuts,
  script: string,
): ScriptEntry[] {
  const fitting = cuts.keep(calls, MAX_CALLS, "documented calls", () => script);
  const read = [...groupBy(fitting, (call) => call.isFurther ?? typeof call.order).values()]
    .flatMap((group) => settleCapitals(group, facts.mayBeSubcommand))
    .filter((call) => !call.words.some((word) => word.group === 0 && NOT_WORK.test(word.text)))
    .filter((call) => !isSentence(call, facts))
    .flatMap((call) => readCall(call, facts));
  const bySubcommand = groupBy(read, (call) => call.words.join(" "));
  const isParent = (words: string[], others: string[][]) =>
    others.some((other) => other.length > words.length && words.every((word, index) => other[index] === word));
  const coded = facts.signatures.filter((signature) => !signature.isAlias).map((signature) => signature.words);
  const all = [...read.filter((call) => !call.isFurther).map((call) => call.words), ...coded];
  const wanted = [...new Map(all.map((words) => [words.join(" "), words])).values()].filter((words) => {
    if (NOT_WORK.test(words.at(-1) ?? "")) return false;
    if (!isParent(words, all)) return true;
    // What has subcommands is an entry itself only if it is shown at work without one.
    const shown = bySubcommand.get(words.join(" ")) ?? [];
    return (
      !facts.needsSubcommand &&
      shown.some((call) => !call.isOpen && !call.isFurther && (call.order !== undefined || call.parameters.length > 0))
    );
  });
  const kept = cuts.keep(wanted, MAX_SUBCOMMANDS, "subcommands", (words) => [script, ...words].join(" "));
  return kept.map((words) => {
    const own = withoutShiftedCalls(bySubcommand.get(words.join(" ")) ?? []);
    const { parameters, given } = mergeCalls(signatureFor(words, facts), words, own, facts, cuts);
    for (const parameter of parameters) addProseNotes(parameter, prose);
    const credentials = parameters.filter((parameter) => isCredential(parameter, parameters, words));
    const fromEnvironment = facts.variables.some(({ names: [name = ""] }) => isSecret(name));
    const fixed = credentials.flatMap(({ place, required, joined, before, default: fallback }) =>
      place.at === "flag" && (required || (!fromEnvironment && !fallback))
        ? [{ place, value: fakeValue(place.flag), ...(joined && { joined }), ...(before && { before }) }]
        : [],
    );
    const answers = answersOf(facts, parameters);
    const inputs = parameters.filter(
      (parameter) => !credentials.includes(parameter) && !isOnlyAsked(parameter, answers),
    );
    return { words, order: own[0]?.order, ...finishSlots(inputs, given, answers), ...(fixed.length > 0 && { fixed }) };
  });
}

/** A sentence that starts with the script's name, as in "sync.sh writes to the log", is no call of it. */
function isSentence({ words }: Call, { signatures, mayBeSubcommand }: Interface): boolean {
  const start = words.slice(0, 3);
  if (start.length < 3 || start.some(({ text, quoted, group }) => quoted || group > 0 || !/^[A-Za-z]+$/.test(text)))
    return false;
  const takesThem = signatures.some(({ parameters }) =>
    parameters.some(({ variadic, position }) => variadic || position === 2),
  );
  return !takesThem && start.some(({ text }) => FUNCTION_WORD.test(text)) && !mayBeSubcommand(start[0]?.text ?? "");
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

/** In `ask "a question"` beside `ask repo "a question"`, the first positional is the one left out. The full form is kept. */
function withoutShiftedCalls(calls: ReadCall[]): ReadCall[] {
  const sentencesOf = ({ parameters }: ReadCall) =>
    parameters.filter(({ position }) => position !== undefined).map(({ examples }) => /\s/.test(examples[0] ?? ""));
  const longest = calls
    .filter((call) => !call.isFurther)
    .map(sentencesOf)
    .reduce((a, b) => (b.length > a.length ? b : a), []);
  return calls.filter((call) => {
    const own = sentencesOf(call);
    return !(own.at(-1) && longest.at(-1) && !longest[own.length - 1]);
  });
}
