import path from "node:path";
import type { CommandEffect, Effect, RequestEffect } from "../sandbox/contract.js";
import { INPUT_NAME, OUTPUT_NAME } from "./content.js";
import { leavesOf, parseJson } from "./json.js";
import { NOISE } from "./noise.js";
import { type Observation, WORK_FOLDER } from "./observation.js";
import { kindOfStep, type StepKind } from "./step-kind.js";
import { termsOf } from "./tokens.js";

export interface Word {
  text: string;
  /** The flag just before it, or the field that holds it. A switch before a positional looks the same. */
  flag?: string;
  /** Holds some of the call's input. */
  input?: boolean;
}

/** A command or request with its spelling folded. */
export interface Step {
  /** "kubectl", or "POST api.example.com". */
  program: string;
  request: boolean;
  flags: string[];
  words: Word[];
  kind: StepKind;
  /** Made alongside the others, in no order of its own. */
  unordered?: boolean;
  /** As a user would read it. */
  shown: string;
}

type Parts = Pick<Step, "program" | "request" | "flags" | "words" | "shown">;

const CREDENTIAL =
  /token|secret|passw|api[-_]?key|access[-_]?key|^-*(key|appid|sign|signature|nonce)$|auth|cookie|session/i;
const COSMETIC_FLAG = /^--(quiet|silent|verbose|no-color|color|no-pager|no-cli-pager|no-progress|no-headers)$/;
const ORDINARY_HEADER =
  /^(host|accept.*|content-.*|user-agent|connection|transfer-encoding|expect|sec-.*|referer|origin|pragma|cache-control|mcp-.*|x-(stainless-.*|request-id|requested-with))$/;
const LOCAL_FILE = "(a local file)";
const LONGEST_SHOWN = 200;

/** The steps of a call, each once, without logins, version checks and installs. */
export function stepsOf(observation: Observation, inputs: readonly string[]): Step[] {
  const carriesInput = inputMatcher(inputs);
  const steps = new Map<string, Step>();
  for (const parts of observation.effects.flatMap(partsOf)) {
    const words = parts.words.map((word) => {
      const isLocal = !parts.request && isScratchFile(word.text, observation);
      return { ...word, ...(isLocal && { text: LOCAL_FILE }), ...(carriesInput(word.text) && { input: true }) };
    });
    const program = parts.request && carriesInput(parts.program) ? parts.program.replace(/ .*/, "") : parts.program;
    if (program !== parts.program) words.unshift({ text: parts.program.replace(/^\S+ /, ""), input: true });
    const step = { ...parts, program, words };
    const kind = kindOfStep(step);
    if (kind !== "preamble")
      steps.set(JSON.stringify([program, parts.flags, words]), {
        ...step,
        kind,
        ...(observation.unordered && { unordered: true }),
      });
  }
  return [...steps.values()];
}

function inputMatcher(inputs: readonly string[]): (text: string) => boolean {
  const spaced = (text: string) => ` ${termsOf(text).join(" ")} `;
  const wanted = inputs.map(spaced).filter((input) => input.trim());
  const hosts = inputs.flatMap((input) => (URL.canParse(input) ? [new URL(input)] : []));
  const urlParts = new Set(hosts.flatMap((url) => [...url.pathname.split("/"), ...url.searchParams.values()]));
  return (text) =>
    text.includes(INPUT_NAME) ||
    urlParts.has(text) ||
    hosts.some((url) => url.hostname && text.includes(url.hostname)) ||
    wanted.some((input) => spaced(text).includes(input));
}

function isScratchFile(word: string, { files }: Observation): boolean {
  return (
    !word.includes(INPUT_NAME) && (word.startsWith("/tmp/") || word.includes(OUTPUT_NAME) || `work/${word}` in files)
  );
}

