import { unescape as decode } from "node:querystring";
import type { RequestEffect } from "../../sandbox/contract.js";
import { asideOf } from "../equivalences.js";
import { parseJsonStructure } from "../json.js";
import { addField, addJson, addWord, EMPTY, emptyParts, oneLine, type Parts } from "./parts.js";

/** Headers that any client sends, with a value that asks for something: the version of an API, the kind of a patch, how long to cache. */
const TELLING_HEADER = /^(accept|content-type): .*(\bv\d|version=|patch)|^cache-control: .*age=/;
/** How curl connects, which no request shows. Whether it checks certificates is tried instead. */
const CONNECTION = /^(-[xE]$|--(cert|cacert|key|proxy|resolve|connect-to|pinnedpubkey|unix-socket|tlsv[\d.]+)$)/;
const FORM = /^[\w.%[\]-]+=\S*$/;
const MULTIPART_BOUNDARY = /^--.*\r\n/gm;

export function requestParts({ method, url, headers, body, client = [] }: RequestEffect): Parts[] {
  if (!URL.canParse(url)) return [];
  const { protocol, host, pathname, search, searchParams } = new URL(url);
  const json = parseJsonStructure(body);
  const parts = emptyParts(`${method} ${host}`, true);
  for (const segment of pathname.split("/").filter(Boolean)) addWord(parts, { text: decode(segment) });
  parts.access.push(...client.filter((option) => CONNECTION.test(option)));
  const shownHeaders: string[] = [];
  if (protocol === "http:") addField(parts, "scheme", "http");
  const switches = search.slice(1).split("&");
  for (const [name, value] of searchParams) addField(parts, name, switches.includes(name) ? EMPTY : value);
  for (const [name, value] of Object.entries(headers)) {
    const line = `${name}: ${value}`;
    const aside = TELLING_HEADER.test(line) ? undefined : asideOf(parts.program, name);
    if (aside) parts.asides.push([aside, line]);
    else {
      addField(parts, name, value, TELLING_HEADER.test(line));
      if (parts.flags.includes(name)) shownHeaders.push(`(${line})`);
    }
  }
  if (json)
    addJson(parts, "jsonrpc" in json ? { ...json, id: null } : json, "", method === "PATCH" || method === "PUT");
  else if (FORM.test(body)) for (const field of new URLSearchParams(body)) addField(parts, ...field);
  else addField(parts, "body", body.replace(MULTIPART_BOUNDARY, ""));
  return [
    {
      ...parts,
      shown: oneLine([method, decode(url), ...shownHeaders.sort(), json ? JSON.stringify(json) : body].join(" ")),
    },
  ];
}
