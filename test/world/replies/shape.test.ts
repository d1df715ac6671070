import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { expect, test } from "vitest";
import { createResponder } from "../../../src/world/replies/responder.js";
import { mergeShapes, type ReplyShape, shapeOf } from "../../../src/world/replies/shape.js";

const RUNNERS = { python: ["python3", "-c"], javascript: ["node", "-e"], shell: ["bash", "-ec"] } as const;
const PRELUDES = {
  python: "import json, sys, base64, datetime\ndef fetch(path=None):\n    return json.load(sys.stdin)\n",
  javascript: 'const body = require("fs").readFileSync(0, "utf8");\nconst get = async () => JSON.parse(body);\n',
  shell: "reply=$(cat)\n",
};
type Language = keyof typeof RUNNERS;

const shapeFor = (language: Language, code: string) => shapeOf([{ language, text: PRELUDES[language] + code }]);
const answer = (shape: ReplyShape, path = "/v1/thing") =>
  createResponder(shape).request({
    type: "request",
    method: "GET",
    url: `https://api.example.com${path}`,
    headers: {},
    body: "",
  }).body;

/** Runs the code for real on the reply that was inferred from it. */
function run(language: Language, code: string, path?: string): string {
  const [program, flag] = RUNNERS[language];
  const input = answer(shapeFor(language, code), path);
  return execFileSync(program, [flag, PRELUDES[language] + code], { input, encoding: "utf8", stdio: "pipe" }).trim();
}

test.each<[string, Language, string, RegExp]>([
  [
    "subscripts and .get chains",
    "python",
    'd = fetch()\nprint(d["a"].get("b", {})["c"][3]["title"].upper())',
    /^TITLE-\d+$/,
  ],
  [
    "loops and sums",
    "python",
    'print(sum(r["kg"] for r in fetch()["rows"]) > 0, [f"{x[\'v\']:.1f}" for x in []])',
    /^True/,
  ],
  [
    "a value passed to a function",
    "python",
    'def show(n, user):\n    print(n, user["age"] + 1)\nfor n, u in enumerate(fetch()["users"]):\n    show(n, user=u)',
    /^0 \d+\n1 \d+$/,
  ],
  [
    "a reply kept in an attribute and a wrapper",
    "python",
    'class C:\n    def load(self):\n        self.last = {"body": fetch()}\n        return self.last\nprint(C().load()["body"]["deep"]["size"] * 2)',
    /^\d+$/,
  ],
  [
    "success checks",
    "python",
    'd = fetch()\nassert "error" not in d and not d.get("errors") and d["code"] == "0" and d["errcode"] == 0\nprint(d["success"])',
    /^True$/,
  ],
  [
    "an end to polling",
    "python",
    's = fetch()["job"]["state"].lower()\nprint("wait" if s in ("queued", "running") else "bad" if s == "failed" else "go" if s == "finished" else "?")',
    /^go$/,
  ],
  [
    "an end to paging",
    "python",
    'd = fetch()\nprint(d["next_cursor"], d["has_more"], len(d["items"]) == d["total"])',
    /^None False True$/,
  ],
  [
    "dates and base64",
    "python",
    'd = fetch()\nprint(datetime.datetime.fromtimestamp(d["created"]).year, base64.b64decode(d["blob"])[1:4])',
    /^2031 b'PNG'$/,
  ],
  ["JSON inside a string", "python", 'print(json.loads(fetch()["text"])["verdict"]["score"] / 2)', /^[\d.]+$/],
  [
    "a tree",
    "python",
    'def walk(n):\n    return 1 + sum(walk(c) for c in n.get("children", []))\nprint(walk(fetch()))',
    /^\d+$/,
  ],
  ["a map", "python", 'for k, v in fetch()["rates"].items():\n    print(round(v["mid"]))', /^\d+$/],
  [
    "destructuring",
    "javascript",
    "get().then(({ data: { hits: [first, , third] } }) => console.log(first.score.toFixed(1), third.name.trim()))",
    /^[\d.]+ name-\d+$/,
  ],
  [
    "callbacks",
    "javascript",
    '(async () => { const r = await get(); console.log(r.list.filter((x) => x.kind === "book").map((x) => x.tags.join("+")).length) })()',
    /^2$/,
  ],
  [
    "a promise",
    "javascript",
    "const ask = () => new Promise((resolve) => resolve({ code: 1, json: JSON.parse(body) }));\nask().then((r) => { for (const x of r.json.rows) console.log(x.cell.width - 1) })",
    /^\d+\n\d+$/,
  ],
  [
    "jq paths and select",
    "shell",
    'echo "$reply" | jq -r \'.items[] | select(.type == "node") | "\\(.meta.name) \\(.cpu * 2)"\'',
    /^name-\d+ \d+\nname-\d+ \d+$/,
  ],
  [
    "jq feeding jq",
    "shell",
    'jq -c ".jobs[]" <<<"$reply" | while read -r job; do echo "$job" | jq -er .owner.email; done',
    /^\S+@example.com\n/,
  ],
  [
    "a jq result that is tested",
    "shell",
    'state=$(jq -r ".run.phase // empty" <<<"$reply")\ncase "$state" in Failed) exit 1;; Succeeded) echo go;; esac',
    /^go$/,
  ],
  [
    "Python inside shell",
    "shell",
    'echo "$reply" | python3 -c \'import json, sys; print(json.load(sys.stdin)["a"]["size"] + 1)\'',
    /^\d+$/,
  ],
  [
    "several replies at once",
    "javascript",
    "Promise.all([get(), 1]).then(([a, b]) => console.log(a.rates.gold * b))",
    /^\d+$/,
  ],
  [
    "a string that is cut up",
    "python",
    'hour, minute = map(int, fetch()["opens"].split(":"))\nprint(hour < 24)',
    /^True$/,
  ],
  [
    "a shell function that unwraps",
    "shell",
    'body() { jq .other <<<"$reply" >/dev/null; echo "$reply"; }\nout=$(body)\njq -er .upload.href <<<"$out"',
    /^https:/,
  ],
  [
    "a dictionary that is built from a list",
    "python",
    'print({r["sku"]: r["kg"] * 2 for r in fetch()["rows"]})',
    /: \d+/,
  ],
  [
    "a generator",
    "python",
    'def rows():\n    yield from fetch()["rows"]\nfor r in rows():\n    print(r["kg"] + 1)',
    /^\d+\n\d+$/,
  ],
  [
    "a private method",
    "javascript",
    "class C { #size(r) { return r.box.size * 2 } show(r) { console.log(this.#size(r)) } }\nget().then((r) => new C().show(r))",
    /^\d+$/,
  ],
  ["an index that the shell fills in", "shell", 'at=0\njq -er ".jobs[$at].owner.email" <<<"$reply"', /@example.com$/],
  ["a list of ids", "python", 'for story in fetch()[:1]:\n    print(f"/item/{story}.json")', /^\/item\/\d+\.json$/],
])("the code runs to its end: %s", (_, language, code, output) => {
  expect(run(language, code)).toMatch(output);
});

