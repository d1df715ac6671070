import { groupBy } from "../../base/group-by.js";
import type { Fact, Procedure, Statement } from "../../drivers/procedure/procedure.js";
import { countShared, termsIn } from "../../drivers/procedure/terms.js";
import { BY_CHANCE, SAME_SETTING } from "../costs.js";

/** Kinds whose value is a word, which the other skill may say without marking it. */
const WORDED = /^(literal|name|setting|channel|handle|role|section)$/;

export const familyOf = ({ kind }: Fact) => kind.split(" ", 1)[0] as string;

const keyOf = (fact: Fact) =>
  WORDED.test(familyOf(fact)) ? fact.value.replace(/^[#@]/, "") : `${fact.kind} ${fact.value}`;

interface Index {
  byValue: Map<string, Fact[]>;
  byKind: Map<string, Fact[]>;
  byTerm: Map<number, Statement[]>;
}

const indexes = new WeakMap<Procedure, Index>();

export function indexOf(procedure: Procedure): Index {
  let index = indexes.get(procedure);
  if (index) return index;
  const { facts, statements } = procedure;
  index = { byValue: groupBy(facts, keyOf), byKind: groupBy(facts, ({ kind }) => kind), byTerm: new Map() };
  for (const statement of statements)
    for (const term of statement.terms)
      if (!index.byTerm.get(term)?.push(statement)) index.byTerm.set(term, [statement]);
  indexes.set(procedure, index);
  return index;
}

/** The statements of a procedure that have the value of a fact, on whatever matter. */
export function echoesOf(fact: Fact, procedure: Procedure): Statement[] {
  const { byValue, byTerm } = indexOf(procedure);
  const marked = byValue.get(keyOf(fact))?.map(({ statement }) => statement) ?? [];
  const [first, ...rest] = WORDED.test(familyOf(fact)) && fact.kind !== "channel" ? termsIn(fact.value) : [];
  const said = first === undefined ? [] : (byTerm.get(first) ?? []);
  return [...marked, ...said.filter(({ terms }) => rest.every((term) => terms.has(term)))];
}

/**
 * From 0 to 1: how sure it is that a procedure has a fact too. A long text holds most small numbers and common names
 * somewhere, so there an echo counts only among the same words.
 */
export function agreement(fact: Fact, procedure: Procedure): number {
  const echoes = echoesOf(fact, procedure);
  if (echoes.length === 0) return 0;
  const value = new Set(termsIn(fact.statement.text.slice(...fact.span)));
  const around = new Set([...fact.statement.terms].filter((term) => !value.has(term)));
  const fits = echoes.map(({ terms }) => countShared(around, terms) / Math.sqrt((around.size + 1) * terms.size || 1));
  const family = familyOf(fact);
  const draws = WORDED.test(family) ? procedure.length / 100 : (indexOf(procedure).byKind.get(fact.kind)?.length ?? 0);
  const each = (BY_CHANCE[family] ?? 0) / (WORDED.test(family) ? Math.max(1, value.size) ** 2 : 1);
  const chance = 1 - (1 - each) ** draws;
  return 1 - chance * Math.max(0, 1 - (Math.max(...fits) / SAME_SETTING) ** 2);
}
