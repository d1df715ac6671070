import { groupBy } from "../../base/group-by.js";
import { align } from "../../compare/align.js";
import { mapPair, otherSide, type Pair, SIDES } from "../../compare/pair.js";
import { RULE } from "../../drivers/procedure/facts.js";
import { LIMITS } from "../../drivers/procedure/limits.js";
import type { Fact, Procedure, Quote, Statement } from "../../drivers/procedure/procedure.js";
import { overlap, termsIn } from "../../drivers/procedure/terms.js";
import { CROWDING, DRIFT, EQUAL_VALUE, FACT_WEIGHT, NEARBY, ONE_MATTER, WORTH_SHOWING } from "../costs.js";
import type { Divergence } from "../divergence.js";
import { echoesOf, familyOf } from "./echoes.js";
import type { Meaning } from "./meaning.js";

const hasValue = (procedure: Procedure, fact: Fact) => echoesOf(fact, procedure).length > 0;

interface Matter {
  fact: Fact;
  near: Set<number>;
  wide: Set<number>;
}

function matterOf(fact: Fact): Matter {
  const { text, setting } = fact.statement;
  const [start, end] = fact.span;
  const around = (reach: number) => `${text.slice(Math.max(0, start - reach), start)} ${text.slice(end, end + reach)}`;
  const key = fact.kind.startsWith("setting") ? fact.kind : "";
  return {
    fact,
    near: new Set(termsIn(`${key} ${around(NEARBY)}`)),
    wide: new Set(termsIn(`${key} ${setting} ${around(text.length)}`)),
  };
}

