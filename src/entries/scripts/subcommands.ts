import type { Interface } from "../../analysis/arguments/facts.js";
import { isCommandName } from "../../analysis/arguments/names.js";
import type { Parameter, Signature } from "../../analysis/arguments/signature.js";
import { isEtcetera, parametersOfCall } from "../instructions/call-parameters.js";
import type { UsageCommand } from "../instructions/usage-line.js";

/** A documented call, from the instructions or from the script's own usage text. */
export interface Call extends UsageCommand {
  /** Its place in the instructions. Absent for one from the script. */
  order?: number;
  /** Whether it only gives examples, and has no say in which slots there are. */
  isFurther?: boolean;
}

/** A call with its subcommand told from its inputs. */
export interface ReadCall {
  words: string[];
  parameters: Parameter[];
  order?: number;
  /** Whether it says that more arguments may follow. */
  isOpen: boolean;
  isFurther?: boolean;
}

export const NOT_WORK = /^(-h|--help|help|-V|--version|version)$/;

export function signatureFor(words: string[], { signatures }: Interface): Signature {
  const fitting = signatures.filter((signature) => signature.words.every((word, index) => words[index] === word));
  return fitting.toSorted((a, b) => b.words.length - a.words.length)[0] ?? { words: [], parameters: [] };
}

/** Tells a call's subcommand from its inputs. `list|show` stands for two calls. */
export function readCall(call: Call, facts: Interface, words: string[] = []): ReadCall[] {
  const known = signatureFor(words, facts).parameters;
  const parameters = parametersOfCall(call, known, facts.hasWord);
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
  return [{ words, parameters: leftOver, order: call.order, isOpen, isFurther: call.isFurther }];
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

export function isSubcommandOf(words: string[], parameter: Parameter, facts: Interface): boolean {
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
    (read.declared || (read.compared?.length ?? 0) > 1 || read.names.length + read.hints.length > 0);
  if (words.length > 1 || (isData && children.length === 0) || (words.length > 0 && read?.hints.length)) return [];
  const candidates = shownBy(parameters.find((parameter) => parameter.position === position));
  const isChooser = read?.names.some(isCommandName);
  const isSubcommand = (word: string) =>
    isChooser
      ? /^[a-z][\w:.-]*$/.test(word) && facts.hasWord(word)
      : /^[a-z][a-z\d_:-]*$/.test(word) && facts.mayBeSubcommand(word);
  return candidates.filter(isSubcommand).map((word) => [word]);
}
