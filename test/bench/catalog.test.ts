import { expect, test } from "vitest";
import { generateCatalog, judge } from "../../bench/catalog.js";
import type { Report } from "../../src/report/report.js";
import { digestFolder } from "../../src/store/folder-digest.js";
import { layOut } from "../support/file-tree.js";

test("a size always gives the same catalog, with twins and drifts in it", () => {
  const [first, second] = [generateCatalog(layOut(), 60), generateCatalog(layOut(), 60)];
  expect(digestFolder(first.folder)).toBe(digestFolder(second.folder));
  expect(new Set(first.skills.map(({ name }) => name)).size).toBe(60);
  expect(first.planted.map(({ rule }) => rule.slice(9))).toEqual(["TWIN", "DRIFT", "TWIN", "DRIFT", "TWIN"]);
});

test("a wrong verdict is a miss, and a verdict on any other pair is a false alarm", () => {
  const planted: ReturnType<typeof generateCatalog>["planted"] = [
    { rule: "BEHAVIOR_TWIN", names: ["a", "b"] },
    { rule: "BEHAVIOR_DRIFT", names: ["c", "d"] },
  ];
  const findings = [
    { rule: "BEHAVIOR_TWIN", skills: ["x/b", "x/a", "x/e"] },
    { rule: "BEHAVIOR_TWIN", skills: ["x/c", "x/d"] },
    { rule: "HIGH_OVERLAP", skills: ["x/a", "x/c"] },
  ];
  expect(judge({ folder: "x", skills: [], planted }, { findings } as Report)).toEqual({
    missed: ["c d: BEHAVIOR_TWIN, not BEHAVIOR_DRIFT"],
    falseAlarms: ["b e: BEHAVIOR_TWIN", "a e: BEHAVIOR_TWIN"],
  });
});
