import { expect, test } from "vitest";
import { alternativeAnswers } from "../../../src/world/replies/alternatives.js";
import { createResponder } from "../../../src/world/replies/responder.js";
import { shapeOf } from "../../../src/world/replies/shape.js";
import type { ReplyVariation } from "../../../src/world/replies/variation.js";
import { openSkill } from "../../sandbox/harness.js";

const LAUNCHERS = {
  python: ["python3", "-c"],
  javascript: ["node", "--input-type=module", "-e"],
  shell: ["bash", "-ec"],
};
type Language = keyof typeof LAUNCHERS;

const ROOT = "https://api.example.com/v1";
const PYTHON = `import json, subprocess
from urllib.parse import urlencode
from urllib.request import Request, urlopen
url = "${ROOT}/crates"
def get(url, **query):
    return json.load(urlopen(url + ("?" + urlencode(query) if query else "")))
`;
const PRELUDES = { python: PYTHON, javascript: `let url = "${ROOT}/crates";\n`, shell: `url=${ROOT}/crates\n` };

const shapeFor = (language: Language, code: string) => shapeOf([{ language, text: PRELUDES[language] + code }]);

/** Runs code in the sandbox, in the world that was inferred from it, and gives the lines that it prints. */
async function openWorld(variation: ReplyVariation) {
  const { run } = await openSkill({}, { commands: ["fleet", "aws", "gh"] });
  return async (language: Language, code: string) => {
    const responder = createResponder(shapeFor(language, code), [], variation);
    const result = await run({ argv: [...LAUNCHERS[language], PRELUDES[language] + code] }, { responder });
    expect(result.ending, result.stderr).toEqual({ type: "exit", status: 0 });
    return result.stdout.trim().split("\n");
  };
}

const PAGERS: Record<string, [Language, string][]> = {
  "the Link header": [
    [
      "python",
      `import re
while url:
    reply = urlopen(url)
    for crate in json.load(reply): print(crate["id"])
    link = re.search(r'<([^>]+)>; rel="next"', reply.headers.get("Link", ""))
    url = link and link.group(1)`,
    ],
    [
      "shell",
      `while [ -n "$url" ]; do
  curl -sS -D head.txt "$url" | jq -r '.[].id'
  url=$(sed -n 's/^link: <\\(.*\\)>; rel="next".*/\\1/Ip' head.txt)
done`,
    ],
    [
      "javascript",
      `while (url) {
  const reply = await fetch(url);
  for (const crate of await reply.json()) console.log(crate.id);
  url = /<([^>]+)>; rel="next"/.exec(reply.headers.get("link"))?.[1];
}`,
    ],
  ],
  "a cursor": [
    [
      "python",
      `query = {}
while True:
    page = get(url, **query)
    for crate in page["crates"]: print(crate["id"])
    if "next_page_token" not in page: break
    query = {"page_token": page["next_page_token"]}`,
    ],
    [
      "shell",
      `while :; do
  page=$(curl -sS "$url?cursor=$cursor")
  jq -r '.crates[].id' <<< "$page"
  cursor=$(jq -r '.meta.next_cursor // empty' <<< "$page")
  [ -n "$cursor" ] || break
done`,
    ],
    [
      "javascript",
      `for (let after, more = true; more; ) {
  const { data } = await (await fetch(url, { method: "POST", body: JSON.stringify({ variables: { after } }) })).json();
  for (const crate of data.crates) console.log(crate.id);
  [after, more] = [data.pageInfo.endCursor, data.pageInfo.hasNextPage];
}`,
    ],
    [
      "python",
      `page = get(url)
while page["data"]:
    for crate in page["data"]: print(crate["id"])
    page = get(url, starting_after=page["data"][-1]["id"])`,
    ],
  ],
  "an address in the reply": [
    [
      "python",
      `while url:
    page = get(url)
    for crate in page["results"]: print(crate["id"])
    url = page["next"]`,
    ],
    [
      "javascript",
      `while (url) {
  const page = await (await fetch(url)).json();
  for (const crate of page.items) console.log(crate.id);
  url = page.links.next?.href;
}`,
    ],
  ],
  "a page number or an offset": [
    [
      "python",
      `number = 1
while crates := get(url, page=number, per_page=50):
    for crate in crates: print(crate["id"])
    number += 1`,
    ],
    [
      "shell",
      `for ((number = 1, last = 1; number <= last; number++)); do
  page=$(curl -sS "$url?page=$number")
  jq -r '.crates[].id' <<< "$page"
  last=$(jq .total_pages <<< "$page")
done`,
    ],
    [
      "javascript",
      `for (let number = 1, more = true; more; number++) {
  const page = await (await fetch(\`\${url}?page=\${number}\`)).json();
  for (const crate of page.crates) console.log(crate.id);
  more = page.has_more;
}`,
    ],
    [
      "python",
      `seen = 0
while seen < (page := get(url, offset=seen, limit=50))["total"]:
    for crate in page["crates"]: print(crate["id"])
    seen += len(page["crates"])`,
    ],
    [
      "python",
      `offset = 0
while crates := get(url, offset=offset, limit=50):
    for crate in crates: print(crate["id"])
    offset += 50`,
    ],
  ],
  "a command": [
    [
      "shell",
      `while :; do
  page=$(aws depot list-crates --max-items 50 \${token:+--starting-token "$token"})
  jq -r '.Crates[].id' <<< "$page"
  token=$(jq -r '.NextToken // empty' <<< "$page")
  [ -n "$token" ] || break
done`,
    ],
    ["shell", "gh api --paginate orgs/harbor/crates | jq -r '.[].id'"],
  ],
};

