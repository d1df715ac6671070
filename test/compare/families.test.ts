import { range } from "es-toolkit/math/range";
import { expect, test } from "vitest";
import { compareThroughRepresentatives } from "../../src/compare/families.js";
import type { Pair } from "../../src/compare/pair.js";
import { type Comparison, NOT_COMPARED } from "../../src/compare/relation.js";

/** Skills that all resemble each other, each given by the one setting that it has. */
async function compareAll(settings: number[]) {
  const comparisonOf = (ends: Pair<number>): Comparison => {
    const differences = ends.map((end, side) => ({ side, text: `passes --size ${settings[end]}` }));
    const areEqual = settings[ends[0]] === settings[ends[1]];
    return { ...NOT_COMPARED, ...(areEqual ? { verdict: "twin" } : { verdict: "drift", differences }) };
  };
  const candidates = range(settings.length).flatMap((b) => range(b).map((a): Pair<number> => [a, b]));
  let made = 0;
  const { compared, families } = await compareThroughRepresentatives(candidates, async (pairs) => {
    made += pairs.length;
    return pairs.map((ends) => ({ ends, comparison: comparisonOf(ends) }));
  });
  const twins = compared.filter(({ comparison }) => comparison.verdict === "twin").map(({ ends }) => ends.join());
  return { made, families, twins };
}

test("sixty siblings are one family, for a comparison each", async () => {
  expect(await compareAll(range(60))).toEqual({ made: 59, families: [range(60)], twins: [] });
});

test("twins inside a family are still found", async () => {
  const { made, twins } = await compareAll([...range(30), 0, 17]);
  expect(twins.sort()).toEqual(["0,30", "17,31"]);
  expect(made).toBeLessThan(40);
});

test("a few siblings are compared pair by pair", async () => {
  expect(await compareAll(range(4))).toEqual({ made: 6, families: [], twins: [] });
});
