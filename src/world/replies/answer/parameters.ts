import { hashData } from "../../../base/hash.js";
import { tryParseJson } from "../../../base/loose-json.js";
import type { RequestEffect } from "../../../sandbox/contract.js";
import { queryFlagOf, TEMPLATE } from "../../../syntax/command-query.js";
import { isPagingParameter } from "./page-number.js";

/** One value of a question, under its name if it has one. */
export type Parameter = [name: string, value: string];

const DISPLAY = /^(?:o|output|format|template|fields|pretty)$/;
const DISPLAY_FLAG = /^(?:-o|--output|--format|--template|--fields|--sort-by)$/;
const FORMAT = /^(?:json|yaml|text|tsv|csv|table|wide)$/i;
/** Each program makes up its own names for these. */
const TEMPORARY_FILE = /\/tmp\/\S*/g;
/** Kubernetes has several names for each kind of thing. */
const KUBERNETES_KIND =
  /^(?:po|pod|deploy|deployment|svc|service|no|node|ns|namespace|cm|configmap|secret|job|cj|cronjob|sts|statefulset|ds|daemonset|ing|ingress)s?(?=\/|$)/;
const WORD = /[\p{L}\p{N}][\p{L}\p{N}_.@-]*/gu;

export function requestParameters({ method, headers, body }: RequestEffect, url: URL): Parameter[] {
  const boundary = /boundary="?([^";]+)/.exec(headers["content-type"] ?? "")?.[1];
  const sent = boundary ? body.split(`--${boundary}`).map(partParameter) : bodyParameters(body);
  return [["", `${method} ${url.hostname}`], ...addressParameters(url.pathname + url.search), ...sent];
}

/** The flags that only say how to show the answer are left out. */
export function commandParameters([program = "", ...args]: string[], stdin: string): Parameter[] {
  const isDisplay = (flag: string) =>
    DISPLAY_FLAG.test(flag) || queryFlagOf(program).test(flag) || (program === "gh" && flag === "--json");
  const parameters = args.flatMap((word, index): Parameter[] => {
    const isFlag = /^--?[a-z]/i.test(word);
    const [own = "", ...rest] = word.split("=");
    const flag = isFlag ? own : (/^--?[a-z][\w-]*$/i.exec(args[index - 1] ?? "")?.[0] ?? "");
    const value = isFlag ? rest.join("=") : word;
    if (isDisplay(flag) || TEMPLATE.test(value)) return [];
    if (/^[{[]|^[\w-]+=/.test(value) && !/token|cursor/.test(flag)) return bodyParameters(value);
    if (/^[\w:/.-]+\?\w+=/.test(value)) return addressParameters(value);
    return [[flag.replace(/^-+/, ""), /^(?:kubectl|oc)$/.test(program) ? value.replace(KUBERNETES_KIND, "") : value]];
  });
  return [["", program], ...parameters, ...bodyParameters(stdin)];
}

/** The same for one question however it is spelt, and for each of its pages: it goes by the set of its values' words. */
export function saltOf(parameters: Parameter[]): string {
  const words = parameters
    .filter((parameter) => !DISPLAY.test(parameter[0]) && !isPagingParameter(parameter))
    .flatMap(([, value]) => value.replace(TEMPORARY_FILE, "").match(WORD) ?? [])
    .filter((word) => !FORMAT.test(word))
    .map((word) => (/^(?:True|False)$/.test(word) ? word.toLowerCase() : word));
  return hashData([...new Set(words)].sort());
}

function addressParameters(address: string): Parameter[] {
  const [path = "", ...query] = address.split("?");
  // Unlike decodeURI, this takes any text.
  const [[, decoded] = ["", ""]] = new URLSearchParams(`path=${path.replaceAll("&", " ")}`);
  return [["", decoded], ...new URLSearchParams(query.join("?"))];
}

function bodyParameters(body: string): Parameter[] {
  const json = tryParseJson(body);
  if (json === undefined) return /^[\w.%[\]-]+=/.test(body) ? [...new URLSearchParams(body)] : [["", body]];
  const parameters: Parameter[] = [];
  // No recursion, since a skill chooses the depth.
  const pending: [string, unknown][] = [["", json]];
  for (const [name, value] of pending) {
    if (value === null) continue;
    if (typeof value !== "object") parameters.push([name, String(value)]);
    else for (const [key, inner] of Object.entries(value)) pending.push([Array.isArray(value) ? name : key, inner]);
  }
  return parameters;
}

function partParameter(part: string): Parameter {
  const [head = "", ...content] = part.split("\r\n\r\n");
  return [/\bname="([^"]*)"/.exec(head)?.[1] ?? "", content.join(" ").trim()];
}
