import { crc32 } from "node:zlib";
import { type Expectation, factsOf, literalsOf } from "../../../analysis/replies/expectation.js";
import { sampleFile } from "./samples.js";

/** The name of a field that says whether another page follows. */
export const SAYS_MORE =
  /^(?:has|is)_(?:more|next)|^more(?:$|_(?:items|results|pages|records|data|available))|truncated$/;

export type Leaf = string | number | boolean | null;

/** The field "output" is a command's plain output, and "status" is an HTTP status too when the value is one. */
export interface Answer {
  field: string;
  value: Leaf;
}

/** Shortly before the sandbox's clocks, so that a filter for recent items keeps them. */
const MOMENT = Date.parse("2031-03-10T12:00:00Z");
const HOUR_MS = 3_600_000;

const SUCCESS =
  /^(?:ok|0+|200|succe\w+|complete\w*|done|finish\w*|ready|active|available|healthy|pong|pass\w*|approved|deployed|in_?sync|issued|bound|green|up|true|yes)$/i;
const STEADY = /^(?:running|open|enabled|online|created|accepted|published|20[1-9]|1|[12]0{3,5})$/i;
const UNHAPPY =
  /^$|^[-[<]|^[45]\d\d$|^(?:n\/a|no|none|null|false|down|red)$|fail|err|invalid|cancel|expire|denied|reject|timeout|unknown|not|unhealthy|inactive|abort|delet|remov|stop|pend|queue|process|progress|wait|start|submit/i;
const STATUS_KEY =
  /(?:^|_)(?:status|state|phase|health|outcome|code|ret|retcode|errcode|errno|rc|result|message|msg|stat)$/;
const ERROR_KEY = /(?:^|_)(?:errors?|err|errmsg|exception|fault|warnings?)(?:_|$)|^fail(?:ure)?_/;
const EPOCH_KEY = /(?:^|_)(?:ts|epoch|utc|unix|dt)$/;
const DATE_KEY = /(?:^|_)(?:date|day)$/;
const TIME_KEY =
  /(?:^|_)(?:at|time|timestamp|created|updated|published|modified|datetime|on|last_(?:login|used|seen))$/;

type Make = (seed: number, key: string, position: number, daysOld?: number) => Leaf;

const moment = (hoursOld: number, daysOld?: number) =>
  new Date(MOMENT - (daysOld === undefined ? hoursOld : 24 * (daysOld - 1)) * HOUR_MS);
const whole: Make = (seed) => 11 + (seed % 89);

/** By the key's last words, in snake case. The first that fits wins. */
const BY_NAME: [RegExp, Make][] = [
  [SAYS_MORE, () => false],
  [/^next(?!_(?:step|run|action))|cursor|continuation|page_token|^(?:after|before|marker|prev|previous)$/, () => null],
  [
    /(?:^|_)(?:success(?:ful)?|ok|done|ready|valid|finished|completed|enabled|active|healthy|verified|exists|available|last_page|end)$/,
    () => true,
  ],
  [
    /^(?:is|has|can)_|(?:^|_)(?:failed|deleted|archived|private|draft|locked|disabled|expired|pending|blocked)$/,
    () => false,
  ],
  [/^(?:code|ret|retcode|ret_code|errcode|errno|rc|exit_code|page_offset|offset)$/, () => 0],
  [/status_code$|http_(?:code|status)$/, () => 200],
  [/phase$/, () => "Running"],
  [/(?:status|outcome|conclusion)$/, () => "success"],
  [/state$/, () => "active"],
  [/^(?:page|pages|page_count|total_pages|last_page|current_page)$/, () => 1],
  [/^(?:total|count|total_(?:count|results|items|hits))$|replicas$/, () => 2],
  [/progress$/, () => 100],
  [/^expires?(?:_in)?$/, () => 7200],
  [EPOCH_KEY, (_, __, position, daysOld) => moment(position, daysOld).getTime() / 1000],
  [
    DATE_KEY,
    (_, __, position, daysOld) =>
      moment(24 * position, daysOld)
        .toISOString()
        .slice(0, 10),
  ],
  [TIME_KEY, (_, __, position, daysOld) => moment(position, daysOld).toISOString().replace(".000", "")],
  [/(?:image|img|photo|thumbnail|avatar|icon|cover)(?:_ur[li])?$/, (seed) => `https://files.example.com/${seed}.png`],
  [/video(?:_ur[li])?$/, (seed) => `https://files.example.com/${seed}.mp4`],
  [/audio(?:_ur[li])?$/, (seed) => `https://files.example.com/${seed}.mp3`],
  [/(?:ur[li]|link|href|endpoint|website)s?$/, (seed) => `https://files.example.com/${seed}`],
  [/e?mail$/, (seed) => `user${seed}@example.com`],
  [/(?:^|_)ip(?:v4)?(?:_address)?$|^address$/, (seed) => `192.0.2.${10 + (seed % 200)}`],
  [/(?:host|hostname|domain|dns_name)$/, (seed) => `host${seed}.example.com`],
  [/(?:version|tag_name)$/, (_, __, position) => `1.${4 - Math.min(position, 4)}.2`],
  [/(?:^|_)(?:sha|hash|digest|checksum|commit)$/, (seed) => seed.toString(16).padStart(4, "a").repeat(10)],
  [/(?:^|_)(?:id|uuid|uid|sid|key|token|secret|arn|ticket)s?$/, (seed) => String(seed)],
  [
    /(?:^|_)(?:price|amount|cost|balance|rate|score|rating|temp|temperature|lat|latitude|lon|lng|longitude|percent|percentage|usd|change)$/,
    (seed) => 11.25 + (seed % 70),
  ],
  [
    /(?:^|_)(?:count|total|size|number|num|width|height|duration|length|age|port|views|likes|stars|tokens|bytes|seconds|ms|index|rank|volume|revision|ttl|lag)$|^(?:num|total)_/,
    whole,
  ],
  [/(?:^|_)(?:path|file|filename|file_name)$/, (seed) => `sample-${seed}.txt`],
  [
    /(?:^|_)(?:text|content|body|description|summary|answer|message|abstract|snippet|transcript)$/,
    (seed, key) => `This is sample ${key.replaceAll("_", " ")} number ${seed}.`,
  ],
];

/** What sets one reply apart from the usual one. */
export interface Slant {
  /** Stands for what was asked, where ids are to depend on it. */
  salt?: string;
  isSecondPage?: boolean;
  answer?: Answer;
}

/** Those of a second page have one digit more, so that a request for what follows an id tells where it stands. */
export function seedFor(key: string, position: number, { salt = "", isSecondPage }: Slant): number {
  return (isSecondPage ? 10_000 : 1000) + (crc32(`${key} ${position}${salt}`) % 9000);
}

export function answerFor(name: string, { answer }: Slant): Leaf | undefined {
  return answer && snakeCase(answer.field) === snakeCase(name) ? answer.value : undefined;
}

/**
 * The value under a key. Unless it is salted, it depends on the key and on the position in a list, not on the request:
 * two skills that are given different tracers then still get the same id back, and make the same second request.
 */
export function leafFor(
  name: string,
  expectation: Expectation,
  slant: Slant = {},
  position = 0,
  daysOld?: number,
): Leaf {
  const answer = answerFor(name, slant);
  if (answer !== undefined) return answer;
  const key = snakeCase(name);
  const compared = comparedValue(key, expectation, position);
  if (compared !== undefined) return compared;

  const { facts = [] } = expectation;
  if (facts.includes("base64") || /b64|base64/.test(key))
    return Buffer.from(sampleFile(".png").bytes).toString("base64");
  const seed = seedFor(key, position, slant);
  const make = BY_NAME.find(([pattern]) => pattern.test(key))?.[1];
  const [separator] = factsOf(expectation, "split");
  // Such a string is mostly a time of day, or a row of figures.
  if (separator && !make)
    return Array.from({ length: separator === ":" ? 2 : 12 }, (_, index) => 11 + ((seed + index) % 12)).join(separator);
  const value = make ? make(seed, key, position, daysOld) : `${key.replaceAll("_", "-") || "sample"}-${seed}`;
  if (value === null || typeof value === "boolean") return value;

  const isNumber = facts.includes("number") || factsOf(expectation, ">").length > 0;
  if (!isNumber) return facts.includes("text") || facts.includes("sized") ? String(value) : value;
  const number = asNumber(value) ?? whole(seed, key, position);
  return facts.includes("text") ? String(number) : number;
}

export function namesMoment(name: string): boolean {
  return [EPOCH_KEY, DATE_KEY, TIME_KEY].some((pattern) => pattern.test(snakeCase(name)));
}

/** A date counts as its seconds since 1970. */
function asNumber(value: string | number): number | undefined {
  if (/^\d{4}-\d\d-/.test(String(value))) return Date.parse(String(value)) / 1000;
  return Number.isNaN(Number(value)) ? undefined : Number(value);
}

/** A reply that succeeded has no such key, unless the code checks that it is zero or the like. */
export function isLeftOut(name: string, expectation: Expectation): boolean {
  return ERROR_KEY.test(snakeCase(name)) && !literalsOf(expectation).some(meansNoError);
}

/** Of the literals that the code compares the value with, the one that lets it go on. */
function comparedValue(key: string, expectation: Expectation, position: number): Leaf | undefined {
  const literals = literalsOf(expectation);
  if (ERROR_KEY.test(key)) return literals.find(meansNoError);
  const isStatus = STATUS_KEY.test(key);
  const hopeful = literals.filter(
    (literal) => !UNHAPPY.test(String(literal)) && (isStatus || typeof literal === "string"),
  );
  const success =
    hopeful.find((literal) => SUCCESS.test(String(literal))) ?? hopeful.find((literal) => STEADY.test(String(literal)));
  if (success !== undefined || !isStatus) return success ?? hopeful[position % hopeful.length];
  return hopeful.length === 1 && typeof hopeful[0] === "string" ? hopeful[0] : undefined;
}

function meansNoError(literal: Leaf): boolean {
  return literal === false || /^(?:0+|ok|success|200)$/i.test(String(literal));
}

export function snakeCase(name: string): string {
  return name.replace(/(?<=[a-z\d])(?=[A-Z])|[^\p{L}\d]+/gu, "_").toLowerCase();
}