test("one helper may yield a list for one endpoint and an object for another", () => {
  const code =
    'def many():\n    print(len([x["size"] for x in fetch("/v1/stock")]))\ndef one():\n    print(fetch("/v1/details")["size"] + 0)\n';
  expect(run("python", `${code}many()`, "/v1/stock")).toBe("2");
  expect(run("python", `${code}one()`, "/v1/details")).toMatch(/^\d+$/);
});

test("a shell function's arguments are not the script's", () => {
  const code = 'show() { echo "$1"; }\n[ "$1" = --all ]\nshow "$(jq -r .title <<<"$reply")"';
  expect(shapeFor("shell", code).json?.steps?.[".title"]?.facts).toEqual(["captured"]);
});

test("forms that are lowered to several uses of one part do not multiply the work", () => {
  const nested = (wrap: (inner: string) => string) => Array.from({ length: 60 }).reduce<string>(wrap, "a");
  const cases = nested((inner) => `$(case ${inner} in a) ;; b) ;; esac)`);
  const shape = shapeOf([
    { language: "markdown", text: `~~~bash\necho ${cases}\n~~~\n~~~bash\ncurl x | jq .c\n~~~\n` },
    { language: "javascript", text: `function json(x = ${nested((inner) => `a[${inner}]++`)}) {}` },
  ]);
  expect(Object.keys(shape.json?.steps ?? {})).toEqual([".c"]);
});

test("comments and prose expect nothing", () => {
  const shape = (note: string) =>
    shapeOf([
      { language: "python", text: `# ${note}\nr.json()["a"]  # ${note}\n` },
      { language: "javascript", text: `/* ${note} */ JSON.parse(text).b` },
      {
        language: "markdown",
        text: `---\nname: ${note}\n---\n${note}\n\`\`\`bash\n# ${note}\ncurl x | jq .c\n\`\`\`\n`,
      },
    ]);
  expect(Object.keys(shape("").json?.steps ?? {})).toEqual([".a", ".b", ".c"]);
  expect(shape('r.json()["z"] | jq .z')).toEqual(shape(""));
});

test("merging is symmetric, changes nothing for equals, and satisfies both", () => {
  const [a, b] = [
    shapeFor("python", 'fetch()["user"]["age"] + 1'),
    shapeFor("shell", 'jq ".user.tags[0]" <<<"$reply"'),
  ];
  expect(JSON.stringify(mergeShapes(a, b))).toBe(JSON.stringify(mergeShapes(b, a)));
  expect(mergeShapes(a, a)).toEqual(a);
  const { user } = JSON.parse(Buffer.from(answer(mergeShapes(a, b))).toString());
  expect(user).toEqual({ age: expect.any(Number), tags: [expect.any(String), expect.any(String)] });
});

test("no scrap of code breaks inference or the reply", () => {
  const scraps = [
    "r.json()",
    "JSON.parse(a)",
    "jq '",
    "'",
    '"',
    "a",
    " = ",
    "[",
    "]",
    "(",
    ")",
    "{",
    "}",
    ".b",
    '["__proto__"]',
    ".constructor",
    "[0]",
    "\n",
    " | ",
    "for a in ",
    ":",
    ",",
    "def f",
    "$(",
    "if ",
    " == ",
    "lambda ",
    "f'",
    "=>",
  ];
  const code = fc.array(fc.constantFrom(...scraps), { maxLength: 25 }).map((pieces) => pieces.join(""));
  const property = fc.property(fc.constantFrom<Language>("python", "javascript", "shell"), code, (language, text) => {
    expect(answer(JSON.parse(JSON.stringify(shapeFor(language, text)))).length).toBeGreaterThan(0);
  });
  fc.assert(property, { seed: 1, numRuns: 1500 });
});
