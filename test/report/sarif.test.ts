import { randomBytes } from "node:crypto";
import { createRequire } from "node:module";
import { gzipSync } from "node:zlib";
import type { Log } from "sarif";
import { expect, test } from "vitest";
import type { Report } from "../../src/report/report.js";
import { renderSarif } from "../../src/report/sarif.js";
import { findingOf, reportedSkill, reportOf, reportSaying } from "../support/reports.js";

// The package carries the published schema, and the release of Ajv that reads its draft.
const load = createRequire(createRequire(import.meta.url).resolve("@microsoft/jest-sarif"));
const Ajv = load("ajv");
const ajv = new Ajv({ schemaId: "auto", format: "full" }).addMetaSchema(load("ajv/lib/refs/json-schema-draft-04.json"));
const validate = ajv.compile(load("./schemas/sarif-2.1.0-rtm.5.json"));

function validRun(report: Report) {
  const log: Log = JSON.parse(renderSarif(report));
  validate(log);
  expect(validate.errors).toBeNull();
  return { ...log.runs[0], results: log.runs[0]?.results ?? [] };
}

test("the schema can fail a log", () => {
  expect(validate({ version: "2.1.0", runs: [{}] })).toBe(false);
});

test("results point at the line of SKILL.md that the rule is about", () => {
  const findings = [
    findingOf("NAME_SHADOW", ["my skills/é#1", "b"]),
    findingOf("HIGH_OVERLAP", [".", "b"]),
    findingOf("INVALID_SKILL", ["c"], { line: 7 }),
  ];
  const places = validRun(reportOf(findings)).results.map(({ locations }) => locations?.[0]?.physicalLocation);
  expect(places.map((place) => `${place?.artifactLocation?.uri}:${place?.region?.startLine}`)).toEqual([
    "my%20skills/%C3%A9%231/SKILL.md:2",
    "SKILL.md:3",
    "c/SKILL.md:7",
  ]);
});

test("a result has all that code scanning needs to show it, and the other skill", () => {
  const linked = reportedSkill("a", { realFile: "shared/a/SKILL.md" });
  const run = validRun(reportOf([findingOf("NAME_SHADOW", ["a", "b]"])], [linked]));
  const [result] = run.results;
  expect(result?.locations?.[0]?.physicalLocation).toEqual({
    artifactLocation: { uri: "shared/a/SKILL.md", uriBaseId: Object.keys(run.originalUriBaseIds ?? {})[0] },
    region: { startLine: 2, startColumn: 1, endLine: 2, endColumn: 5 },
  });
  expect(result?.message.text).toContain(`See [b\\]](${result?.relatedLocations?.[0]?.id}).`);
  expect(run.columnKind).toBe("utf16CodeUnits");
});

test("a fingerprint survives a new score, and no two results share one", () => {
  const prints = (cosine: number) =>
    validRun(
      reportOf(["x", "y"].map((top) => findingOf("HIGH_OVERLAP", [`${top}/a`, `${top}/b`], { scores: { cosine } }))),
    ).results.map((result) => result.partialFingerprints?.primaryLocationLineHash);
  expect(prints(0.8)).toEqual(prints(0.9));
  expect(new Set(prints(0.8)).size).toBe(2);
});

test("a skill's text makes no link or placeholder, and an incomplete run says so", () => {
  const run = validRun(reportSaying("[x](1) {0} \x1b\ud800"));
  expect(run.results[0]?.message.text).toContain("\\[x\\](1) {{0}} \\\\u001b");
  expect(run.invocations?.[0]?.executionSuccessful).toBe(false);
});

test("the worst findings are kept, within GitHub's limits", () => {
  const mild = Array.from({ length: 5100 }, (_, n) => findingOf("MEDIUM_OVERLAP", [`a${n}`, "b"]));
  const group = findingOf(
    "BEHAVIOR_TWIN",
    Array.from({ length: 1200 }, (_, n) => `t${n}`),
  );
  const { results, invocations } = JSON.parse(renderSarif(reportOf([...mild, group]))).runs[0];
  expect(results).toHaveLength(5000);
  expect(results[0].relatedLocations).toHaveLength(99);
  expect(JSON.stringify(invocations)).toContain("101 mildest");

  const noise = () => randomBytes(1000).toString("base64");
  const noisy = mild.map((finding) => ({ ...finding, message: noise(), suggestion: noise() }));
  expect(gzipSync(renderSarif(reportOf(noisy))).length).toBeLessThan(10_000_000);
});