test.each(Object.entries(PAGERS))("a pager by %s gets the same two pages, and ends", async (_, pagers) => {
  const run = await openWorld({ secondPage: true });
  const firstPage = await run("shell", "curl -sS $url | jq -r '.[].id'");
  const lists = [];
  for (const pager of pagers) lists.push(await run(...pager));
  expect(new Set(lists[0]).size).toBe(4);
  expect(lists[0]?.slice(0, 2)).toEqual(firstPage);
  expect(lists).toEqual(pagers.map(() => lists[0]));
});

test("a request gets its own id, by whichever client and in whichever order it is made", async () => {
  const run = await openWorld({ distinctIds: true });
  const [ids, others] = [
    [
      await run("shell", `curl -sS "$url?b=2&a=1" -d 'owner=Ada+L&fragile=true' | jq -r .id`),
      await run("shell", `curl -sS "$url?a=1&b=2" -F fragile=true -F 'owner=Ada L' | jq -r .id`),
      await run(
        "python",
        `print(json.load(urlopen(url + "?a=1&b=2", json.dumps({"fragile": True, "owner": "Ada L"}).encode()))["id"])`,
      ),
    ].flat(),
    await run("shell", `curl -sS "$url?a=1&b=2" -d 'owner=Bob&fragile=true' | jq -r .id`),
  ];
  expect(ids).toEqual(Array(3).fill(expect.stringMatching(/^\d+$/)));
  expect([new Set(ids).size, new Set([...ids, ...others]).size]).toEqual([1, 2]);
});

test("captured output is an id, and output that is shown or compared stays as it was", async () => {
  const run = await openWorld({ distinctIds: true });
  const [ada, bob, ...rest] = await run(
    "shell",
    `a=$(fleet find "$1 ada"); b=$(fleet find "$1 bob"); echo $a; echo $b; fleet tidy; [ "$(fleet state)" = Ready ] && echo yes`,
  );
  expect(ada).not.toBe(bob);
  expect(rest).toEqual(["ok", "yes"]);
  expect(await run("python", 'print(subprocess.check_output(["fleet", "find", "ada"], text=True))')).toEqual([ada]);
});

function askWith(variation: ReplyVariation, script: string) {
  const responder = createResponder(shapeFor("shell", script), [], variation);
  return {
    run: (line: string) => responder.command({ type: "command", argv: line.split(" "), stdin: "" }).stdout.trim(),
    get: () => responder.request({ type: "request", method: "GET", url: `${ROOT}/crates`, headers: {}, body: "" }),
  };
}

