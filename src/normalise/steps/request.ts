import { unescape as decode } from "node:querystring";
import type { RequestEffect } from "../../sandbox/contract.js";
import { parseJson } from "../json.js";
import { addField, addJson, oneLine, type Parts } from "./parts.js";

/** Those that say which client made a request, not what it asks for. */
const ORDINARY_HEADER =
  /^(host|accept.*|content-.*|user-agent|connection|transfer-encoding|expect|sec-.*|referer|origin|pragma|cache-control|mcp-.*|x-(stainless-.*|request-id|requested-with))$/;
const FORM = /^[\w.%[\]-]+=\S*$/;
const MULTIPART_BOUNDARY = /^--.*\r\n/gm;

export function requestParts({ method, url, headers, body }: RequestEffect): Parts[] {
  if (!URL.canParse(url)) return [];
  const { host, pathname, searchParams } = new URL(url);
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
  for (const [name, value] of searchParams) addField(parts, name, value);
  for (const [name, value] of Object.entries(headers)) if (!ORDINARY_HEADER.test(name)) addField(parts, name, value);
  if (json) addJson(parts, "jsonrpc" in json ? { ...json, id: null } : json);
  else if (FORM.test(body)) for (const field of new URLSearchParams(body)) addField(parts, ...field);
  else addField(parts, "body", body.replace(MULTIPART_BOUNDARY, ""));
  return [parts];
}
