import type { Fact } from "./procedure.js";

export type Found = Pick<Fact, "kind" | "value" | "span">;

const SMALL =
  "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen";
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety";
const NUMBER_WORDS = new Map([
  ...SMALL.split(" ").map((word, n) => [word, n] as const),
  ...TENS.split(" ").map((word, n) => [word, 20 + 10 * n] as const),
  ...Object.entries({ single: 1, twice: 2, couple: 2 }),
]);
const SCALES: Record<string, number> = { dozen: 12, hundred: 100, k: 1e3, thousand: 1e3, grand: 1e3, million: 1e6 };

const [HOUR, DAY] = [3600, 86_400];
/** By the pattern of a unit: its kind, and its size in that kind's base. */
const UNITS: [pattern: string, kind: string, size: number][] = [
  ["ms|milliseconds?|毫秒", "duration", 0.001],
  ["s|secs?|seconds?|秒", "duration", 1],
  ["m|mins?|minutes?|分钟", "duration", 60],
  ["h|hrs?|hours?|小时", "duration", HOUR],
  ["d|days?|nights?|天", "duration", DAY],
  ["(?:working|business|work) weeks?", "duration", 5 * DAY],
  ["wks?|weeks?|周", "duration", 7 * DAY],
  ["fortnights?", "duration", 14 * DAY],
  ["months?|个月", "duration", 30 * DAY],
  ["yrs?|years?", "duration", 360 * DAY],
  ["%|per ?cent|percentage points?", "percent", 1],
  ["dollars?|usd|euros?|eur|pounds?|gbp|bucks|quid|元", "money", 1],
  ["ki?b|kilobytes?", "size", 1e3],
  ["mi?b?|megabytes?", "size", 1e6],
  ["gi?b?|gigabytes?", "size", 1e9],
  ["ti?b|terabytes?", "size", 1e12],
];
const UNIT_PATTERNS = UNITS.map(([pattern]) => new RegExp(`^(?:${pattern})$`));

/** Spans of time that are said without a number. */
const IDIOMS: [pattern: string, seconds: number][] = [
  ["(?:an? |one )hour and a half", 1.5 * HOUR],
  ["half(?: an |[- ])hour", HOUR / 2],
  ["(?:a )?quarter(?: of an |[- ])hour", HOUR / 4],
  ["half a day", DAY / 2],
  ["half a year", 180 * DAY],
  ["hourly|(?:the|per|each|every) hour", HOUR],
  ["daily|next (?:working |business )?day|(?:per|each|every) (?:day|night)", DAY],
  ["weekly|(?:per|each|every) week", 7 * DAY],
  ["fortnightly|(?:the )?(?:last|past|previous) fortnight", 14 * DAY],
  ["(?:per|each|every) month", 30 * DAY],
  ["quarterly|(?:per|each|every) quarter", 90 * DAY],
  ["annually|(?:per|each|every) year", 360 * DAY],
];
const IDIOM = new RegExp(`\\b(?:${IDIOMS.map(([pattern]) => `(${pattern})`).join("|")})\\b`, "g");

const WORD = `(?:${[...NUMBER_WORDS.keys()].join("|")}|dozen|hundred|thousand|million)\\b`;
const SPELT = `${WORD}(?:(?:[ -]|(?<=hundred|thousand) and )${WORD}){0,6}`;
const NUMBER = `\\d{1,12}(?:,\\d{3}){0,4}(?:\\.\\d+)?(?:k\\b| (?:thousand|million|grand)\\b)?|${SPELT}`;
const QUALIFIER =
  "(?:(?:business|working|calendar|full|whole|clear|consecutive|straight|more|further|rolling)[ -]){0,2}?";
const QUANTITY = new RegExp(
  `(?<![\\w.#/:])(?<![a-z]-(?=\\d))(?<currency>[$€£¥]|(?:usd|eur|gbp) ?)?(?<number>${NUMBER}|an?(?= ))(?<half> and a half)?` +
    `(?:(?: to | and | or |[-–])[$€£]?(?<upper>${NUMBER}))?(?:[ -]?${QUALIFIER}(?<unit>${UNITS.map(([pattern]) => pattern).join("|")}))?(?![a-z\\d]|[.:/]\\d)`,
  "g",
);
const CLOCK = new RegExp(
  `(?<![\\w:.-])(?:(\\d\\d?)(?:[:.](\\d\\d))? ?[ap]\\.?m\\b|(\\d\\d?):(\\d\\d)(?![:\\d])|(${WORD}|\\d\\d?) (?:o'clock|[ap]m\\b|in the (?:morning|afternoon|evening))|noon|midday|midnight)`,
  "g",
);
/** A number after these is a place in the text or a label, not an amount. */
const POINTER =
  /\b(steps?|parts?|sections?|phases?|stages?|tier|level|sev|severity|priority|option|version|item|rule|and step) $/;
