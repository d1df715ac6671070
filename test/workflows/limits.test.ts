import fs from "node:fs";
import path from "node:path";
import { range } from "es-toolkit/math/range";
import { expect, test } from "vitest";
import { renderReport } from "../../src/report/formats.js";
import { LARGEST_SKILL } from "../../src/sandbox/limits.js";
import { sweep } from "../../src/workflows/sweep.js";
import { skilltwin } from "../support/cli.js";
import { layOut } from "../support/file-tree.js";
import { bash, catalogOf, differencesOf, python, type Sketch, sweepOf, verdictsOf } from "../support/sweeps.js";

const steps = (program: string, ...verbs: string[]) =>
  bash("<name>", verbs.map((verb) => `${program} ${verb} "$1"`).join("\n"));

test("a sandbox that will not start costs one pair, which is tried again next time", async () => {
  const cwd = catalogOf({
    a: steps("queuectl", "pause", "compact", "resume"),
    b: steps("queuectl", "pause", "resume"),
    c: steps("doorctl", "shut", "bolt", "seal"),
    d: steps("doorctl", "shut", "seal"),
  });
  const [cacheDir, ballast] = [layOut(), path.join(cwd, "a/ballast.bin")];
  const report = await sweep({
    cwd,
    cacheDir,
    // Once it has been observed, the skill outgrows what a sandbox takes.
    onProgress({ stage, done, total }) {
      if (stage !== "Observing skills" || done < total) return;
      fs.writeFileSync(ballast, "");
      fs.truncateSync(ballast, LARGEST_SKILL.bytes + 1);
    },
  });
  expect(report.unfinished).toEqual([{ skills: ["a", "b"], reason: expect.stringContaining("too large to run") }]);
  expect(verdictsOf(report)).toEqual(["DRIFT c d"]);
  fs.rmSync(ballast);
  expect(verdictsOf(await sweep({ cwd, cacheDir })).sort()).toEqual(["DRIFT a b", "DRIFT c d"]);
});

test("long output is compared to its last line, in a small heap", async () => {
  const table = (last: number) =>
    python(
      "<count>",
      `n = int(sys.argv[1])\nfor row in range(1, 12000): print("row", row, "holds", (n * row) % 99991)\nprint("total", n * ${last})`,
    );
  const cwd = catalogOf({ a: table(41), b: table(43) });
  const { stdout, stderr } = await skilltwin(cwd, ["sweep", "--cache-dir", layOut(), "--format", "json"], {
    env: { NODE_OPTIONS: "--max-old-space-size=400" },
  });
  expect(stdout, stderr).not.toBe("");
  expect(verdictsOf(JSON.parse(stdout))).toEqual(["DRIFT a b"]);
  expect(stdout.length).toBeLessThan(50_000);
});

test("a family of siblings is one finding that shows what varies, for a comparison each", async () => {
  const siblings = range(10).map((n) => [`s${n}`, bash("<pool>", `poolctl resize "$1" --size ${n + 11}`)]);
  let comparisons = 0;
  const report = await sweepOf(Object.fromEntries(siblings), {
    onProgress: ({ stage }) => (comparisons += Number(stage === "Confirming candidates")),
  });
  expect(verdictsOf(report)).toEqual([`DRIFT ${siblings.map(([name]) => name).join(" ")}`]);
  expect(differencesOf(report).sort().slice(0, 2)).toEqual([
    expect.stringMatching(/^only s0 passes --size 11 /),
    expect.stringMatching(/^only s1 passes --size 12 /),
  ]);
  expect(comparisons).toBeGreaterThan(0);
  expect(comparisons).toBeLessThan(2 * siblings.length);
});

test.each(["the same", "other"])(
  "what a limit cuts is named, and rules out a twin, with %s code besides",
  async (code) => {
    const skill = (flag: string, verb: string): Sketch => {
      const [usage, files] = bash("<name>", `doorctl shut "$1" ${flag}`);
      return [usage, { ...files, "large.sh": `${"# filler\n".repeat(70_000)}doorctl ${verb} "$1"\n` }];
    };
    const cwd = catalogOf({ a: skill("-y", "bolt"), b: skill(code === "other" ? "--yes" : "-y", "open") });
    const report = await sweep({ cwd, cacheDir: layOut() });
    const cut = /large\.sh is past the limit of/;
    expect(verdictsOf(report)).toEqual(["OVERLAP a b"]);
    expect(differencesOf(report).join("\n")).toMatch(cut);
    expect(await renderReport(report, "text")).toMatch(/Not read or not run:\s+(- )?a: large\.sh/);
    expect((await skilltwin(cwd, ["plan", "a"])).stdout).toMatch(cut);
  },
);

test("calls that hit the limit of effects are no evidence, however alike", async () => {
  const flood = (quote: string) => bash("<name>", `for n in $(seq 300); do doorctl knock ${quote}$1${quote} $n; done`);
  const report = await sweepOf({ a: flood('"'), b: flood("") });
  for (const { behavior } of report.skills)
    expect(behavior).toMatchObject({ status: "unobserved", cause: "limit", reason: "hit the effects limit" });
  expect(verdictsOf(report)).toEqual([]);
});
