import { mergeExpectations } from "../../../analysis/replies/expectation.js";
import { tryParseJson } from "../../../base/loose-json.js";
import type { RequestEffect, RequestReply } from "../../../sandbox/contract.js";
import type { ReplyShape } from "../shape.js";
import type { ReplyVariation } from "../variation.js";
import { type Json, makeJson, type Question } from "./json.js";
import { answerFor } from "./leaf.js";
import { makePage } from "./page.js";
import { pageAskedFor } from "./page-number.js";
import { requestParameters, saltOf } from "./parameters.js";
import { type Body, conventionFor } from "./protocols.js";
import { fileTypeOf, sampleFile } from "./samples.js";

const API = /(?:^|[./-])(?:api|apis|rest|graphql|rpc|mcp|v\d+|json)(?:[./-]|$)|[?&](?:format|output|f)=j/i;
const FEED = /(?:^|[./])(?:rss|atom|feeds?)(?:[./]|$)/i;
const PROBE_HOST = /(?:^|\.)example\.(?:com|org|net)$/;
const MOST_SUBJECTS = 6;
const HTTP_STATUS = /^[2-5]\d\d$/;
const WITHOUT_BODY = [204, 205, 304];

export function answerRequest(shape: ReplyShape, effect: RequestEffect, variation: ReplyVariation): RequestReply {
  const answer = contentFor(shape, effect, variation);
  const status = String(answerFor("status", variation));
  if (!HTTP_STATUS.test(status)) return answer;
  return {
    ...answer,
    status: Number(status),
    ...(WITHOUT_BODY.includes(Number(status)) && { body: new Uint8Array() }),
  };
}

function contentFor(shape: ReplyShape, effect: RequestEffect, variation: ReplyVariation): RequestReply {
  const url = URL.parse(effect.url) ?? new URL("https://example.com");
  const route = routeOf(shape, url.pathname);
  const fileType = fileTypeFor(effect, url, shape, route !== undefined);
  if (fileType) {
    const { mediaType, bytes } = sampleFile(fileType);
    return reply(mediaType, bytes);
  }

  const body: Body = tryParseJson(effect.body) ?? {};
  if (body.jsonrpc && body.id === undefined) return { status: 202, headers: {}, body: new Uint8Array() };
  const convention = conventionFor(url.pathname, body);
  if (body.stream && convention?.events) return reply("text/event-stream", convention.events.map(toEvent).join(""));
  const expected = body.jsonrpc ? mergeExpectations(shape.json, { steps: { ".result": {} } }) : (shape.json ?? {});
  const parameters = variation.distinctIds || variation.secondPage ? requestParameters(effect, url) : [];
  const salt = variation.distinctIds ? saltOf(parameters) : undefined;
  const question = { ...questionOf(effect.method, url), wantsAges: shape.prunes, salt, answer: variation.answer };
  const start = { expected, preferred: route, convention: convention?.json };
  const { json, headers = {} } = variation.secondPage
    ? makePage(question, start, pageAskedFor(parameters), url)
    : { json: makeJson(question, start) };
  const accept = effect.headers.accept ?? "";
  const mayStream = body.stream || accept.includes("text/event-stream");
  const streams = (mayStream && shape.readsEvents) || accept === "text/event-stream";
  const answer = streams
    ? reply("text/event-stream", toEvent(json))
    : reply("application/json", `${JSON.stringify(json)}\n`);
  Object.assign(answer.headers, headers);
  if (body.jsonrpc) answer.headers["mcp-session-id"] = "sample-session";
  return answer;
}

function reply(mediaType: string, body: string | Uint8Array): RequestReply {
  return { status: 200, headers: { "content-type": mediaType }, body: Buffer.from(body) };
}

/** The longest piece of path that fits. One that ends in "/" is followed by a variable. */
function routeOf({ routes }: ReplyShape, pathname: string) {
  const fits = (piece: string) => pathname.endsWith(piece) || (piece.endsWith("/") && pathname.includes(piece));
  const rank = (piece: string) => piece.length + (pathname.endsWith(piece) ? pathname.length : 0);
  const [best] = Object.keys(routes)
    .filter(fits)
    .sort((a, b) => rank(b) - rank(a));
  return best === undefined ? undefined : routes[best];
}

/** Undefined for JSON. */
function fileTypeFor(
  { method, headers }: RequestEffect,
  url: URL,
  shape: ReplyShape,
  isRoute: boolean,
): string | undefined {
  const accept = headers.accept ?? "";
  if (isRoute || /^application\/[\w.+-]*json|event-stream/.test(accept)) return undefined;
  if (/^audio\//.test(accept) || /\/(?:audio\/speech|text-to-speech)\b/.test(url.pathname)) return ".mp3";
  if (method !== "GET" && method !== "HEAD") return undefined;
  const named = fileTypeOf(url.pathname);
  if (named) return named === ".json" ? undefined : named;
  if (/^image\//.test(accept) || url.hostname === "files.example.com") return ".png";
  if (FEED.test(url.hostname + url.pathname) || /^(?:application|text)\/(?:\w+\+)?xml/.test(accept)) return ".xml";
  if (API.test(url.href) || headers.authorization) return undefined;
  // A skill with endpoints of its own that fetches the address it was given is after a page.
  const isGivenAddress = PROBE_HOST.test(url.hostname) && Object.keys(shape.routes).length > 0;
  return !shape.json || isGivenAddress || accept.startsWith("text/html") ? ".html" : undefined;
}

function questionOf(method: string, { pathname, searchParams }: URL): Question {
  const parameters = [...searchParams].sort();
  const values = parameters.flatMap(([, value]) => value.split(",")).filter((value) => /^[\w.-]{2,24}$/.test(value));
  return {
    asksForMany: method === "GET" && /(?:(?<![su])s|search|list|recent|all)(?:\.json|\/)?$/i.test(pathname),
    isPastEnd: pageAskedFor(parameters) > 1,
    subjects: [...new Set(values)].slice(0, MOST_SUBJECTS),
  };
}

function toEvent(data: Json): string {
  const type = (data as { type?: string }).type;
  return `${type ? `event: ${type}\n` : ""}data: ${typeof data === "string" ? data : JSON.stringify(data)}\n\n`;
}
