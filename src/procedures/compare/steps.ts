import { align } from "../../compare/align.js";
import { STEP_MATCH } from "../../compare/costs.js";
import { mapPair, otherSide, type Pair, SIDES } from "../../compare/pair.js";
import { ANY_INPUT, diffSteps } from "../../compare/steps/diff.js";
import { explainSteps } from "../../compare/steps/explain.js";
import { matchSteps, namesOf, verbOf } from "../../compare/steps/match.js";
import type { Procedure, ReadStep } from "../../drivers/procedure/procedure.js";
import { countShared, termsIn } from "../../drivers/procedure/terms.js";
import { isIncidental } from "../../trace/steps/kind.js";
import { keyOf, type Step } from "../../trace/steps.js";
import { REFERENCE, STEP_CREDIT, STEP_WEIGHT } from "../costs.js";
import type { Divergence } from "../divergence.js";

/** A step of the main path, and how far the other procedure has it too. */
export interface Placed {
  own: ReadStep;
  counterpart?: ReadStep;
  credit: number;
  weight: number;
}

/** Programs and tools clip these words in their own ways. */
const LONG_FORMS: Record<string, string> = {
  pr: "pull request",
  mr: "merge request",
  repo: "repository",
  rm: "delete",
  ls: "list",
  view: "get",
  db: "database",
};
/** Flags whose values guides word freely. */
const FREE =
  /(^|[-.])(m|body|title|message|comment|notes?|description|reason|text|summary|query|jq|json|o|out|output|format)$|^-[a-z]{1,2}m$/;
/** Short flags, written as one. */
const CLUSTER = /^-[a-zA-Z]{2,3}$/;
const NOTHING_STOPPED = { hasStopped: [false, false] as Pair<boolean>, usualReads: new Set<string>() };

/** The main path of each, in order. A counterpart may lie off the other's main path. */
export function placeSteps(procedures: Pair<Procedure>): Pair<Placed[]> {
  const paths = mapPair(procedures, ({ steps }) => distinct(steps.filter(({ standing }) => standing === "main")));
  const { pairs } = align(paths, likenessOf);
  return mapPair(paths, (path, side) => {
    const other = procedures[otherSide(side)];
    const aligned = new Map(pairs.map(({ items }) => [items[side], items[otherSide(side)]]));
    const byOtherMeans = !other.steps.some(({ source }) =>
      path.some((own) => (own.source === "tool") === (source === "tool")),
    );
    return path.map((own): Placed => {
      const offered = other.steps.filter((step) => step.standing !== "forbidden" && likenessOf(own, step) > 0);
      const best = offered.sort((a, b) => likenessOf(own, b) - likenessOf(own, a))[0];
      const counterpart = best && likenessOf(own, best) === 1 && !aligned.has(own) ? best : (aligned.get(own) ?? best);
      const weight = STEP_WEIGHT[own.step.kind as "write" | "read"] ?? STEP_WEIGHT.other;
      if (counterpart) return { own, counterpart, credit: likenessOf(own, counterpart), weight };
      // A command and a tool can do one thing under two names, so there a step that is not found says little.
      const isSaid = isSaidIn(other, own);
      if (byOtherMeans) return { own, credit: Number(isSaid), weight: weight * STEP_CREDIT.inWords ** 2 };
      const hasRival = other.steps.some((step) => step.act === own.act);
      return { own, credit: isSaid && !hasRival ? STEP_CREDIT.inWords : 0, weight };
    });
  });
}

function distinct(steps: ReadStep[]): ReadStep[] {
  const withServer = new Set(steps.filter(serverOf).map(({ act }) => act));
  // A tool is often listed before it is used, so its last mention is its place.
  const byKey = new Map<string, ReadStep>();
  for (const step of steps) {
    const named = step.source === "tool" && !serverOf(step) && withServer.has(step.act);
    if (!named && (step.source === "tool" || !byKey.has(keyOf(step.step)))) byKey.set(keyOf(step.step), step);
  }
  return [...byKey.values()];
}

