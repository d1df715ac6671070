import { expect, test } from "vitest";
import { layOut } from "../../src/drivers/script/layout.js";
import { loadProbes } from "../../src/probes/load.js";
import { fence, planOf } from "../support/plans.js";

const CODE =
  "import argparse\np = argparse.ArgumentParser()\np.add_argument('text', nargs='+')\nprint(p.parse_args())\n";

test.each([
  ["feed the bees", ["feed", "the", "bees"]],
  ["feed  the bees", "feed  the bees"],
  [" feed the\tbees", " feed the\tbees"],
])("the sentence %j reaches a slot of several words with its spacing", (literal, value) => {
  const [entry] = planOf(fence("python3 main.py Mend the fence"), { "main.py": CODE }).entries;
  const { calls } = layOut(loadProbes(), { entry, feeds: [] }, { values: { text: { literal } } });
  expect(calls[0].of.values.text).toEqual(value);
});
