import { unescape as decode } from "node:querystring";
import type { RequestEffect } from "../../sandbox/contract.js";
import { parseJson } from "../json.js";
import { addField, addJson, EMPTY, oneLine, type Parts } from "./parts.js";

/** Those that say which client made a request, not what it asks for. */
const ORDINARY_HEADER =
  /^(host|accept.*|content-.*|user-agent|connection|transfer-encoding|expect|sec-.*|referer|origin|pragma|cache-control|mcp-.*|x-(stainless-.*|request-id|requested-with))$/;
/** Ordinary headers with a value that is not: the version of an API, the kind of a patch, how long to cache. */
const TELLING_HEADER = /^(accept|content-type): .*(\bv\d|version=|patch)|^cache-control: .*age=/;
const FORM = /^[\w.%[\]-]+=\S*$/;
const MULTIPART_BOUNDARY = /^--.*\r\n/gm;

export function requestParts({ method, url, headers, body }: RequestEffect): Parts[] {
  if (!URL.canParse(url)) return [];
  const { protocol, host, pathname, search, searchParams } = new URL(url);
  const json = parseJson(body);
  const parts: Parts = {
    program: `${method} ${host}`,
    request: true,
    flags: [],
    words: pathname
      .split("/")
      .filter(Boolean)
      .map((segment) => ({ text: decode(segment) })),
    shown: oneLine(`${method} ${decode(url)} ${json ? JSON.stringify(json) : body}`),
  };
  if (protocol === "http:") addField(parts, "scheme", "http");
  const switches = search.slice(1).split("&");
  for (const [name, value] of searchParams) addField(parts, name, switches.includes(name) ? EMPTY : value);
  for (const [name, value] of Object.entries(headers)) {
    if (!ORDINARY_HEADER.test(name)) addField(parts, name, value);
    else if (TELLING_HEADER.test(`${name}: ${value}`)) addField(parts, `${name}-type`, value, true);
  }
  if (json)
    addJson(parts, "jsonrpc" in json ? { ...json, id: null } : json, "", method === "PATCH" || method === "PUT");
  else if (FORM.test(body)) for (const field of new URLSearchParams(body)) addField(parts, ...field);
  else addField(parts, "body", body.replace(MULTIPART_BOUNDARY, ""));
  return [parts];
}
