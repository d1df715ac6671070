import { expect, test } from "vitest";
import { steps } from "../support/steps.js";

test.each([
  ["gh auth status", undefined],
  ["vault login tracer", undefined],
  ["terraform --version", undefined],
  ["npm install", undefined],
  ["POST https://api.example.com/oauth/token", undefined],
  ['POST https://api.example.com/rpc {"jsonrpc":"2.0","method":"initialize"}', undefined],
  ["apt-get install tracer", "write"],
  ["helm status tracer", "read"],
  ["helm uninstall tracer", "write"],
  ["GET https://api.example.com/users/tracer", "read"],
  ["DELETE https://api.example.com/users/tracer", "write"],
])("%s is %s", (line, kind) => {
  expect(steps(line)[0]?.kind).toBe(kind);
});

test("a retried step counts once", () => {
  expect(steps("helm status tracer", "helm status tracer")).toHaveLength(1);
});

test("a quoted remote command line is a step for each command", () => {
  const shown = steps(["ssh", "web1", "svc stop app && svc start app"]).map((step) => step.shown);
  expect(shown).toEqual(["ssh web1 svc stop app", "ssh web1 svc start app"]);
});