function serverOf({ step, source }: ReadStep): string | undefined {
  return source === "tool" ? step.words[1]?.text : undefined;
}

const likenesses = new WeakMap<ReadStep, WeakMap<ReadStep, number>>();

function likenessOf(a: ReadStep, b: ReadStep): number {
  if (a.step.program !== b.step.program) return 0;
  const known = likenesses.get(a) ?? new WeakMap<ReadStep, number>();
  likenesses.set(a, known);
  const likeness = known.get(b) ?? likenesses.get(b)?.get(a) ?? weighLikeness(a, b);
  known.set(b, likeness);
  return likeness;
}

function weighLikeness(a: ReadStep, b: ReadStep): number {
  if (a.source === "tool") {
    const [short = "", long = ""] = [a, b].map((one) => serverOf(one) ?? "").sort((x, y) => x.length - y.length);
    return Number(a.act === b.act && long.includes(short.replace(/^g(?=cal|drive|docs|sheets)/, "")));
  }
  const isPrefix = `${a.act} `.startsWith(`${b.act} `) || `${b.act} `.startsWith(`${a.act} `);
  const isSameAct = a.act === b.act || (isPrefix && a.step.kind === b.step.kind);
  const hasVerbOf = (one: ReadStep, other: ReadStep) => ["", ...namesOf(one.step)].includes(verbOf(other.step));
  if (!isSameAct && !hasVerbOf(a, b) && !hasVerbOf(b, a)) return 0;
  const match = STEP_MATCH[matchSteps(...withInputsAlike([a.step, b.step]))];
  return Math.max(match, isSameAct ? STEP_CREDIT.sameAct : 0);
}

/** Where one has a placeholder within a word, the other may have an example, or cut the word up otherwise. */
function withInputsAlike(steps: Pair<Step>): Pair<Step> {
  return mapPair(steps, (step, side) => {
    const patterns = steps[otherSide(side)].words.filter(({ text }) => text.length > 1 && text.includes(ANY_INPUT));
    const words = step.words.map((word) => {
      const pattern = patterns.find(({ text }) => fits(word.text, text.split(ANY_INPUT)));
      return pattern ? { ...word, text: pattern.text } : word;
    });
    return { ...step, words };
  });
}

function fits(text: string, pieces: string[]): boolean {
  return text.startsWith(pieces[0] ?? "") && pieces.every((piece) => text.includes(piece));
}

/** Whether one statement of a procedure has all the words of an act. */
function isSaidIn({ statements }: Procedure, { act, source }: ReadStep): boolean {
  const words = act.split(/[ _-]/).slice(source === "tool" ? 0 : 1);
  const terms = new Set(
    termsIn(words.map((word) => (Object.hasOwn(LONG_FORMS, word) ? LONG_FORMS[word] : word)).join(" ")),
  );
  return terms.size > 1 && statements.some((statement) => countShared(terms, statement.terms) === terms.size);
}

