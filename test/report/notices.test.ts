import { expect, test } from "vitest";
import { renderReport } from "../../src/report/formats.js";
import { summarise } from "../../src/report/summary.js";
import { renderPlan } from "../../src/report/text/plan.js";
import { findingOf, reportOf } from "../support/reports.js";

test.each(["text", "markdown", "html"] as const)("a note on the catalog is in the %s report", async (format) => {
  expect(await renderReport(reportOf([], [], { notes: ["The listing is full"] }), format)).toContain(
    "The listing is full",
  );
});

test("a catalog whose findings are all accepted is not said to have none", () => {
  const accepted = [findingOf("NAME_SHADOW", ["a", "b"])];
  const baseline = { updated: false, accepted, resolved: [], unverified: [], noLongerObserved: [] };
  expect(summarise(reportOf([], [], { baseline }))).toMatch(/^no new findings;/);
});

test("a plan names the files that were not read, and ends with the notes", () => {
  const skill = { id: "a", name: "a", entries: [], env: {}, commands: [], unread: [{ path: "x.py", reason: "large" }] };
  const text = renderPlan({ schemaVersion: 1, skills: [skill], leftOut: [], notes: ["Idle override"] });
  expect(text).toMatch(/not read: x\.py \(large\)\n.*Idle override\n$/s);
});
