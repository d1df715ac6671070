import { flagValue, MAX_LINE_LENGTH } from "./command-words.js";

export const TEMPLATE = /^(?:-o=?|--\w+=)?(?:jsonpath=|go-template=|\{\{ ?\.|value\()/;

/** What the command is told to pick out of its own answer, in JMESPath, jq, JSONPath or a template. */
function queryOf(words: string[]): string | undefined {
  const flag = queryFlagOf(words[0]);
  const template = words.find((word) => TEMPLATE.test(word));
  return (template ?? flagValue(words, flag))?.slice(0, MAX_LINE_LENGTH);
}

export function queryFlagOf(program?: string): RegExp {
  if (program === "aws" || program === "az") return /^--query$/;
  return program === "gh" ? /^(?:--jq|-q)$/ : /^(?:--jq|-field|-raw)$/;
}

/** For a query that builds records, such as `.[] | {title, state}` or `Users[].{name: UserName}`. */
export function pickedRecord(words: string[]): { keys: string[]; isList: boolean } | undefined {
  const query = queryOf(words) ?? "";
  const members = /(?<!\{)\{\s*(\w[^{}]*)\}/.exec(query)?.[1];
  if (!members || query.includes("jsonpath")) return undefined;
  const keys = members.split(",").flatMap((member) => /\w+/.exec(member) ?? []);
  return { keys, isList: /^\[|map\(|\]\.\{/.test(query) };
}

/** The last name in a query such as `Reservations[].Instances[].PrivateIpAddress` or `{.status.readyReplicas}`. */
export function pickedField(words: string[]): string | undefined {
  const names = queryOf(words)
    ?.replace(/\[[^\]]*\]|\{(?:end|"[^"]*")\}/g, "")
    .match(/[A-Za-z]\w*/g);
  if (!names || pickedRecord(words)) return undefined;
  if (names.includes("length")) return "count";
  return /^(?:Name|Code)$/.test(names.at(-1) as string) && names.at(-2) === "State" ? "state" : names.at(-1);
}
