import path from "node:path";
import { range } from "es-toolkit/math/range";
import type { Pair } from "../compare/pair.js";
import { changed, type Datum, probeOf, textOf } from "../inputs/datum.js";
import { isFreeForm, mutantsOf, otherNames, withEachSign, withNumber, withPhrases } from "../inputs/mutate.js";
import { notationOf } from "../inputs/notation.js";
import { KIND_TRAITS } from "../probes/probe.js";
import { type Proposal, type RunTrial, replacing } from "./trials.js";
import type { CallableEntry, Wire } from "./wiring.js";

const MOST_CONSTANTS = 48;
const MOST_LIMITS = 6;
const PHRASES_AT_ONCE = 6;
/** The rounds keep a count beside a document small enough to be a line or a column of it. These may be past its end. */
const RANKS = [1, 10, 45, 100];

/** Inputs made of one on which two entries agree: by the generic mutations, and by the constants of both skills' code. */
export function inputsNear(
  callables: Pair<CallableEntry>,
  wires: Wire[],
  trial: RunTrial,
  { mutates, areCheckers }: { mutates: boolean; areCheckers?: boolean },
): Proposal[] {
  const { probes } = callables[0].session.context;
  const fed = wires.flatMap(({ slots: [a, b], sources }) => {
    const datum = a && b && trial.inputs[0].values[a.name];
    return datum && !["choice", "switch", "output"].includes(sources[0] ?? "") ? [datum] : [];
  });
  const isDocument = (datum: Datum) => textOf(probes, datum)?.includes("\n") ?? true;
  return fed.flatMap((datum) =>
    [
      ...(isDocument(datum) ? inDocument(callables, datum, trial) : asValue(callables, datum, fed.some(isDocument))),
      ...(areCheckers ? withEachSign(probes, datum) : []),
      ...(mutates ? mutantsOf(probes, datum) : []),
    ].map((other): Proposal => ({ inputs: replacing(trial.inputs, datum, other), origin: "guess" })),
  );
}

function constantsOf(callables: Pair<CallableEntry>) {
  const conditions = callables.map(({ session }) => session.subject.conditions());
  const inTurn = <T>([a = [], b = []]: T[][]) =>
    [...new Set(range(Math.max(a.length, b.length)).flatMap((n) => [a[n] ?? [], b[n] ?? []].flat()))] as T[];
  const limits = inTurn(conditions.map(({ numbers }) => numbers));
  const isShared = (word: string) =>
    conditions.every(({ strings }) => strings.some((one) => one.toLowerCase() === word.toLowerCase()));
  return {
    limits,
    numbers: [...new Set(limits.flatMap((number) => [number, number + 1, number - 1]))].slice(0, MOST_CONSTANTS),
    words: inTurn(conditions.map(({ strings }) => strings))
      .filter((word) => /^(?!help$)[\p{L}\p{N}]/iu.test(word))
      // Two long tables part at the words that only one has.
      .sort((a, b) => Number(isShared(a)) - Number(isShared(b)))
      .slice(0, MOST_CONSTANTS),
    separators: inTurn(conditions.map(({ separators }) => separators)).slice(0, MOST_LIMITS),
    phrases: inTurn(callables.map(({ session }) => session.subject.dictionary())),
  };
}

/** A constant in the notation of the value is surely valid: to refuse it is a rule. */
function asValue(callables: Pair<CallableEntry>, datum: Datum, isBesideDocument: boolean): Datum[] {
  const { probes } = callables[0].session.context;
  const { limits, numbers, words, separators, phrases } = constantsOf(callables);
  const text = textOf(probes, datum) ?? "";
  const notation = notationOf(text);
  if (notation === "9" || notation === "9,9") {
    const isWhole = !text.includes(".");
    const fitting = numbers.filter((number) => !isWhole || Number.isInteger(number));
    return [...(isBesideDocument ? RANKS : []), ...fitting].map((number) => ({
      literal: withNumber(text, String(number)),
      ...((isBesideDocument || number <= 0) && { guess: "unlikely" as const }),
    }));
  }
  const isName = (word: string) =>
    notationOf(word) === notation || ("kind" in datum && datum.kind === "identifier" && /^[a-z][\w.-]+$/.test(word));
  const lengths = isFreeForm(probes, datum)
    ? limits.filter((limit) => Number.isInteger(limit) && limit > 10 && limit < 5000).slice(0, MOST_LIMITS)
    : [];
  const spellings = notation === "a" ? [] : phrases.filter((phrase) => notationOf(phrase) === notation);
  return [
    ...words.map((literal) => ({ literal, ...(!isName(literal) && { guess: "unlikely" as const }) })),
    ...[
      ...spellings,
      ...separators.filter((sign) => !text.includes(sign)).map((sign) => `${text.trimEnd()}${sign}7`),
      ...spellings.slice(0, MOST_LIMITS).flatMap((one) => withEachNumber(one, numbers.slice(0, 2 * MOST_LIMITS))),
    ].map((literal) => ({ literal, guess: "unlikely" as const })),
    ...lengths.flatMap((length) => [length, length + 1]).map((length) => ({ literal: textOfLength(length) })),
    ...phraseGroups(callables, datum),
  ];
}

