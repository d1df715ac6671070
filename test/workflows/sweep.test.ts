import fs from "node:fs";
import path from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { compare } from "../../src/workflows/compare.js";
import { observeShard, sweep } from "../../src/workflows/sweep.js";
import { layOut } from "../support/file-tree.js";
import { bash, catalogOf, python, type Sketch, sweepOf, verdictsOf } from "../support/sweeps.js";

const CLI = path.join(import.meta.dirname, "../../dist/cli/main.js");
const skilltwin = (cwd: string, ...args: string[]) => execa(process.execPath, [CLI, ...args], { cwd, reject: false });
const withoutStats = (report: object) => JSON.stringify({ ...report, stats: undefined });

const SKILLS: Record<string, Sketch> = {
  fresh: bash("<queue>", 'queuectl pause "$1"; queuectl compact "$1"; queuectl resume "$1"'),
  stale: bash("<queue>", 'queuectl pause "$1"; queuectl resume "$1"'),
  flip: bash("<notes.txt>", 'tac "$1"'),
  "flip-copy": bash("<notes.txt>", '# Turns a file over.\ntac "$1"'),
  broken: python("<name>", "import absentpackage"),
};
const VERDICTS = ["TWIN flip flip-copy", "DRIFT fresh stale"];

test("cold, cached and with any number of jobs, a sweep gives the same bytes", async () => {
  const [cwd, cacheDir] = [catalogOf(SKILLS), layOut()];
  const cold = await sweep({ cwd, cacheDir, jobs: 4 });
  const cached = await sweep({ cwd, cacheDir });
  const serial = await sweep({ cwd, cacheDir: layOut(), jobs: 1, paths: Object.keys(SKILLS).reverse() });
  expect(verdictsOf(cold)).toEqual(VERDICTS);
  expect([cold.stats.runs > 0, cached.stats.runs]).toEqual([true, 0]);
  expect(withoutStats(cached)).toBe(withoutStats(cold));
  expect(serial.findings).toEqual(cold.findings);
});

test("a change to any file runs that skill again, and no other", async () => {
  const [cwd, cacheDir] = [catalogOf(SKILLS), layOut()];
  await sweep({ cwd, cacheDir });
  fs.writeFileSync(path.join(cwd, "flip/data.bin"), "new");
  const alone = await sweep({ cwd, cacheDir: layOut(), paths: ["flip", "flip-copy"] });
  const { stats } = await sweep({ cwd, cacheDir });
  expect(stats.runs).toBeGreaterThan(0);
  expect(stats.runs).toBeLessThan(alone.stats.runs);
});

test("a corrupt store is observed again", async () => {
  const [cwd, cacheDir] = [catalogOf(SKILLS), layOut()];
  const cold = await sweep({ cwd, cacheDir });
  for (const entry of fs.readdirSync(cacheDir, { recursive: true, withFileTypes: true })) {
    if (entry.isFile()) fs.truncateSync(path.join(entry.parentPath, entry.name), 9);
  }
  expect(await sweep({ cwd, cacheDir })).toEqual(cold);
});

test("a time-out is no evidence, and is stored so that it is not waited for again", async () => {
  const waits = python("<name>", "import socket\nserver = socket.create_server(('127.0.0.1', 45871))\nserver.accept()");
  const [cwd, cacheDir] = [catalogOf({ a: waits }), layOut()];
  const [first, second] = [await sweep({ cwd, cacheDir }), await sweep({ cwd, cacheDir })];
  expect(first.skills[0].behavior).toMatchObject({ status: "unobserved", cause: "limit" });
  expect(second).toEqual({ ...first, stats: { runs: 0 } });
});

test("shards in separate processes, merged, give the bytes of one machine", async () => {
  const [cwd, merged, stores] = [catalogOf(SKILLS), layOut(), [layOut(), layOut()]];
  const shards = await Promise.all(
    stores.map((store, n) =>
      skilltwin(cwd, "sweep", "--shard", `${n + 1}/2`, "--cache-dir", store, "--format", "json"),
    ),
  );
  expect(shards.map(({ exitCode, stdout }) => [exitCode, JSON.parse(stdout).skills])).toEqual([
    [0, 3],
    [0, 2],
  ]);
  for (const store of stores) fs.cpSync(store, merged, { recursive: true });
  const [whole, single] = await Promise.all(
    [merged, layOut()].map(async (store) =>
      JSON.parse((await skilltwin(cwd, "sweep", "--cache-dir", store, "--format", "json")).stdout),
    ),
  );
  expect(withoutStats(whole)).toBe(withoutStats(single));
  expect(whole.stats.runs).toBeLessThan(single.stats.runs);
});

