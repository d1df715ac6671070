import { expect, test } from "vitest";
import type { CannedReply } from "../../../src/world/replies/canned.js";
import { createResponder } from "../../../src/world/replies/responder.js";
import { shapeOf } from "../../../src/world/replies/shape.js";

function world(script = "", canned: CannedReply[] = []) {
  const responder = createResponder(shapeOf([{ language: "shell", text: script }]), canned);
  return {
    run: (line: string) => responder.command({ type: "command", argv: line.split(" "), stdin: "" }),
    fetch(url: string, body?: object, headers = {}) {
      const method = body ? "POST" : "GET";
      const reply = responder.request({ type: "request", method, url, headers, body: JSON.stringify(body) ?? "" });
      const text = Buffer.from(reply.body).toString();
      return { ...reply, text, json: () => JSON.parse(text) };
    },
  };
}

test.each([
  ["/usr/bin/systemctl is-active nginx", /^active\n$/],
  ["terraform --version", /^terraform \d+\.\d+\.\d+\n$/],
  ["kubectl get deploy web -o jsonpath={.status.readyReplicas}", /^\d+\n$/],
  [
    "aws ec2 describe-instances --output text --query Reservations[0].Instances[0].PublicIpAddress",
    /^192\.0\.2\.\d+\n$/,
  ],
  ["aws ec2 run-instances --query Instances[0].InstanceId", /^"\d+"\n$/],
  ["gh pr view 7 --json title", /^\{.*\}\n$/],
  ["gh api repos/a/b/labels --jq .[]|{name,size:.bytes}", /^\{"name":"[\w-]+","size":\d+\}\n$/],
  ["docker inspect web", /^[[{].*\n$/],
  ["psql -tAc SELECT count(*) FROM jobs", /^1\n$/],
])("%s is answered sensibly", (line, output) => {
  expect(world().run(line)).toMatchObject({ status: 0, stdout: expect.stringMatching(output) });
});

test("an unknown command prints what the script waits for, and nothing that it fears", () => {
  const { run } = world(`
    until [ "$(fleet state "$1")" = "Ready" ]; do sleep 1; done
    while [[ $(fleet sessions) -ne 0 ]]; do sleep 1; done
    fleet check | grep -q "all synced" && ! fleet check | grep -q FAILED`);
  expect(["fleet state a", "fleet sessions", "fleet check"].map((line) => run(line).stdout)).toEqual([
    "Ready\n",
    "0\n",
    "ok\nall synced\n",
  ]);
});

test.each([
  ["pg_dump -Fc -f out/a.dump shop", ["out/a.dump"]],
  ["render --output=a.png", ["a.png"]],
  ["ffmpeg -i in.mp4 -vn out.mp3", ["out.mp3"]],
  ["aws s3 cp s3://bucket/a.csv a.csv --sse AES256", ["a.csv"]],
  ["aws s3 cp a.csv s3://bucket/a.csv", []],
  ["ffmpeg -i in.mp4", []],
  ["magick identify in.png", []],
  ["yt-dlp --write-subs --sub-lang de --skip-download -o %(id)s.%(ext)s url", ["sample.de.vtt"]],
  ["kubectl apply -f app.yaml -o json", []],
  ["ssh -o StrictHostKeyChecking=no web.example.com", []],
  ["scp a.txt web:/tmp/a.txt", []],
])("%s writes %j", (line, files) => {
  expect(Object.keys(world().run(line).files ?? {})).toEqual(files);
});

test.each([
  ["https://example.org/news/today", {}, "text/html", "<title>"],
  ["https://example.org/feed", {}, "rss", "<item>"],
  ["https://example.org/a.PDF?download=1", {}, "pdf", "%PDF-"],
  ["https://example.org/photo", { accept: "image/*" }, "png", "PNG"],
  ["https://example.org/news/today", { accept: "application/json" }, "json", '"id"'],
  ["https://example.org/api/news", {}, "json", '"id"'],
])("%s with %j is %s", (url, headers, type, content) => {
  const reply = world().fetch(url, undefined, headers);
  expect(reply.headers["content-type"]).toContain(type);
  expect(reply.text).toContain(content);
});

test("chat and JSON-RPC follow their conventions", () => {
  const { fetch } = world();
  const messages = [{ role: "user", content: "Hi" }];
  expect(fetch("https://example.org/v1/chat/completions", { messages }).json().choices[0].message.content).toMatch(
    /\w/,
  );
  expect(fetch("https://example.org/v1/chat/completions", { messages, stream: true }).text).toMatch(
    /^data: \{.*"delta".*\n\ndata: \[DONE\]\n\n$/,
  );
  expect(fetch("https://example.org/v1/messages", { messages }).json().content[0].type).toBe("text");
  expect(fetch("https://example.org/mcp", { jsonrpc: "2.0", id: 7, method: "tools/call" }).json()).toMatchObject({
    id: 7,
    result: { content: [{ type: "text" }] },
  });
  expect(fetch("https://example.org/mcp", { jsonrpc: "2.0", method: "notifications/initialized" }).status).toBe(202);
});

test("events are sent to a script that takes them apart, and JSON to one that merely accepts them", () => {
  const ask = (script: string) =>
    world(script).fetch(
      "https://example.org/mcp",
      { jsonrpc: "2.0", id: 1, method: "ping" },
      { accept: "application/json, text/event-stream" },
    ).text;
  expect(ask("curl x | sed -n 's/^data: //p'")).toMatch(/^data: \{"jsonrpc".*\n\n$/);
  expect(ask("# grep '^data:'\ncurl x | jq .result")).toMatch(/^\{"jsonrpc"/);
});

test("a list ends after its first page", () => {
  const { fetch } = world("curl x | jq '.rows[].size'");
  expect([1, 2].map((page) => fetch(`https://example.org/v1/rows?page=${page}`).json().rows.length)).toEqual([2, 0]);
});

test("the first canned reply that matches wins", () => {
  const { run, fetch } = world("", [
    { command: "fleet drain web-*", stdout: "busy", status: 3 },
    { command: "fleet", stdout: { nodes: 2 } },
    {
      request: "POST example.org/v1/jobs/*/retry",
      status: 409,
      body: { error: "locked" },
      headers: { "Retry-After": "1" },
    },
  ]);
  expect(run("fleet --region eu drain web-1")).toMatchObject({ status: 3, stdout: "busy\n" });
  expect(run("fleet drain db-1")).toMatchObject({ status: 0, stdout: '{"nodes":2}\n' });
  expect(fetch("https://example.org/v1/jobs/9/retry?now=1", {})).toMatchObject({
    status: 409,
    text: '{"error":"locked"}',
    headers: { "retry-after": "1" },
  });
  expect(fetch("https://example.org/v1/jobs/9/retry").status).toBe(200);
});