function partsOf(effect: Effect): Parts[] {
  if (effect.type === "request") return URL.canParse(effect.url) ? [requestParts(effect)] : [];
  const [program = "", ...args] = effect.argv;
  const firstRemote = path.basename(program) === "ssh" ? args.findIndex((arg, n) => n > 0 && /\s/.test(arg)) : -1;
  if (firstRemote < 0 || /^-\w$/.test(args[firstRemote - 1] ?? "")) return [commandParts(effect)];
  // One quoted remote command line is the same steps as a call for each.
  const remote = args
    .slice(firstRemote)
    .join(" ")
    .split(/&&|;|\n/);
  return remote
    .filter((line) => line.trim())
    .map((line) => {
      const words = line.replace(/["']/g, "").trim().split(/\s+/);
      return commandParts({ ...effect, argv: [program, ...args.slice(0, firstRemote), ...words] });
    });
}

function commandParts({ argv, stdin }: CommandEffect): Parts {
  const [program = "", ...args] = argv.map((arg) => arg.replaceAll(`${WORK_FOLDER}/`, "").replace(/^\.\//, ""));
  const parts: Parts = { program: path.basename(program), request: false, flags: [], words: [], shown: "" };
  const shown = [parts.program];
  let open: string | undefined;
  for (const arg of args) {
    const [, flag, joined] = /^(--?[a-zA-Z][\w.-]*)(?:=(.*))?$/s.exec(arg) ?? [];
    const holder = flag ?? open;
    const value = flag ? joined : arg;
    const isSecret = value !== undefined && /token|passw|api-?key/.test(holder ?? "") && value.length > 8;
    shown.push(isSecret ? arg.replace(value, "[redacted]") : /[\s"']/.test(arg) ? JSON.stringify(arg) : arg);
    open = undefined;
    if (arg === "--" || arg === "sudo" || COSMETIC_FLAG.test(flag ?? "")) continue;
    if (flag) parts.flags.push(flag);
    if (value === undefined) open = flag;
    else if (!isSecret) addValue(parts, value, holder);
  }
  const piped = parseJson(stdin);
  if (piped) addJson(parts, piped, "stdin.");
  else addField(parts, "stdin", stdin.trim());
  return { ...parts, shown: cut([...shown, ...(stdin.trim() ? ["<<<", stdin.trim()] : [])].join(" ")) };
}

function requestParts({ method, url, headers, body }: RequestEffect): Parts {
  const { host, pathname, searchParams } = new URL(url);
  const segments = pathname.split("/").filter(Boolean).map(decode);
  const parts: Parts = {
    program: `${method} ${host}`,
    request: true,
    flags: [],
    words: segments.map((text) => ({ text })),
    shown: cut(`${method} ${decode(url)} ${compact(body)}`.trim()),
  };
  for (const [name, value] of searchParams) addField(parts, name, value);
  for (const [name, value] of Object.entries(headers)) if (!ORDINARY_HEADER.test(name)) addField(parts, name, value);
  const json = parseJson(body);
  if (json) addJson(parts, "jsonrpc" in json ? { ...json, id: null } : json, "");
  else if (/^[\w.%[\]-]+=\S*$/.test(body)) for (const field of new URLSearchParams(body)) addField(parts, ...field);
  else addField(parts, "body", body.replace(/^--.*\r\n/gm, ""));
  return parts;
}

function addValue(parts: Parts, text: string, flag: string | undefined): void {
  const json = parseJson(text);
  const [, key, setting = ""] = /^([a-zA-Z][\w./-]*)=([^=\s]+)$/.exec(text) ?? [];
  if (json) addJson(parts, json, `${flag ?? ""}.`);
  else if (key) addField(parts, key, setting);
  // "deployment/web" and "deployment web" name one thing.
  else if (/^[a-z]+\/[^/\s]+$/.test(text)) {
    const [type = "", name = ""] = text.split("/");
    parts.words.push({ text: type, ...(flag && { flag }) }, { text: name });
  } else parts.words.push({ text: text.trim().replace(/;$/, ""), ...(flag && { flag }) });
}

function addJson(parts: Parts, json: object, prefix: string): void {
  for (const { path: keys, value } of leavesOf(json)) {
    const name = keys.filter((key) => typeof key === "string").join(".");
    if (typeof value !== "object") addField(parts, prefix + name || "body", String(value));
  }
}

function addField(parts: Parts, name: string, text: string): void {
  if (!text || text === NOISE || (CREDENTIAL.test(name) && !/tokens$/.test(name) && text.length > 8 && isOpaque(text)))
    return;
  if (!parts.flags.includes(name)) parts.flags.push(name);
  parts.words.push({ text, flag: name });
}

/** A field called "key" or "secret" may as well name the thing to act on. */
function isOpaque(text: string): boolean {
  return /redacted|^(Bearer|Basic|Token) |◌|[\w+/=-]{24,}/i.test(text);
}

function compact(body: string): string {
  const json = parseJson(body);
  return json ? JSON.stringify(json) : body;
}

function decode(text: string): string {
  return new URLSearchParams(`x=${text.replace(/[+&]/g, encodeURIComponent)}`).get("x") ?? text;
}

function cut(text: string): string {
  const line = text.slice(0, 4 * LONGEST_SHOWN).replace(/\s+/g, " ");
  return line.length > LONGEST_SHOWN ? `${line.slice(0, LONGEST_SHOWN)}…` : line;
}
