import fc from "fast-check";
import { expect, test } from "vitest";
import { alignSteps } from "../../src/fingerprint/align.js";
import { matchSteps } from "../../src/fingerprint/step-match.js";
import { steps } from "../support/steps.js";

const match = (a: string, b: string) => matchSteps(steps(a)[0], steps(b)[0]);

test.each([
  ["helm rollback tracer -n web --wait", "helm rollback --wait tracer --namespace=web", "same"],
  ["oc delete pod/tracer", "oc delete pod tracer", "same"],
  ["oc get pod tracer -o json", "oc get pod tracer", "same"],
  ['POST https://a.example.com/x {"a":1,"b":"tracer"}', "POST https://a.example.com/x b=tracer&a=1", "same"],
  ["helm rollback tracer --wait", "helm rollback tracer", "near"],
  ["helm rollback tracer --timeout 5m", "helm rollback tracer --timeout 9m", "near"],
  ["POST https://a.example.com/v1/x/tracer", "POST https://a.example.com/v2/x/tracer", "near"],
  ["copy --from tracer --to 7", "copy --from 7 --to tracer", "retargeted"],
  ["mysql -h one -e tracer", "mysql -h two -e tracer", "retargeted"],
  ["redis-cli -p 6379 del tracer", "redis-cli -p 6380 del tracer", "retargeted"],
  ["svc restart web", "svc restart cache", "retargeted"],
  ["ipset -A tracer", "ipset -D tracer", "retargeted"],
  ["GET https://a.example.com/x/tracer", "GET https://a.example.com/x/tracer/logs", "other"],
  ["GET https://a.example.com/x/tracer", "GET https://b.example.com/x/tracer", "other"],
])("%s and %s: %s", (a, b, expected) => {
  expect([match(a, b), match(b, a)]).toEqual([expected, expected]);
});

test("the order of flags changes nothing", () => {
  const flags = ["--force", "--zone=north", "--keep 3", "--label team", "-w"];
  fc.assert(
    fc.property(fc.shuffledSubarray(flags, { minLength: flags.length }), (order) => {
      expect(match(`vm move tracer ${order.join(" ")}`, `vm move tracer ${flags.join(" ")}`)).toBe("same");
    }),
    { seed: 1 },
  );
});

test.each([
  [
    "a missing step",
    ["q pause tracer", "q flush tracer", "q resume tracer"],
    ["q pause tracer", "q resume tracer"],
    true,
  ],
  ["a shared status check", ["q flush tracer", "q status tracer"], ["q grow tracer", "q status tracer"], false],
  ["a shared login", ["q login", "q flush tracer"], ["q login", "q grow tracer"], false],
  ["a shared reload", ["svc reload", "svc enable tracer"], ["svc reload", "svc mask tracer"], false],
  ["one step of a long job", ["q pause tracer"], ["q pause tracer", "a go", "b go", "c go"], false],
])("%s", (_, first, second, related) => {
  expect(alignSteps(steps(...first), steps(...second)).related).toBe(related);
});