/** `smaller` is the side that is a part of the other, so that what it lacks is no drift. */
export function stepDivergences(procedures: Pair<Procedure>, placed: Pair<Placed[]>, smaller?: 0 | 1): Divergence[] {
  const sided = (side: 0 | 1, own: ReadStep, other: ReadStep | undefined, strength: number): Divergence => ({
    quotes: side ? [other?.quote, own.quote] : [own.quote, other?.quote],
    about: "commands",
    strength,
  });
  const ceiling = placed.every((path) => path.length > REFERENCE.steps) ? REFERENCE.strength : 1;
  const found = SIDES.flatMap((side) =>
    placed[side].flatMap(({ own, counterpart, credit, weight }) => {
      const { kind } = own.step;
      const isWork = kind === "read" || kind === "write";
      const other = procedures[otherSide(side)];
      const ban = other.steps.find((step) => step.standing === "forbidden" && likenessOf(own, step) === 1);
      if (ban && !counterpart) return [{ ...sided(side, own, ban, 0.9), about: "instructions" as const }];
      if (credit === 1 || !isWork) return [];
      if (counterpart) {
        const isMutual = placed[otherSide(side)].some((one) => one.own === counterpart && one.counterpart === own);
        if (isMutual && side) return [];
        if (isMutual) return sided(side, own, counterpart, Math.min(ceiling, changeBetween(own, counterpart)));
        const isNew = own.step.words.some(({ text }) => termsIn(text).some((term) => !other.terms.has(term)));
        if (!isNew || kind === "read") return sided(side, own, undefined, 0.3);
      }
      const isMissed = (counterpart || credit === 0) && weight >= STEP_WEIGHT.read && smaller !== otherSide(side);
      // Guides often leave local work to words: "check out main".
      const operands = termsIn(own.step.words.map(({ text }) => text).join(" "));
      if (isIncidental(own.step) && other.terms.has(operands.at(-1) ?? -1)) return sided(side, own, undefined, 0.4);
      return sided(side, own, undefined, isMissed ? (kind === "write" ? 0.8 : 0.55) : 0.25);
    }),
  );
  return [...found, ...swapped(procedures, placed)];
}

/** Guides word messages, queries and file names freely, and pick what a look-up shows. */
function changeBetween(a: ReadStep, b: ReadStep): number {
  const steps = withInputsAlike([a.step, b.step]);
  if (explainSteps([[steps[0]], [steps[1]]], NOTHING_STOPPED).differences.length === 0) return 0;
  const { words, flags } = diffSteps(...steps);
  const fixed = mapPair(words, (own) => own.filter(({ flag = "", text }) => !FREE.test(flag) && text !== ANY_INPUT));
  const switches = mapPair(flags, (own) => own.filter((flag) => !FREE.test(flag) || CLUSTER.test(flag)));
  const initials = mapPair(switches, (own) =>
    own
      .flatMap((flag) => (CLUSTER.test(flag) ? [...flag.slice(1).replace(/m$/, "")] : (/\w/.exec(flag) ?? [])))
      .sort()
      .join(""),
  );
  const isShort = (flag: string) => /^-\w$/.test(flag) || CLUSTER.test(flag);
  const isRespelt =
    initials[0].length === initials[1].length &&
    (switches.flat().filter(isShort).length === switches[0].length ||
      (initials[0] === initials[1] && switches.some((own) => own.every(isShort))));
  if (fixed.every((own) => own.length > 0)) return a.step.kind === "write" ? 0.9 : 0.6;
  if (fixed.flat().length === 0 && isRespelt) return 0.1;
  return a.step.kind === "write" ? 0.75 : 0.4;
}

/** Two changes that each has once and in a fixed order, but the other way round. */
function swapped(procedures: Pair<Procedure>, placed: Pair<Placed[]>): Divergence[] {
  const isOrdered = (own: ReadStep, side: number) =>
    own.standing === "main" &&
    own.isOrdered &&
    procedures[side]?.steps.every((step) => step === own || step.source !== "tool" || step.act !== own.act);
  const changes = placed[0].filter(
    ({ own, counterpart, credit }) =>
      credit === 1 && own.step.kind === "write" && counterpart && [own, counterpart].every(isOrdered),
  );
  const places = changes.map(({ counterpart }) => placed[1].findIndex(({ own }) => own === counterpart));
  const at = places.findIndex((place, n) => n > 0 && place >= 0 && place < (places[n - 1] ?? 0));
  const [earlier, later] = [changes[at - 1], changes[at]];
  if (!earlier?.counterpart || !later?.counterpart) return [];
  const inTurn = (first: ReadStep, second: ReadStep) => ({
    ...first.quote,
    text: `${first.quote.text} … ${second.quote.text}`,
  });
  return [
    {
      quotes: [inTurn(earlier.own, later.own), inTurn(later.counterpart, earlier.counterpart)],
      about: "commands",
      strength: 0.6,
    },
  ];
}
