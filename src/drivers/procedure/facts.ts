import type { Fact, Statement } from "./procedure.js";
import { type Found, quantitiesIn } from "./quantities.js";
import { sectionsIn } from "./sections.js";
import { settingsIn } from "./settings.js";

/** Things with a name, by kind. The first group, if there is one, is the name. Earlier rows take their words from later ones. */
const NAMES: [kind: string, pattern: RegExp][] = [
  ["address", /(?<![\w.+-])[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+/g],
  ["link", /\bhttps?:\/\/([\w.-]*\w)[^\s)`>"]*/g],
  ["channel", /(?<![\w&(/#])#(?![\da-f]{3,8}\b)[a-z][\w-]*[a-z\d]/g],
  ["handle", /(?<![\w.])@[a-z][\w/-]*\w/g],
  ["literal", /`"?([^`\s"<>${}]{2,60})"?`/g],
  ["literal", /(?<![\w<${/.-])[a-zA-Z][a-zA-Z\d]*(?:(?:[_/]|-(?=[\w-]*\d)|\.(?=[a-z]{2}))[a-zA-Z\d]+)+(?![\w>}])/g],
  ["label", /\b(?:sev|tier|level|priority|severity|[PLS])[ -]?\d\b/gi],
  ["weekday", /\b((?:mon|tues|wednes|thurs|fri|satur|sun)day)s?\b/gi],
];
const PROPER_NAME = /(?<=[a-z,;] \**)[A-Z][A-Za-z\d]+\b|\b[A-Z][a-z]*[A-Z][A-Za-z\d]*\b/g;
const ROLE =
  /\b(manager|lead|director|vp|vice president|head of|chief|c[efiot]s?o|controller|counsel|legal|finance|security|compliance|hr|owner|admin|commander|captain|dba|supervisor|executive|architect|procurement|treasury|payroll|recruiter)s?\b/gi;

/** Choices of which a rule takes one. Each pattern is one way to choose. */
const CHOICES: Record<string, string[]> = {
  age: ["oldest|earliest", "newest|latest|most recent(?:ly)?|youngest"],
  audience: ["public(?:ly)?", "private(?:ly)?|internal (?:note|comment)"],
  rank: ["highest|higher|largest|larger|greater", "lowest|lower|smallest|smaller|lesser"],
  rounding: ["round(?:ed|s|ing)? up", "round(?:ed|s|ing)? down"],
  days: ["(?:business|working) (?:days?|hours?)", "calendar (?:days?|hours?)"],
  merging: ["squash(?:ed)?", "rebased?", "merge commit"],
  need: ["mandatory|compulsory", "optional"],
  scope: ["includ(?:es?|ed|ing)|inclusive", "exclud(?:es?|ed|ing)|exclusive|not counting"],
  zone: ["utc|gmt", "local time"],
  tax: ["gross|before tax|pre-tax", "net|after tax"],
};
const WAYS = Object.entries(CHOICES).flatMap(([name, ways]) => ways.map((pattern) => ({ name, pattern })));
const CHOICE = new RegExp(`\\b(?:${WAYS.map(({ pattern }) => `(${pattern})`).join("|")})\\b`, "gi");

const LEAVE =
  "approv\\w+|confirm\\w*|permission|sign-?off|go-ahead|consent|ask(?:ing)?|(?:a |an explicit |their )yes|ok(?:ay)?";
