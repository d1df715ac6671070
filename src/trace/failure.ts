import { stripVTControlCharacters } from "node:util";
import { clip } from "../base/wording.js";
import { describeLimit } from "../sandbox/limits.js";
import type { PackageName } from "../sandbox/packages.js";
import { contentOf } from "./content.js";
import type { Given } from "./fields.js";
import { leavesOf, parseJsonStructure } from "./json.js";
import type { Observation } from "./observation.js";
import { saidIn } from "./observation.js";
import { wordsOf } from "./tokens.js";

export type Cause =
  "nothing-to-run" | "missing-package" | "refused" | "crashed" | "limit" | "no-evidence" | "unreadable";

export interface Failure {
  cause: Cause;
  /** What it said, or which limit or package. */
  detail: string;
  missing?: PackageName;
  /** No other input would fare better. */
  hopeless?: boolean;
}

const MISSING_PACKAGE: [PackageName["ecosystem"], RegExp][] = [
  ["python", /No module named ['"]?(\w[\w-]*)/],
  ["npm", /Cannot find (?:module|package) '((?:@[\w.-]+\/)?\w[\w.-]*)/],
  ["python", /\bpip3? install (?:-[-\w]+ )*['"]?([a-zA-Z][\w-]*)(?![\w.-]*\.txt)/],
];
const CRASH = /^Traceback \(most recent|^\s+at .*:\d+:\d+\)?$|unbound variable|syntax error|command not found/m;
const BROKEN_CODE = /^(?:SyntaxError|IndentationError|ImportError): (?!.*JSON)/m;
const COMPLAINT =
  /^[^\p{L}\p{N}]*(?:\[?(?:usage|error|fatal|failed|failure|exception)\b\]?[:：!]?\s+\D|usage:?$|(?:unknown|invalid|unsupported|unrecognized|missing|cannot|could not|couldn't|unable to|please (?:provide|specify|set|run|install|enter))\b|用法|使用方法|错误|未知|请提供|请输入|缺少|.{0,12}(?:失败|出错))|❌|✗|\b(?:not found|does not exist|is required|not set|not installed|not configured)\b|不存在|未找到|未配置/iu;
const USAGE = /^\W*(usage|用法|使用方法|available commands|可用命令)\s*[:：]?(\s|$)/imu;

/** Why a call shows nothing of the skill's own work, going by what it printed. Undefined when it seems to have worked. */
export function failureOf(observation: Observation, given: Given): Failure | undefined {
  const { ending, stdout, stderr } = observation;
  if (ending.type === "limit") return { cause: "limit", detail: describeLimit(ending.limit), hopeless: true };
  const complaint = complaintIn(stdout, given);
  const hasResult = contentOf(observation).length > 0;
  if (ending.status === 0 && !complaint && (hasResult || !complaintIn(stderr, given))) return undefined;
  const said = saidIn(observation);
  for (const [ecosystem, pattern] of MISSING_PACKAGE) {
    const name = pattern.exec(said)?.[1];
    const detail = `needs the ${ecosystem === "npm" ? "npm" : "Python"} package ${name}`;
    if (name) return { cause: "missing-package", detail, missing: { ecosystem, name }, hopeless: true };
  }
  if (CRASH.test(stderr)) {
    return { cause: "crashed", detail: gistOf(stderr), hopeless: BROKEN_CODE.test(stderr) };
  }
  // A linter exits with 1 to say that it found something, and a checker to say no.
  const isAnswer =
    linesOf(stdout).length > 3 || (ending.status === 1 && (answersNo(stdout, given) || listsFindings(stdout)));
  if (!complaint && !stderr.trim() && isAnswer) return undefined;
  return { cause: "refused", detail: complaint ?? (gistOf(stderr || stdout) || `exit ${ending.status}`) };
}

/** "invalid", "12 is not a square" or {"valid": false}, but not "not a number", which is a refusal. */
function answersNo(text: string, given: Given): boolean {
  const isOfInput = given.scalars.some((input) => text.startsWith(input));
  return /^\W*(no|false|invalid|fail)\W*$|": ?false\b/i.test(text) || (isOfInput && /\b(not|invalid)\b/i.test(text));
}

/** JSON with a list in it, as {"missing": ["PORT"]}. */
function listsFindings(text: string): boolean {
  return leavesOf(parseJsonStructure(text)).some(
    ({ path }) => path.some((key) => typeof key === "number") && !path.some((key) => /^errors?$/.test(`${key}`)),
  );
}

function complaintIn(text: string, given: Given): string | undefined {
  const json = parseJsonStructure(text) as Record<string, unknown> | undefined;
  if (json) {
    const failed =
      json.ok === false ||
      json.success === false ||
      /^(error|failed|not.?found)$/i.test(String(json.status)) ||
      json.error;
    const isPassedOn =
      given.structured && ["error", "ok", "success", "status"].some((key) => key in json && given.words.has(key));
    return failed && !isPassedOn ? gistOf(JSON.stringify(json.error ?? json.message ?? json)) : undefined;
  }
  const lines = linesOf(text);
  const suspects =
    lines.length > 8 ? [...lines.slice(0, 1), ...lines.slice(0, 8).filter((line) => USAGE.test(line))] : lines;
  const line = suspects.find((candidate) => {
    const match = COMPLAINT.exec(candidate) ?? USAGE.exec(candidate);
    if (!match) return false;
    // A log filter rightly prints the errors that it was given.
    const word = match[0].match(/\p{L}[\p{L} ]*\p{L}/u)?.[0].replace(/ .$/, "") ?? "\0";
    const isVerdict = /^\W*\w+\W*$/.test(text) && !/usage|error/i.test(text);
    // A checker's finding names something in the document that it read.
    const isFinding =
      !/^\W*(usage|error|fatal)/i.test(candidate) &&
      !given.scalars.length &&
      wordsOf(candidate).some(
        (one) => /\p{L}[\d_.-]+\p{L}/u.test(one) && given.texts.some((input) => input.includes(one)),
      );
    return !isVerdict && !isFinding && !given.texts.some((input) => input.includes("\n") && input.includes(word));
  });
  return line && gistOf(line);
}

function linesOf(text: string): string[] {
  return stripVTControlCharacters(text.slice(0, 20_000))
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => /[\p{L}\p{N}]/u.test(line));
}

function gistOf(text: string): string {
  const lines = linesOf(text);
  const named = lines.findLast((line) => /^[\w.]*(Error|Exception)\b.*: |error:/i.test(line));
  const raised = text.includes("Traceback (most recent") ? lines.at(-1) : undefined;
  return clip(named ?? raised ?? lines.find((line) => COMPLAINT.test(line)) ?? lines[0] ?? "", 140);
}
