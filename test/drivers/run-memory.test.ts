import { expect, test } from "vitest";
import { RunMemory } from "../../src/drivers/script/run-memory.js";
import { openSkill, shell, text } from "../sandbox/harness.js";

test("a run is recalled only where the outside world would answer alike, and its lines are at hand", async () => {
  const sandbox = await openSkill();
  const memory = new RunMemory();
  let runs = 0;
  const ask = async (answer: string, tracesLines = false) => {
    const responder = { command: () => ({ status: 0, stdout: answer }) };
    const job = { calls: [shell("dbctl status")], world: 0, files: {}, responder, tracesLines };
    const { calls } = await memory.recallOrRun(sandbox.folder, job, (fresh) => {
      runs++;
      return sandbox.job(fresh.calls, fresh);
    });
    return text(calls[0].stdout);
  };
  expect([await Promise.all([ask("up"), ask("up")]), runs]).toEqual([["up", "up"], 1]);
  expect([await ask("down"), runs]).toEqual(["down", 2]);
  expect([await ask("down", true), runs]).toEqual(["down", 3]);
  expect([await ask("down"), runs]).toEqual(["down", 3]);
});
