import { type Expectation, factsOf, literalsOf, mergeExpectations } from "../../../analysis/replies/expectation.js";
import type { CommandEffect, CommandReply } from "../../../sandbox/contract.js";
import { pickedField, pickedRecord } from "../../../syntax/command-query.js";
import { asLines, hasWords, MAX_LINE_LENGTH, wordsOf } from "../../../syntax/command-words.js";
import { PLAIN_REPLY } from "../../../trace/observation.js";
import type { ReplyShape } from "../shape.js";
import type { ReplyVariation } from "../variation.js";
import { makeJson } from "./json.js";
import { knownOutput } from "./known-commands.js";
import { answerFor, leafFor, type Slant } from "./leaf.js";
import { makePage } from "./page.js";
import { pageAskedFor } from "./page-number.js";
import { commandParameters, saltOf } from "./parameters.js";
import { filesWrittenBy } from "./written-files.js";

const ASKS_FOR_JSON = /(?: --?| (?:-o|-f|-of|--?[a-z_-]*(?:output|format))[ =]?| --[a-z]+-)json(?:=| |$)|\{\{ ?json /i;
const JSON_BY_DEFAULT =
  /^(?:aws (?!s3 |.* wait |.*--output)|az (?!.*(?:-o|--output))|gh api |(?:docker|podman)\b.* inspect (?!.*(?:-f|--format)))/;
const ASKS_FOR_MANY = / (?:list|ls|search|ps|inspect)\b|^gh api \S+s\b/;
const TROUBLE = /fail|err|fatal|warn|denied|\bno\b|not|unhealthy|inactive|crash|pending|dead|down/i;
const ALL_PAGES = /^--(?:paginate|all-pages)$/;

export function answerCommand(shape: ReplyShape, effect: CommandEffect, variation: ReplyVariation): CommandReply {
  const words = wordsOf(effect.argv);
  const parameters = variation.distinctIds || variation.secondPage ? commandParameters(words, effect.stdin) : [];
  const slant = { salt: variation.distinctIds ? saltOf(parameters) : undefined, answer: variation.answer };
  const turnsPages = words.some((word) => ALL_PAGES.test(word));
  const pages = variation.secondPage ? (turnsPages ? [1, 2] : [pageAskedFor(parameters)]) : [undefined];
  const stdout = pages.map((page) => asLines(outputOf(shape, words, slant, page))).join("");
  return { status: 0, stdout, files: filesWrittenBy(words) };
}

/** `page` is absent where lists have but one. */
export function outputOf(shape: ReplyShape, words: string[], asked: Slant = {}, page?: number): string {
  const line = words.join(" ").slice(0, MAX_LINE_LENGTH);
  const slant = { ...asked, isSecondPage: page === 2 };
  const expectations = Object.entries(shape.outputs).filter(([pattern]) => hasWords(words, pattern));
  const expected = expectations.map(([, expectation]) => expectation).reduce(mergeExpectations, {});
  // The code builds some commands in ways that the tracer cannot follow.
  const untraced = shape.outputs[""] ?? {};
  const json = () => {
    const start = { expected: shape.json ?? {}, preferred: expected.steps?.json };
    const question = { ...slant, asksForMany: ASKS_FOR_MANY.test(line), wantsAges: shape.prunes };
    return JSON.stringify(page ? makePage(question, start, page).json : makeJson(question, start));
  };

  const record = pickedRecord(words);
  if (record) {
    const made = Object.fromEntries(record.keys.map((key) => [key, leafFor(key, {}, slant)]));
    return JSON.stringify(record.isList ? [made] : made);
  }
  const answer = answerFor("output", slant);
  const field = pickedField(words);
  if (field) {
    const picked = expected.steps?.[`pick ${field}`];
    const value = (picked ? undefined : answer) ?? leafFor(field, picked ?? expected, slant, page === 2 ? 2 : 0) ?? "";
    return /^(?:aws|az) /.test(line) && !/ (?:text|tsv)\b|=(?:text|tsv)\b/.test(line)
      ? JSON.stringify(value)
      : String(value);
  }
  if (ASKS_FOR_JSON.test(line) || JSON_BY_DEFAULT.test(line) || expected.steps?.json) return json();
  // Output that nobody reads would only add noise, and output that is compared must still pass.
  const isId = [expected, untraced].some(({ facts }) => facts?.includes("captured")) && !isCompared(expected);
  const plain = isId ? asked : {};
  const known = knownOutput(line, plain);
  if (known === undefined && untraced.steps?.json) return json();
  if (answer !== undefined) return String(answer ?? "");
  return meetExpectation(known ?? (plain.salt && String(leafFor("id", {}, plain))), expected);
}

function isCompared(expected: Expectation): boolean {
  return factsOf(expected, "=").length + factsOf(expected, ">").length > 0;
}

/** Plain text, changed as little as will pass the checks that the code makes on it. */
function meetExpectation(known: string | undefined, expected: Expectation): string {
  const isNumber = expected.facts?.includes("number") || factsOf(expected, ">").length > 0;
  if (isNumber && Number.isNaN(Number(known ?? "none"))) return factsOf(expected, "=").includes("0") ? "0" : "1";
  const compared = literalsOf(expected).map(String);
  const wanted = String(leafFor("status", expected));
  if (compared.includes(wanted) && !compared.includes(known ?? "")) return wanted;
  const text = known ?? PLAIN_REPLY;
  const sought = factsOf(expected, "has").filter((word) => /^[\w :./()-]+$/.test(word) && !TROUBLE.test(word));
  return [text, ...sought.filter((word) => !text.includes(word))].join("\n");
}
