import { expect, test } from "vitest";
import { stepsOf } from "../../src/trace/steps.js";
import { observationOf, steps, work } from "../support/steps.js";

test.each([
  ["gh auth status", "login"],
  ["vault login tracer", "login"],
  ["terraform --version", "setup"],
  ["npm install", "setup"],
  ["POST https://api.example.com/oauth/token", "login"],
  ['POST https://api.example.com/rpc {"jsonrpc":"2.0","method":"initialize"}', "login"],
  ["apt-get install tracer", "write"],
  ["apt-get install proxy=2.1", "write"],
  ["vault auth disable tracer", "write"],
  ["DELETE https://api.example.com/oauth/token", "write"],
  ["helm status tracer", "read"],
  ["helm uninstall tracer", "write"],
  ["GET https://api.example.com/users/tracer", "read"],
  ["DELETE https://api.example.com/users/tracer", "write"],
])("%s is %s", (line, kind) => {
  expect(steps(line)[0]?.kind).toBe(kind);
});

test("a repeated step stays in the trace, and is one piece of work", () => {
  const lines = ["svc reload", "svc enable tracer", "svc reload"];
  expect([steps(...lines).length, work(...lines).length]).toEqual([3, 2]);
});

test("a quoted remote command line is a step for each command", () => {
  const shown = steps(["ssh", "web1", "svc stop app && svc start app"]).map((step) => step.shown);
  expect(shown).toEqual(["ssh web1 svc stop app", "ssh web1 svc start app"]);
});

test.each([
  [`rm "a b" 'c'd e\\ f`, ['rm "a b" cd "e f"']],
  [`say "it's"`, [`say "it's"`]],
  ["MODE='x' svc  up \\\n now 2>&1|tee log", ["MODE=x svc up now 2>&1 | tee log"]],
  ["if svc up; then # why\n svc 'a b'; fi", ['if svc up ; then svc "a b" ; fi']],
  ["cat >conf <<END\nport=1\nEND", ["cat > conf <<port=1"]],
  ["svc stop; svc start", ["svc stop", "svc start --even-after-a-failure"]],
  ["set -o errexit; svc stop; svc start", ["svc stop", "svc start"]],
])("a remote line has the words that its shell would see: %s", (line, commands) => {
  expect(steps(["ssh", "web1", line]).map((step) => step.shown)).toEqual(commands.map((text) => `ssh web1 ${text}`));
});

test.each([
  ["a retried look-up", ["helm status tracer", "helm status tracer"], 1],
  ["a loop that waits", Array(9).fill(["svc status tracer", "svc logs tracer"]).flat(), 2],
  ["a ping before a change", ["GET https://a.example.com/health", "svc restart tracer"], 1],
  ["a ping after a change", ["svc restart tracer", "GET https://a.example.com/health"], 2],
  ["tests before a release", ["npm test", "shipctl release tracer"], 2],
  ["tests alone", ["npm test"], 0],
  ["a commit alone", ["git commit -m tracer"], 0],
  ["a search of a server alone", ["find /srv/tracer -name a"], 0],
  ["a removal on a server alone", ["rm -r /srv/tracer"], 1],
  ["a file tidied away", ["svc dump tracer -o out.bin", "rm -rf out.bin"], 1],
  ["a log that is kept", ["svc restart tracer", "tee -a /var/log/svc/run.log"], 1],
])("the work in %s", (_, lines, count) => {
  expect(work(...lines)).toHaveLength(count);
});

test.each([
  ["2031-02-09", ["-30d"]],
  ["2031-03-11T11:26:17Z", ["+120m"]],
  [String(Date.parse("2031-03-18T09:26:17Z")), ["+7d"]],
  ["2031-03-11T09:26:19Z", []],
])("%s, though masked, keeps its distance from the clock", (time, offsets) => {
  const call = (until: string) => observationOf({ effects: [{ type: "command", argv: ["mute", until], stdin: "" }] });
  const [{ words }] = stepsOf({ ...call("◌"), unmasked: call(time).effects }, []);
  expect(words.filter(({ flag }) => flag === "time offset").map(({ text }) => text)).toEqual(offsets);
});
