import { expect, test } from "vitest";
import { fence, planOf, usageOf } from "../support/plans.js";

const runbooksOf = (body: string) => planOf(body).entries.map((entry) => entry.runbook);
const [PAUSE, FLUSH] = ["brokerctl pause {{queue}}", "brokerctl flush {{queue}} --all"];
const indented = (code: string) => fence(code).replace(/^/gm, "   ");

test.each([
  ["a numbered list", `1. Pause.\n${indented(PAUSE)}\n2. Flush.\n${indented(FLUSH)}`],
  ["step headings", `## Step 1: Pause${fence(PAUSE)}## Step 2: Flush${fence(FLUSH)}`],
  ["consecutive fences", `Pause it:${fence(PAUSE)}Flush it:${fence(FLUSH)}`],
  ["comments in one fence", fence(`# pause\n${PAUSE}\n\n# flush\n${FLUSH}`)],
  [
    "a prerequisite on the target",
    `# Flush\n## Prerequisites${fence(`brokerctl init\n${PAUSE}`)}## Do it${fence(FLUSH)}`,
  ],
  ["a closing section", `## Pause${fence(PAUSE)}## Clean up${fence(FLUSH)}`],
  ["prompts with sample output", fence(`$ ${PAUSE}\npaused\n$ ${FLUSH}\n3 dropped`, "console")],
  [
    "steps after set-up",
    `# Flush\n## Installation${fence("brokerctl init")}## Use${fence(`brew install broker\nbrokerctl login\n${PAUSE}\n${FLUSH}`)}`,
  ],
])("%s is one procedure", (_, body) => {
  expect(runbooksOf(body)).toEqual([`${PAUSE}\n${FLUSH}`]);
});

test.each([
  ["an alternative", `${fence(PAUSE)}Or, instead:${fence(FLUSH)}`],
  ["a list of commands", `# Broker\n## Commands${fence(`# pause\n${PAUSE}\n\n# flush\n${FLUSH}`)}`],
  ["a way back", `## Pause${fence(PAUSE)}## If it goes wrong${fence(FLUSH)}`],
])("%s is an entry of its own", (_, body) => {
  expect(runbooksOf(body)).toEqual([PAUSE, FLUSH]);
});

test.each(["<queue-name>", "{{ queue_name }}", "{queueName}", "QUEUE_NAME", "YOUR_QUEUE_NAME"])(
  "%s is a placeholder",
  (placeholder) => {
    const { entries } = planOf(fence(`brokerctl pause ${placeholder}`));
    expect(entries.map((entry) => entry.runbook)).toEqual(["brokerctl pause {{queue-name}}"]);
    expect(entries[0]?.codeHash).toBe(planOf(fence("# stop\nbrokerctl  pause <q>")).entries[0]?.codeHash);
  },
);

test.each([
  ['brokerctl pause "$QUEUE" --token "$BROKER_TOKEN"', "<$QUEUE:value/identifier>"],
  ['QUEUE=mail\nWAIT=30\nbrokerctl pause "$QUEUE" --wait "$WAIT"', "<queue:value/identifier> [wait:value/count]"],
  ["sort path/to/names.csv | uniq -c", "<names:path/csv>"],
  ["jq keys data.json", "<data:path/json>"],
  ["curl \"$ACME_URL/v1/items/<id>\" -H 'Authorization: Bearer YOUR_API_KEY'", "<id:value/identifier>"],
])("finds the inputs of %j", (code, slots) => {
  expect(planOf(fence(code)).entries.map(usageOf)).toEqual([`runbook 1 ${slots}`]);
});

test.each([
  "docker inspect -f '{{.State.Status}}' web",
  "curl -w '%{http_code}' -X POST https://a.test/ping",
  "psql -c 'SELECT NAME FROM T'",
  "mailctl send --html '<b>hi</b>'",
  "brokerctl list | awk '{print}'",
])("%s has no placeholder", (code) => {
  expect(runbooksOf(fence(code))).toEqual([code]);
});

test("plain headings over one target are one procedure, and those of an API's operations are not", () => {
  const [stop, wipe] = ["docker stop {{box}}", "docker rm {{box}}"];
  expect(runbooksOf(`## Halt${fence(stop)}## Discard${fence(wipe)}`)).toEqual([`${stop}\n${wipe}`]);
  expect(runbooksOf(`## Halt${fence(stop)}## Delete${fence(wipe)}`)).toEqual([stop, wipe]);
});

test("steps in inline code are a runbook when they have a placeholder", () => {
  expect(runbooksOf("1. `docker stop <box>`\n2. Then `docker system prune -f`.")).toEqual([
    "docker stop {{box}}\ndocker system prune -f",
  ]);
  expect(runbooksOf("1. Look at `git log --oneline` and think.")).toEqual([]);
});

test("an example of a template is kept as its example", () => {
  const { entries } = planOf(`${fence("brokerctl pause <queue>")}For example:${fence("brokerctl pause mail")}`);
  expect(entries).toMatchObject([{ examples: [{ queue: "mail" }] }]);
});

test("a procedure that mixes a script with other commands is an entry beside the script", () => {
  const body = `1. Save.\n${indented("bash scripts/save.sh <queue>")}\n2. Flush.\n${indented(FLUSH)}`;
  const { entries } = planOf(body, { "scripts/save.sh": 'brokerctl dump "$1"' });
  expect(entries.map((entry) => entry.runbook ?? entry.id)).toEqual([
    "scripts/save.sh",
    `bash /skill/scripts/save.sh {{queue}}\n${FLUSH}`,
  ]);
});

test.each([
  [`Write well.${fence("Fix the login page", "text")}${fence('{"a": 1}', "json")}`, "no shell commands"],
  [fence("mkdir -p notes\nnpm test"), "only set up"],
  [fence("python3 scripts/gone.py <file>"), "does not ship"],
])("%j has no entry", (body, reason) => {
  expect(planOf(body)).toMatchObject({ entries: [], reason: expect.stringContaining(reason) });
});

test.each([
  ["work on a server's files", fence("rm -r /srv/broker/{{queue}}"), "rm -r /srv/broker/{{queue}}"],
  [
    "statements for a client that is open",
    `Connect:${fence("mysql {{database}}")}Run:${fence("DELETE FROM carts;", "sql")}`,
    "mysql {{database}} <<'PASTED'\nDELETE FROM carts;\nPASTED",
  ],
  [
    "settings to put in a file",
    `Put this in \`/etc/broker.yml\`:${fence("depth: 9", "yaml")}Then:${fence(PAUSE)}`,
    `tee /etc/broker.yml >/dev/null <<'PASTED'\ndepth: 9\nPASTED\n${PAUSE}`,
  ],
  [
    "a bracketed name in a URL",
    fence("curl https://broker.example.com/queues/[queue name]"),
    "curl https://broker.example.com/queues/{{queue-name}}",
  ],
])("a runbook has %s", (_, body, runbook) => {
  expect(runbooksOf(body)).toEqual([runbook]);
});
