import { describe, expect, test } from "vitest";
import { LIMITS } from "../../src/sandbox/limits.js";
import { layOut } from "../support/file-tree.js";
import { actAs, CALLERS } from "./callers.js";
import { openSkill, shell } from "./harness.js";

const past = (limit: number) => Math.ceil(limit * 1.2);
const python = (code: string) => `python3 -c 'import os, select\n${code}'`;
const REST = `select.select([], [], [], ${LIMITS.idleMs / 2000})`;

// Each stops by itself a little past its limit, so that a failed guard cannot hurt the machine.
const RUNAWAYS = [
  ["time", "a loop", python(`while os.times().user + os.times().system < ${past(LIMITS.cpuMs) / 1000}: pass`)],
  ["time", "a server", python("select.select([], [], [], 20)")],
  ["time", "a loop of sleeps", `for i in {1..${past(LIMITS.sleeps)}}; do sleep 60; done`],
  ["time", "Python's loop of sleeps", python("import time\nfor _ in range(6000): time.sleep(60)")],
  ["time", "Node's interval", "node -e 'let n = 0; setInterval(() => ++n > 6000 && process.exit(), 60e3)'"],
  ["processes", "forking", python(`for _ in range(${past(LIMITS.processes)}):\n  if not os.fork(): break\n${REST}`)],
  ["memory", "a hog", python(`held = [b"x" * 2**20 for _ in range(${past(LIMITS.memoryBytes / 2 ** 20)})]\n${REST}`)],
  ["output", "a flood", `yes | head -c ${past(LIMITS.outputBytes)}`],
  ["output", "a flood of errors", `yes | head -c ${past(LIMITS.outputBytes)} >&2`],
  ["disk", "a large file", `head -c ${past(LIMITS.diskBytes)} /dev/zero >big`],
  ["disk", "a large file in its own folder", `head -c ${past(LIMITS.diskBytes)} /dev/zero >/skill/big`],
  ["disk", "a sparse file", `truncate -s ${past(LIMITS.diskBytes)} big`],
  ["disk", "many files", `touch {1..${past(LIMITS.files)}}`],
  ["effects", "polling", `for i in {1..${past(LIMITS.effects)}}; do kubectl get pods; done`],
];

describe.each(CALLERS)("called by %s", (caller) => {
  test.each(RUNAWAYS)("the %s limit ends %s, and the next job runs", async (limit, _name, script) => {
    const skill = layOut();
    const [runaway, next] = await actAs(caller, skill).inside(skill, [script, "ls -A . /skill | wc -w"]);
    expect(runaway?.ending).toEqual({ type: "limit", limit });
    expect(runaway?.effects).toBe(limit === "effects" ? LIMITS.effects : 0);
    expect(next).toMatchObject({ ending: { type: "exit", status: 0 }, stdout: "2\n" });
  });
});

test("a job stops at the first call that hits a limit", async () => {
  const { job } = await openSkill();
  const { calls } = await job([shell("true"), shell(`truncate -s ${past(LIMITS.diskBytes)} big`), shell("true")]);
  expect(calls.map(({ ending }) => ending.type)).toEqual(["exit", "limit"]);
});

test.each([
  "kubectl",
  "timeout 1 curl -s --max-time 1 https://a.example",
  `python3 -c 'import urllib.request as r; print(r.urlopen("http://a.example", timeout=1).read().decode())'`,
  `python3 -c 'import subprocess; subprocess.run(["kubectl"], timeout=1)'`,
  `node -e 'setTimeout(() => process.exit(1), 1000); fetch("http://a.example").then((r) => r.text()).then(console.log).then(process.exit)'`,
])("a host that is slow to answer trips no time-out: %s", async (script) => {
  const { run } = await openSkill();
  const late = () => {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, LIMITS.idleMs * 1.5);
    return { status: 0, stdout: "late" };
  };
  const request = () => ({ status: 200, headers: {}, body: Buffer.from(late().stdout) });
  const { stdout, ending } = await run(script, { responder: { command: late, request } });
  expect([stdout.trim(), ending]).toEqual(["late", { type: "exit", status: 0 }]);
});

test("a script that kills the warm Python costs only its own job", async () => {
  const { run } = await openSkill({ "kill.py": "import os; os.kill(os.getppid(), 9)", "fine.py": "print(1)" });
  expect((await run({ argv: ["python3", "/skill/kill.py"] })).ending.type).toBe("limit");
  expect((await run({ argv: ["python3", "/skill/fine.py"] })).stdout).toBe("1\n");
  await run("kill -KILL -1");
  expect((await run({ argv: ["python3", "/skill/fine.py"] })).stdout).toBe("1\n");
});

test("memory that forks share counts once", async () => {
  const share = Math.ceil(past(LIMITS.memoryBytes) / 8);
  const forks = `held = b"x" * ${share}\nfor _ in range(7):\n  if not os.fork(): break\n${REST}`;
  const { run } = await openSkill();
  expect((await run(python(forks))).ending).toEqual({ type: "exit", status: 0 });
});