/** Whether to get leave first. A double negative asks for it, so that row comes first. */
const CONSENT: [value: string, pattern: RegExp][] = [
  [
    "needed",
    new RegExp(
      `\\b(?:never|not|don't|no|nothing)\\b[^.;]{0,80}\\b(?:without|until|unless|before)\\b[^.;]{0,40}?\\b(?:${LEAVE})\\b`,
      "i",
    ),
  ],
  [
    "waived",
    new RegExp(
      `\\b(?:(?:do not|don't|no need to|never|need not|needn't) (?:need |stop to |wait |pause |for |to |any |an? ){0,4}|without (?:waiting |for |any |an? |further ){0,3}|skip (?:the )?|needs? no )(?:${LEAVE})(?= (?:for (?:${LEAVE})|first|before|from|is\\b|the user (?:first|to confirm))|[^\\w\\s]|$)|\\bno (?:\\w+ )?(?:${LEAVE}) (?:is )?(?:needed|required|necessary)`,
      "i",
    ),
  ],
  [
    "needed",
    new RegExp(
      `\\b(?:wait for|get|needs?|requires?|obtain|ask for|only (?:after|with|once))\\b[^.;]{0,40}?\\b(?:${LEAVE})\\b|\\b(?:ask|confirm|check with)\\b[^.;]{0,40}\\b(?:before|first)\\b|\\bmust (?:be )?(?:approve|confirm|sign)`,
      "i",
    ),
  ],
];
export const MENTIONS_LEAVE = new RegExp(
  `\\b(?:${LEAVE}|check with|sign|yes|agree|authori|bless|green light|say so|review)`,
  "i",
);
/** What follows these, to the end of its clause, fixes nothing. */
const ILLUSTRATION = /\b(?:e\.g\.|for example|for instance|such as|say,)[^);]*|\]\([^)\s]*\)/gi;

const ESTIMATE =
  /(\b(about|around|roughly|approximately|nearly|almost|usually|typically|often|takes?|took|some)\b|~)[^.,;]{0,12}$/i;
const STORY =
  /\b(we (once|had|lost|learned|learnt|spent|used to|measured)|used to|took|cost us|happened|last (year|spring|summer|autumn|winter)|in (19|20)\d\d)\b/i;
export const RULE =
  /\b(must|never|always|only|at (most|least)|no (more|later|fewer|less) than|within|up to|over|under|above|below|limit|maximum|minimum|cap|requires?|needs?)\b/i;

const blank = (text: string) => " ".repeat(text.length);

/** What a statement fixes. */
export function factsIn(statement: Statement): Fact[] {
  const { text, form, role } = statement;
  const found: Found[] = [...settingsIn(text), ...sectionsIn(statement)];
  let rest = form === "code" ? text : text.replace(ILLUSTRATION, blank);
  const take = (kind: string, value: string, at: number, whole: string) => {
    found.push({ kind, value, span: [at, at + whole.length] });
    return blank(whole);
  };
  for (const [kind, pattern] of NAMES) {
    for (const { 0: whole, 1: name = whole, index } of rest.matchAll(pattern)) {
      if (!/[a-z]/i.test(name) || /^\d|^mcp__/.test(name)) continue;
      const value = name.toLowerCase().replace(kind === "label" ? /[ -]|erity|riority/g : /\/$/, "");
      rest = rest.slice(0, index) + take(kind, value, index, whole) + rest.slice(index + whole.length);
    }
  }
  const quantities = quantitiesIn(rest);
  found.push(...quantities);
  if (form === "prose") {
    for (const who of rest.matchAll(ROLE)) take("role", who[1]?.toLowerCase() ?? "", who.index, who[0]);
    const isUnit = (at: number) => quantities.some(({ span }) => span[0] <= at && at < span[1]);
    for (const name of rest.matchAll(PROPER_NAME))
      if (!isUnit(name.index)) take("name", name[0].toLowerCase(), name.index, name[0]);
    for (const choice of text.matchAll(CHOICE)) {
      const way = choice.slice(1).findIndex(Boolean);
      take(`choice ${WAYS[way]?.name}`, String(way), choice.index, choice[0]);
    }
    for (const [value, pattern] of MENTIONS_LEAVE.test(text) ? CONSENT : []) {
      const match = pattern.exec(text.replaceAll("’", "'"));
      if (match && take("consent", value, match.index, match[0])) break;
    }
  }
  const isStory = role === "example" || (STORY.test(text) && !RULE.test(text));
  // "Ten percent is yours, and up to twenty, your manager's": a number with no noun may have any unit.
  const elliptic = found
    .filter(({ kind, span }) => kind === "count" && form === "prose" && /^[,.;]/.test(text.slice(span[1])))
    .flatMap((bare) => ["percent", "money"].map((kind) => ({ ...bare, kind, statement, isLoose: true })));
  const facts = found.map(({ kind, value, span }) => {
    const isLoose =
      isStory ||
      text.startsWith(" ago", span[1]) ||
      (/^\d/.test(value) && ESTIMATE.test(text.slice(Math.max(0, span[0] - 30), span[0])));
    return { kind, value, span, statement, isLoose };
  });
  return [...facts, ...elliptic];
}
