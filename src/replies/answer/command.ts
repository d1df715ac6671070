import type { CommandEffect, CommandReply } from "../../sandbox/contract.js";
import { type Expectation, factsOf, mergeExpectations } from "../expectation.js";
import type { ReplyShape } from "../shape.js";
import { makeJson } from "./json.js";
import { knownOutput } from "./known-commands.js";
import { leafFor } from "./leaf.js";
import { asLines, flagValue, hasWords, wordsOf } from "./words.js";
import { filesWrittenBy } from "./written-files.js";

/** Patterns see no more of a call than this, so a long argument costs no time. */
const MAX_LINE_LENGTH = 600;
const ASKS_FOR_JSON = /(?: --?| (?:-o|-f|-of|--?[a-z_-]*(?:output|format))[ =]?| --[a-z]+-)json(?:=| |$)|\{\{ ?json /i;
const JSON_BY_DEFAULT =
  /^(?:aws (?!s3 |.* wait |.*--output)|az (?!.*(?:-o|--output))|gh api |(?:docker|podman)\b.* inspect (?!.*(?:-f|--format)))/;
const ASKS_FOR_MANY = / (?:list|ls|search|ps|inspect)\b|^gh api \S+s\b/;
const TROUBLE = /fail|err|fatal|warn|denied|\bno\b|not|unhealthy|inactive|crash|pending|dead|down/i;

export function answerCommand(shape: ReplyShape, { argv }: CommandEffect): CommandReply {
  const words = wordsOf(argv);
  const output = outputOf(shape, words);
  return { status: 0, stdout: asLines(output), files: filesWrittenBy(words) };
}

function outputOf(shape: ReplyShape, words: string[]): string {
  const line = words.join(" ").slice(0, MAX_LINE_LENGTH);
  const expectations = Object.entries(shape.outputs).filter(([pattern]) => hasWords(words, pattern));
  const expected = expectations.map(([, expectation]) => expectation).reduce(mergeExpectations, {});
  // The code builds some commands in ways that the tracer cannot follow.
  const parsed = expected.steps?.json ?? shape.outputs[""]?.steps?.json;
  const json = () => {
    const start = { expected: shape.json ?? {}, preferred: expected.steps?.json };
    return JSON.stringify(makeJson({ asksForMany: ASKS_FOR_MANY.test(line), wantsAges: shape.prunes }, start));
  };

  const query = queryOf(words);
  const record = query && projectedRecord(query);
  if (record) return record;
  const field = query && selectedField(query);
  if (field) {
    const value = leafFor(field, expected) ?? "";
    return /^(?:aws|az) /.test(line) && !/ (?:text|tsv)\b|=(?:text|tsv)\b/.test(line)
      ? JSON.stringify(value)
      : String(value);
  }
  if (ASKS_FOR_JSON.test(line) || JSON_BY_DEFAULT.test(line) || expected.steps?.json) return json();
  const known = knownOutput(line);
  if (known === undefined && parsed) return json();
  return meetExpectation(known, expected);
}

/** What the command is told to pick out of its own answer, in JMESPath, jq, JSONPath or a template. */
function queryOf(words: string[]): string | undefined {
  const flag = queryFlagOf(words[0]);
  const template = words.find((word) => /^(?:-o=?|--\w+=)?(?:jsonpath=|go-template=|\{\{ ?\.|value\()/.test(word));
  return (template ?? flagValue(words, flag))?.slice(0, MAX_LINE_LENGTH);
}

function queryFlagOf(program?: string): RegExp {
  if (program === "aws" || program === "az") return /^--query$/;
  return program === "gh" ? /^(?:--jq|-q)$/ : /^(?:--jq|-field|-raw)$/;
}

/** For a query that builds records, such as `.[] | {title, state}` or `Users[].{name: UserName}`. */
function projectedRecord(query: string): string | undefined {
  const members = /(?<!\{)\{\s*(\w[^{}]*)\}/.exec(query)?.[1];
  if (!members || query.includes("jsonpath")) return undefined;
  const keys = members.split(",").flatMap((member) => /\w+/.exec(member) ?? []);
  const record = Object.fromEntries(keys.map((key) => [key, leafFor(key, {})]));
  return JSON.stringify(/^\[|map\(|\]\.\{/.test(query) ? [record] : record);
}

/** The last name in a query such as `Reservations[].Instances[].PrivateIpAddress` or `{.status.readyReplicas}`. */
function selectedField(query: string): string | undefined {
  const names = query.replace(/\[[^\]]*\]|\{(?:end|"[^"]*")\}/g, "").match(/[A-Za-z]\w*/g);
  if (!names) return undefined;
  if (names.includes("length")) return "count";
  return /^(?:Name|Code)$/.test(names.at(-1) as string) && names.at(-2) === "State" ? "state" : names.at(-1);
}

/** Plain text, changed as little as will pass the checks that the code makes on it. */
function meetExpectation(known: string | undefined, expected: Expectation): string {
  const isNumber = expected.facts?.includes("number") || factsOf(expected, ">").length > 0;
  if (isNumber && Number.isNaN(Number(known ?? "none"))) return factsOf(expected, "=").includes("0") ? "0" : "1";
  const compared = factsOf(expected, "=").map((literal) => String(JSON.parse(literal)));
  const wanted = String(leafFor("status", expected));
  if (compared.includes(wanted) && !compared.includes(known ?? "")) return wanted;
  const text = known ?? "ok";
  const sought = factsOf(expected, "has").filter((word) => /^[\w :./()-]+$/.test(word) && !TROUBLE.test(word));
  return [text, ...sought.filter((word) => !text.includes(word))].join("\n");
}
