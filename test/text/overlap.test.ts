import fc from "fast-check";
import { expect, test } from "vitest";
import type { Skill } from "../../src/catalog/skill.js";
import { findOverlaps } from "../../src/text/overlap.js";
import { addPair, type ScoredPair } from "../../src/text/pairs.js";
import { TextIndex } from "../../src/text/text-index.js";
import { madeUpText } from "../support/skill-files.js";

const asLines = (pairs: ScoredPair[]) =>
  pairs.map(({ first, second, score }) => `${first.id} ${second.id} ${score}`).sort();

test("the inverted index finds exactly what comparing all pairs finds", () => {
  let compared = 0;
  const catalogs = fc.record({
    seed: fc.nat(1e5),
    vocabulary: fc.integer({ min: 10, max: 300 }),
    percent: fc.integer({ min: 5, max: 100 }),
  });
  const property = fc.property(catalogs, ({ seed, vocabulary, percent }) => {
    const skills = Array.from({ length: 120 }, (_, n): Skill => {
      const description = `${madeUpText(seed + (n % 30), n % 17, vocabulary)} ${madeUpText(seed + n, n % 5, vocabulary)}`;
      return { id: `s${n}`, name: madeUpText(seed + n + 500, 1 + (n % 2), vocabulary), description, frontMatter: {} };
    });
    const index = new TextIndex(skills);
    const all = skills.flatMap((first, at) =>
      skills
        .slice(at + 1)
        .map((second) => ({ first, second, score: Math.max(...Object.values(index.scorePair(first, second))) })),
    );
    const expected = all.filter(
      ({ first, second, score }) => score >= percent / 100 && first.description !== second.description,
    );
    compared += expected.length;
    expect(asLines(findOverlaps(index, percent / 100, ({ description }) => description))).toEqual(asLines(expected));

    const focus = new Set(["s7", "s37"]);
    const inFocus = expected.filter(({ first, second }) => focus.has(first.id) || focus.has(second.id));
    expect(asLines(findOverlaps(index, percent / 100, ({ description }) => description, focus))).toEqual(
      asLines(inFocus),
    );
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
  expect(compared).toBeGreaterThan(1000);
});

test("more alike pairs than the limit are refused", () => {
  const pairs = Array<number>(1_999_999);
  addPair(pairs, 0);
  expect(() => addPair(pairs, 0)).toThrow("limit of 2000000 pairs");
});