test("a command gets the same id however it is spelt", () => {
  const { run } = askWith({ distinctIds: true }, "kubectl get x -o json | jq .metadata.uid");
  const uid = (line: string) => JSON.parse(run(line)).metadata.uid;
  const usual = uid("kubectl get deployment web -n shop -o json");
  expect(uid("kubectl --namespace=shop get deploy/web --output=json")).toBe(usual);
  expect(run("kubectl get deployment/web -o jsonpath={.metadata.uid} -n shop")).toBe(usual);
  expect(uid("kubectl get deployment api -n shop -o json")).not.toBe(usual);
});

test("an answer is in every place that has its field", () => {
  const script = "curl $url | jq '.status, .crates[].status, .error'; [ $(fleet state) = up ]";
  const answering = (field: string, value: string | number) => askWith({ answer: { field, value } }, script);
  const body = ({ body }: { body: Uint8Array }) => JSON.parse(Buffer.from(body).toString());
  const held = answering("status", "held");
  expect(body(held.get())).toMatchObject({ status: "held", crates: [{ status: "held" }, { status: "held" }] });
  expect([held.get().status, held.run("fleet show --jq .status"), held.run("fleet state")]).toEqual([
    200,
    "held",
    "up",
  ]);
  expect(answering("status", 404).get().status).toBe(404);
  expect(answering("output", "down").run("fleet state")).toBe("down");
  expect(body(answering("error", "broken").get()).error).toBe("broken");
});

test.each<[Language, string, string[]]>([
  ["python", 'if get(url)["state"] in ("active", "held"): pass', ['state "held"', 'state "unrelated"']],
  ["python", 'print([c for c in get(url)["crates"] if c["kg"] > 500])', ["kg 500", "kg 501", "kg 499"]],
  [
    "python",
    'd = get(url)\nif d["sealed"] and not d["is_wet"] and d["has_more"]: pass',
    ["is_wet true", "sealed false"],
  ],
  [
    "python",
    'd = get(url)\nif "error" in d or "urgent" in d["note"]: pass',
    ['error "unrelated"', 'note "urgent"', 'note "unrelated"'],
  ],
  ["javascript", "const d = await (await fetch(url)).json();\nif (!d.paid) console.log(d.title);", ["paid false"]],
  ["shell", "fleet check | grep -qE 'FAILED|denied'", ['output "FAILED"', 'output "denied"', 'output "unrelated"']],
  ["shell", "[ $(fleet sessions) -eq 0 ]", ["output 1"]],
  ["shell", `[ "$(kubectl get pod a -o jsonpath='{.status.phase}')" = Running ]`, ['phase "unrelated"']],
  ["shell", "curl $url | jq '.crates[].id'", []],
])("the other answers to %s: %s", (language, code, wanted) => {
  const answers = alternativeAnswers(shapeFor(language, code));
  expect(answers.map(({ field, value }) => `${field} ${JSON.stringify(value)}`)).toEqual(wanted);
});

test("the usual reply and the other answers take every branch between them", async () => {
  const code = `crate = get(url)
if crate["state"] == "cancelled": print("cancelled")
elif crate["kg"] >= 500: print("heavy")
elif not crate["sealed"]: print("open")
elif "FAILED" in subprocess.check_output(["fleet", "check"], text=True): print("failed")
else: print("fine")`;
  const { run } = await openSkill({}, { commands: ["fleet"] });
  const shape = shapeFor("python", code);
  const printed = new Set<string>();
  for (const answer of [undefined, ...alternativeAnswers(shape)]) {
    const responder = createResponder(shape, [], { answer });
    printed.add((await run({ argv: ["python3", "-c", PYTHON + code] }, { responder })).stdout.trim());
  }
  expect([...printed].sort()).toEqual(["cancelled", "failed", "fine", "heavy", "open"]);
});