test("a second round of shards shares out the pairs, and leaves the last sweep nothing to run", async () => {
  const [cwd, merged] = [catalogOf(SKILLS), layOut()];
  const round = async () => {
    const stores = [layOut(), layOut()];
    const results = [];
    for (const [n, cacheDir] of stores.entries()) {
      fs.cpSync(merged, cacheDir, { recursive: true });
      results.push(await observeShard({ index: n + 1, count: 2 }, { cwd, cacheDir }));
    }
    for (const store of stores) fs.cpSync(store, merged, { recursive: true });
    return results;
  };
  expect((await round()).map(({ awaited }) => awaited)).toEqual([2, 3]);
  const second = await round();
  expect(second.map(({ awaited }) => awaited)).toEqual([0, 0]);
  expect(second.some(({ stats }) => stats.runs > 0)).toBe(true);
  const last = await sweep({ cwd, cacheDir: merged });
  expect(last.stats.runs).toBe(0);
  expect(verdictsOf(last)).toContain("DRIFT fresh stale");
});

test("compare gives the verdict of a sweep, in either order", async () => {
  const options = { cwd: catalogOf(SKILLS), cacheDir: layOut() };
  expect(verdictsOf(await compare("stale", "fresh", options))).toEqual(["DRIFT fresh stale"]);
  expect(verdictsOf(await compare("fresh", "stale", options))).toEqual(["DRIFT fresh stale"]);
  expect((await compare("fresh", "flip", options)).comparison).toMatchObject({ behavior: 0 });
  expect((await compare("fresh", "broken", options)).incomplete).toEqual([expect.stringContaining("absentpackage")]);
});

test("a witness can be pasted into a shell, and repeats the difference", async () => {
  const cwd = catalogOf({
    a: python("<notes.txt>", "print(len(open(sys.argv[1]).readlines()))"),
    b: bash("< notes.txt", "grep -c ."),
  });
  const { findings } = await sweep({ cwd, cacheDir: layOut() });
  const { skills, evidence } = findings.find(({ rule }) => rule === "BEHAVIOR_DRIFT");
  for (const [side, { replay, did }] of evidence.witness.sides.entries()) {
    const { stdout } = await execa(
      "bash",
      ["-c", `"$0" "$1" run ${skills[side]} --format json ${replay}`, process.execPath, CLI],
      { cwd },
    );
    expect([`prints: ${JSON.parse(stdout).stdout.trim()}`]).toEqual(did);
  }
});

test("a secret that a skill ships reaches neither the report nor the store", async () => {
  const secret = "w8Kq2LmZ7xPv4RtY9bNc";
  const [cwd, cacheDir] = [
    catalogOf(
      { a: bash("<queue>", '. /skill/.env; echo "$QUEUE_PASSWORD"; queuectl pause "$1" "$QUEUE_PASSWORD"') },
      { "a/.env": `QUEUE_PASSWORD=${secret}\n` },
    ),
    layOut(),
  ];
  const report = await sweep({ cwd, cacheDir });
  const stored = fs.readdirSync(cacheDir, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  expect(report.skills[0].behavior.status).toBe("observed");
  expect(
    JSON.stringify(report) + stored.map((entry) => fs.readFileSync(path.join(entry.parentPath, entry.name))).join(),
  ).not.toContain(secret);
});

test("a sweep that could not look does not pass", async () => {
  const cwd = catalogOf(SKILLS);
  const statusOf = async (...args: string[]) =>
    (await skilltwin(cwd, "sweep", "--cache-dir", layOut(), ...args)).exitCode;
  expect(await statusOf("flip")).toBe(0);
  expect(await statusOf("flip", "flip-copy")).toBe(1);
  expect(await statusOf("broken")).toBe(2);
  expect(await statusOf("flip", "broken", "--min-observed", "0.6")).toBe(2);
  expect((await sweepOf({ prose: [""] })).incomplete).toBeUndefined();
});

test("the example catalog shows each kind of finding", async () => {
  const report = await sweep({ cwd: path.join(import.meta.dirname, "../../examples/catalog"), cacheDir: layOut() });
  expect(report.findings.map(({ rule }) => rule)).toEqual([
    "BEHAVIOR_TWIN",
    "BEHAVIOR_DRIFT",
    "BEHAVIOR_SUPERSET",
    "MEDIUM_OVERLAP",
  ]);
  expect(report.findings[3].suggestion).toContain("reword");
});
