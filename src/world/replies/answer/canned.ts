import { matchesWildcards } from "../../../base/wildcards.js";
import type { CommandEffect, CommandReply, RequestEffect, RequestReply } from "../../../sandbox/contract.js";
import { asLines, hasWords, wordsOf } from "../../../syntax/command-words.js";
import type { CannedReply } from "../canned.js";
import { filesWrittenBy } from "./written-files.js";

export function cannedCommand(replies: readonly CannedReply[], { argv }: CommandEffect): CommandReply | undefined {
  const words = wordsOf(argv);
  for (const reply of replies) {
    if (!("command" in reply) || !hasWords(words, reply.command, matchesWildcards)) continue;
    const { status = 0, stdout = "" } = reply;
    const text = typeof stdout === "string" ? stdout : JSON.stringify(stdout);
    return {
      status,
      stdout: asLines(text),
      files: status ? {} : filesWrittenBy(words),
    };
  }
  return undefined;
}

export function cannedRequest(
  replies: readonly CannedReply[],
  { method, url }: RequestEffect,
): RequestReply | undefined {
  for (const reply of replies) {
    if (!("request" in reply)) continue;
    const [address = "", wantedMethod = method] = reply.request.trim().split(/\s+/).reverse();
    const asked = address.includes("?") ? url : url.replace(/\?.*/s, "");
    if (wantedMethod.toUpperCase() !== method || !matchesWildcards(bare(asked), bare(address))) continue;
    const { status = 200, body = "" } = reply;
    const isText = typeof body === "string";
    const own = Object.entries(reply.headers ?? {}).map(([name, value]) => [name.toLowerCase(), value]);
    const headers = {
      "content-type": isText ? "text/plain; charset=utf-8" : "application/json",
      ...Object.fromEntries(own),
    };
    return { status, headers, body: Buffer.from(isText ? body : JSON.stringify(body)) };
  }
  return undefined;
}

function bare(url: string): string {
  return url.replace(/^https?:\/\/|\/$/g, "");
}