/** Dates, statuses of HTTP in the plural, and the numbers of a list. */
const NO_AMOUNT =
  /\b\d{4}-\d\d-\d\d\S*|\b(?:19|20)\d\d\b(?! ?[a-z%]{1,2}\b)|\b[45]0\ds\b|^\W*\d+(?:[.):]| \||(?:\.\d+)+\.?(?= [[*a-z]{1,2}[a-z]{4}))\s/g;
/** "One" is mostly a pronoun. */
const COUNTS_ONE = /\b(only|exactly|least|most|than|just|needs?|requires?|with|has|have|get|for) (a )?$/;

/** Amounts, durations, counts and times of day, however they are written. */
export function quantitiesIn(written: string): Found[] {
  const found: Found[] = [];
  const take = (kind: string, value: number, at: number, whole: string) => {
    found.push({ kind, value: String(Number(value.toPrecision(9))), span: [at, at + whole.length] });
    return " ".repeat(whole.length);
  };
  const blank = (whole: string) => " ".repeat(whole.length);
  const rest = written
    .toLowerCase()
    .replace(NO_AMOUNT, blank)
    .replace(CLOCK, (whole, hour, minutes, hour24, minutes24, spelt, at) => {
      const hours = numberIn(hour ?? hour24 ?? spelt ?? "12");
      // Prose often leaves out which half of the day it means.
      return take("clock", (hours % 12) * 60 + Number(minutes ?? minutes24 ?? 0), at, whole);
    })
    .replace(IDIOM, (whole, ...groups) =>
      take("duration", IDIOMS[groups.findIndex(Boolean)]?.[1] ?? 0, groups[IDIOMS.length], whole),
    );
  for (const { 0: whole, index, groups = {} } of rest.matchAll(QUANTITY)) {
    const { currency, number = "", half, upper, unit = "" } = groups;
    const isArticle = /^an?$/.test(number);
    if (isArticle && (unit.length < 3 || upper || /^(second|night|min)$/.test(unit))) continue;
    const [, unitKind = "count", size = 1] = (unit && UNITS[UNIT_PATTERNS.findIndex((one) => one.test(unit))]) || [];
    const kind = currency ? "money" : unitKind;
    const before = rest.slice(Math.max(0, index - 16), index);
    const lead = written.slice(0, index);
    const isTitle = /^\W*[A-Z][a-z]+ $/.test(lead) && /^[:.)]/.test(rest.slice(index + whole.length));
    const isVersion = /^\d+\.\d/.test(number) && /\b[A-Z]\S{0,20} $/.test(lead.slice(-24));
    if (kind === "count" && (POINTER.test(before) || isTitle || isVersion)) continue;
    if (
      kind === "count" &&
      number === "one" &&
      !COUNTS_ONE.test(before) &&
      !/^ [a-z]{6}/.test(rest.slice(index + 3, index + 10))
    )
      continue;
    for (const amount of [isArticle ? "1" : number, ...(upper ? [upper] : [])]) {
      const value = (numberIn(amount) + (half ? 0.5 : 0)) * (currency && unit === "m" ? 1e6 : currency ? 1 : size);
      take(kind, kind === "duration" && value === 365 * DAY ? 360 * DAY : value, index, whole);
    }
  }
  return found;
}

function numberIn(number: string): number {
  let [total, group] = [0, 0];
  for (const word of number.replaceAll(",", "").match(/[\d.]+|[a-z]+/g) ?? []) {
    const scale = SCALES[word];
    if (scale === undefined) group += NUMBER_WORDS.get(word) ?? (Number(word) || 0);
    else if (scale < 1000) group = (group || 1) * scale;
    else [total, group] = [total + (group || 1) * scale, 0];
  }
  return total + group;
}