/** Facts on one matter whose values differ, and rules that only one side has. */
export function factDivergences(
  procedures: Pair<Procedure>,
  shared: Pair<Set<Statement>>,
  meaning: Meaning,
): Divergence[] {
  const byKind = mapPair(procedures, ({ facts }) => groupBy(facts, ({ kind }) => kind));
  const fit = (a: Matter, b: Matter) => {
    const worded = (overlap(a.near, b.near) + overlap(a.wide, b.wide)) / 2;
    const meant = meaning(a.fact.statement, b.fact.statement);
    // Any two sentences may hold a small number, so for those, meaning alone is no sign.
    return meant === undefined || (worded === 0 && a.fact.kind === "count")
      ? worded
      : (worded + Math.max(worded, meant)) / 2;
  };
  const conflicts = [...byKind[0].keys()].flatMap((kind) => {
    const facts = mapPair(byKind, (own) => own.get(kind) ?? []);
    const texts = mapPair(facts, (own) => new Set(own.map(({ statement }) => statement.text)));
    const open = mapPair(facts, (own, side) =>
      own.filter(({ statement, isLoose }) => !isLoose && !texts[otherSide(side)].has(statement.text)),
    );
    if (open.some((own) => own.length === 0)) return [];
    const [matters, all] = [open, facts].map((lists) =>
      mapPair(lists, (own) => own.slice(0, LIMITS.factsOfKind).map(matterOf)),
    ) as Pair<Pair<Matter[]>>;
    // How well each is met by a fact of its own value, if the other has that value at all.
    const met = mapPair(
      matters,
      (own, side) =>
        new Map(
          own.map((matter) => {
            const equals = all[otherSide(side)].filter(({ fact }) => fact.value === matter.fact.value);
            const isPassed =
              matter.fact.kind.startsWith("setting") && isInCall(matter.fact, procedures[otherSide(side)]);
            const fits = isPassed ? [1] : equals.map((equal) => fit(matter, equal));
            return [
              matter,
              fits.length || hasValue(procedures[otherSide(side)], matter.fact) ? Math.max(0, ...fits) : undefined,
            ];
          }),
        ),
    );
    // Among many values that the other lacks, some two fit by chance.
    const [mine, theirs] = mapPair(met, (own) => [...own.values()].filter((fit) => fit === undefined).length);
    const choices =
      Math.max(1, mine) * Math.max(1, theirs) * Math.max(1, (facts[0].length * facts[1].length) / CROWDING.usual);
    const crowding = Math.min(CROWDING.most, CROWDING.each * Math.log(choices));
    const isBeside = (fact: Fact, side: 0 | 1, value: string) =>
      facts[side].some((one) => one.statement === fact.statement && one.value === value);
    const { pairs } = align(matters, (a, b) => {
      if (areOneBound(a.fact, b.fact)) return 0;
      const rivals = [met[0].get(a), met[1].get(b)].filter((rival) => rival !== undefined);
      const [bothNew, otherwise] = ONE_MATTER[kind] ?? ONE_MATTER[familyOf(a.fact)] ?? [1, 1];
      const needed = rivals.length
        ? Math.max(otherwise + (rivals.length - 1) * EQUAL_VALUE, ...rivals.map((rival) => rival + EQUAL_VALUE))
        : bothNew;
      const likeness = DRIFT + fit(a, b) - needed - crowding;
      return likeness < WORTH_SHOWING || isBeside(a.fact, 0, b.fact.value) || isBeside(b.fact, 1, a.fact.value)
        ? 0
        : likeness + (rivals.length ? 0 : 0.001);
    });
    return pairs.map(({ items, likeness }) => ({ facts: mapPair(items, ({ fact }) => fact), likeness }));
  });
  const inConflict = new Set(conflicts.flatMap(({ facts }) => facts));
  const lone = SIDES.flatMap((side) =>
    procedures[side].facts
      .filter((fact) => !fact.isLoose && fact.statement.role === "main" && (FACT_WEIGHT[familyOf(fact)] ?? 0) >= 0.6)
      .filter(
        (fact) =>
          !inConflict.has(fact) && !shared[side].has(fact.statement) && !hasValue(procedures[otherSide(side)], fact),
      )
      .map(
        (fact): Divergence => ({
          quotes: side ? [undefined, quoteOf(fact)] : [quoteOf(fact), undefined],
          about: aboutOf(fact),
          strength: 0.1 + 0.15 * (FACT_WEIGHT[familyOf(fact)] ?? 0) + (RULE.test(fact.statement.text) ? 0.15 : 0),
        }),
      ),
  );
  return [
    ...conflicts.map(
      ({ facts, likeness }): Divergence => ({
        quotes: mapPair(facts, quoteOf),
        about: facts.every((fact) => aboutOf(fact) === "commands") ? "commands" : "instructions",
        strength: Math.min(1, likeness),
      }),
    ),
    ...lone,
  ];
}

/** Whether a procedure gives the value of an argument in words, in the sentence of a call. */
function isInCall(fact: Fact, procedure: Procedure): boolean {
  const marked = procedure.facts.filter(({ kind }) => kind === fact.kind).map(({ statement }) => statement);
  return echoesOf(fact, procedure).some(
    (echo) => !marked.includes(echo) && procedure.steps.some(({ quote }) => echo.text.includes(quote.text)),
  );
}

/** "Up to 99" is "under 100". */
function areOneBound(...facts: Pair<Fact>): boolean {
  const [a, b] = mapPair(facts, ({ value }) => Number(value));
  return Math.abs(a - b) === 1 && [a, b].some((value) => value >= 50 && value % 10 === 0);
}

function aboutOf({ statement: { language, text }, span: [start] }: Fact): Divergence["about"] {
  const isInCommand = /^[^`]*(`[^`]*`[^`]*)*`[a-z][\w.-]* [^`]*$/.test(text.slice(0, start));
  return language === "sh" || isInCommand ? "commands" : "instructions";
}

/** Of a long statement, the part that holds the fact. */
function quoteOf({ statement: { file, line, text }, span: [start] }: Fact): Quote {
  const from = start > 110 ? text.indexOf(" ", start - 80) + 1 : 0;
  return { file, line, text: from ? `…${text.slice(from)}` : text };
}
