import { jointCover } from "../../compare/align.js";
import { mapPair, otherSide, type Pair } from "../../compare/pair.js";
import type { Fact, Procedure, Statement } from "../../drivers/procedure/procedure.js";
import {
  BLEND,
  BULK,
  DOUBT,
  FACT_WEIGHT,
  FAMILY,
  IN_SHARED_WORDING,
  NEAR_COPY,
  SAME_WORDING,
  SMALLER_SIDE,
  WORDS_BY_CHANCE,
} from "../costs.js";
import { agreement, familyOf } from "./echoes.js";
import type { Placed } from "./steps.js";
import { signsOfTwoJobs, subjectLikeness } from "./two-jobs.js";

/** How much of one side's steps and facts the other has. */
interface Coverage {
  matched: number;
  total: number;
}

export interface JobScore {
  /** From 0 to 1. */
  score: number;
  /** The part of it that steps and facts give, from 0 to 1. */
  marks: number;
  coverage: Pair<Coverage>;
  /** One template for two subjects, opposite jobs, or one job on two systems. */
  isLookalike: boolean;
  /** One takes away what the other sets up. */
  isOpposite: boolean;
  /** Each dwells on what the description of the other names. */
  isOneSubject: boolean;
  isNearCopy: boolean;
  /** The statements of each that the other has in nearly the same words. */
  shared: Pair<Set<Statement>>;
}

/** Shared wording beside different facts is the mark of a template; different wording beside the same facts, of a duplicate. */
export function scoreJob(procedures: Pair<Procedure>, placed: Pair<Placed[]>): JobScore {
  const shared = sharedWording(procedures);
  const coverage = mapPair(procedures, (own, side) =>
    coverageOf(own, procedures[otherSide(side)], placed[side], shared[side]),
  );
  const copied = mapPair(
    procedures,
    ({ statements }, side) => shared[side].size / (statements.filter(isWorded).length || 1),
  );
  const wording = Math.max(...copied);
  const marks = jointCover(
    mapPair(coverage, ({ matched, total }) => matched / (total + DOUBT)),
    SMALLER_SIDE,
  );
  const words = wordLikeness(procedures, shared);
  const signs = signsOfTwoJobs(procedures, placed, wording);
  const blend = BLEND.marks * marks + BLEND.words * words;
  const isOneSubject = subjectLikeness(procedures) >= FAMILY.subject;
  const kinship = isOneSubject ? 0 : Math.min(1, wording / FAMILY.wording);
  const excess = (a: number, b: number, usual: number) => Math.log(Math.max(1, Math.sqrt(a * b) / usual));
  const bulk =
    excess(coverage[0].total, coverage[1].total, BULK.marks) +
    excess(procedures[0].length, procedures[1].length, BULK.terms);
  const suspicion = BULK.cost * bulk + FAMILY.cost * kinship;
  return {
    score: Math.max(0, blend - (1 - blend) * suspicion),
    marks,
    coverage,
    ...signs,
    isOneSubject,
    isNearCopy: Math.min(...copied) >= NEAR_COPY,
    shared,
  };
}

const isWorded = ({ form, terms }: Statement) => form === "prose" && terms.size >= 2;

function sharedWording(procedures: Pair<Procedure>): Pair<Set<Statement>> {
  const [firsts, seconds] = mapPair(procedures, ({ statements }) => statements.filter(isWorded));
  const holders = new Map<number, number[]>();
  seconds.forEach(({ terms }, n) => {
    for (const term of terms) if (!holders.get(term)?.push(n)) holders.set(term, [n]);
  });
  const shared: Pair<Set<Statement>> = [new Set(), new Set()];
  const counts = new Uint16Array(seconds.length);
  for (const first of firsts) {
    counts.fill(0);
    for (const term of first.terms) for (const n of holders.get(term) ?? []) counts[n] = (counts[n] ?? 0) + 1;
    seconds.forEach((second, n) => {
      if ((counts[n] ?? 0) < SAME_WORDING * Math.max(first.terms.size, second.terms.size)) return;
      shared[0].add(first);
      shared[1].add(second);
    });
  }
  return shared;
}

function coverageOf(own: Procedure, other: Procedure, placed: Placed[], shared: Set<Statement>): Coverage {
  const coverage = { matched: 0, total: 0 };
  const add = (weight: number, credit: number) => {
    coverage.matched += weight * credit;
    coverage.total += weight;
  };
  for (const { weight, credit } of placed) add(weight, credit);
  const byValue = new Map<string, Fact>();
  for (const fact of own.facts) {
    const key = `${fact.kind.replace(/^(setting .*|name)$/, "literal")} ${fact.value}`;
    if (!fact.isLoose && (!byValue.has(key) || !shared.has(fact.statement))) byValue.set(key, fact);
  }
  for (const fact of byValue.values()) {
    const credit = agreement(fact, other);
    const isMatched = credit > 0;
    const isIncidental = fact.statement.role === "aside" && !isMatched;
    const share = isIncidental || (isMatched && shared.has(fact.statement)) ? IN_SHARED_WORDING : 1;
    add((FACT_WEIGHT[familyOf(fact)] ?? 0) * share, credit);
  }
  return coverage;
}

/** The mean of two cosines: of their counts of terms, which the main topic decides, and of their whole vocabularies. */
function wordLikeness(procedures: Pair<Procedure>, shared: Pair<Set<Statement>>): number {
  const counts = mapPair(procedures, ({ terms }, side) => {
    const own = new Map(terms);
    for (const statement of shared[side])
      for (const term of statement.terms) own.set(term, (own.get(term) ?? 1) - (1 - IN_SHARED_WORDING));
    return own;
  });
  const { from, slope, most } = WORDS_BY_CHANCE;
  const length = Math.sqrt(procedures[0].length * procedures[1].length);
  const chance = Math.min(most, slope * Math.log(Math.max(1, length / from)));
  const vocabulary = Math.max(0, cosineOf(counts, Math.log1p) - chance) / (1 - chance);
  return (cosineOf(counts, (times) => times) + vocabulary) / 2;
}

function cosineOf([first, second]: Pair<Map<number, number>>, weigh: (times: number) => number): number {
  const productOf = (a: Map<number, number>, b: Map<number, number>) => {
    let product = 0;
    for (const [term, times] of a) product += weigh(times) * weigh(b.get(term) ?? 0);
    return product;
  };
  const product = productOf(first, second);
  return product && product / Math.sqrt(productOf(first, first) * productOf(second, second));
}