function withEachNumber(text: string, numbers: number[]): string[] {
  return /\d/.test(text) ? numbers.map((number) => text.replace(/\d+/g, String(number))) : [];
}

function inDocument(
  callables: Pair<CallableEntry>,
  datum: Datum,
  { traces: [{ observation, layout }] }: RunTrial,
): Datum[] {
  const { probes } = callables[0].session.context;
  const text = textOf(probes, datum);
  const { limits, words } = constantsOf(callables);
  if (text === undefined) {
    const root = path.posix.join("work", layout.placements[0]?.name ?? "", "/");
    const [removed, written] = [observation.removed, Object.keys(observation.files)].map((files) =>
      files.find((file) => file.startsWith(root) && !file.endsWith("/"))?.slice(root.length),
    );
    const renamed = removed ? otherNames(removed, written) : [];
    return [...phraseGroups(callables, datum), ...renamed.map((change) => changed(datum, change, "unlikely"))];
  }
  const lines = text.split("\n");
  const at = lines.findLastIndex((line) => withNumber(line, "") !== line);
  const numbered = (at < 0 ? [] : limits.filter((limit) => limit > 4).slice(0, MOST_LIMITS)).map((limit) => ({
    name: `with ${limit} in line ${at + 1}`,
    text: lines
      .with(at, (lines[at] ?? "").replace(/(?<![\w./-]|\d:)[1-9]\d*(?![\w/:-]|\.\d)/g, String(limit)))
      .join("\n"),
  }));
  // Where a document has one of the words that the code looks for, it may as well have another.
  const known = words.findLast((word) => word.length > 1 && text.includes(word));
  const isStructured = KIND_TRAITS[probeOf(probes, datum)?.kind ?? "lines"].form === "structured";
  const worded = (
    known && ("sample" in datum || isStructured)
      ? words.filter((word) => !text.includes(word)).slice(0, 2 * MOST_LIMITS)
      : []
  ).map((word) => {
    const from = text.lastIndexOf(known ?? "");
    return {
      name: `with ${word} for ${known}`,
      text: text.slice(0, from) + word + text.slice(from + (known?.length ?? 0)),
    };
  });
  return [
    ...phraseGroups(callables, datum),
    ...[...numbered, ...worded].map((change) => changed(datum, change, "unlikely")),
  ];
}

/** What either's code looks for, and lines as long as its limits. A few at a time, so that a witness stays readable. */
function phraseGroups(callables: Pair<CallableEntry>, datum: Datum): Datum[] {
  const { probes } = callables[0].session.context;
  if (!isFreeForm(probes, datum)) return [];
  const { phrases, limits } = constantsOf(callables);
  const lengths = limits.filter((limit) => Number.isInteger(limit) && limit > 20 && limit < 500).slice(0, MOST_LIMITS);
  return [
    ...range(Math.ceil(phrases.length / PHRASES_AT_ONCE)).map((n) =>
      phrases.slice(n * PHRASES_AT_ONCE, (n + 1) * PHRASES_AT_ONCE),
    ),
    ...lengths.map((length) => [length, length + 1].map(textOfLength)),
  ].map((group, turn) => ({ ...withPhrases(probes, datum, group, turn), guess: "unlikely" }));
}

function textOfLength(length: number): string {
  return `${"long words ".repeat(length).slice(0, length - 1)}s`;
}
