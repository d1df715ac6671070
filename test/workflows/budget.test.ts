import { expect, test } from "vitest";
import { BUDGETS } from "../../src/drivers/script/budget.js";
import { exitStatus } from "../../src/report/exit-status.js";
import { renderReport } from "../../src/report/formats.js";
import { compare } from "../../src/workflows/compare.js";
import { sweep } from "../../src/workflows/sweep.js";
import { layOut } from "../support/file-tree.js";
import { catalogOf, python, verdictsOf } from "../support/sweeps.js";

// Enough to see that two tools do one job, and not to finish with them. Each test file has modules of its own.
BUDGETS.pair.runs = 24;

const TWINS = {
  a: python("<notes.txt>", "print(len(open(sys.argv[1]).read().split()) * 43)"),
  b: python("<notes.txt>", "print(43 * len(open(sys.argv[1]).read().split()))"),
};

test("a pair that runs out of budget is unfinished, is no twin and not clean, and is stored", async () => {
  const options = { cwd: catalogOf(TWINS), cacheDir: layOut() };
  const report = await sweep(options);
  expect(report.unfinished).toEqual([{ skills: ["a", "b"], reason: expect.stringMatching(/budget of \d+ runs/) }]);
  expect(verdictsOf(report)).toEqual(["OVERLAP a b"]);
  expect(exitStatus(report)).toBe(1);
  for (const format of ["text", "markdown"] as const)
    expect(await renderReport(report, format)).toContain("Unfinished, so neither twins nor distinct");

  expect(await sweep(options)).toEqual({ ...report, stats: { runs: 0 } });
  expect(exitStatus(await compare("a", "b", options))).toBe(2);
});
