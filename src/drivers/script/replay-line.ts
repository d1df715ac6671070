import { isUtf8 } from "node:buffer";
import { pasteableLine } from "../../base/shell-line.js";
import type { Call } from "../../sandbox/contract.js";
import type { Layout } from "./layout.js";

type Mask = (text: string) => string;

/** What follows `skilltwin run SKILL` to repeat a layout. Each word is masked and then quoted, never the other way round. */
export function replayLine({ calls, placements, circumstance }: Layout, mask: Mask): string {
  const files = placements.flatMap((placement) =>
    "text" in placement
      ? ["--text", `${placement.name}=${mask(placement.text)}`]
      : ["--probe", `${placement.name}=${placement.probe.id}`],
  );
  const masked = JSON.stringify(circumstance, (_, value) => (typeof value === "string" ? mask(value) : value));
  return pasteableLine([...files, ...(circumstance ? ["--world", masked] : []), ...callWords(calls, mask)]);
}

function callWords(calls: Layout["calls"], mask: Mask): string[] {
  // A runbook's text stays in its skill: the line only names it.
  if (calls.some(({ of }) => of?.isRunbook)) {
    const valuesOf = (values: Record<string, string | string[]> = {}) =>
      Object.entries(values).flatMap(([slot, value]) => [value].flat().map((word) => `${slot}=${mask(word)}`));
    return ["--entry", "--", ...calls.flatMap(({ of }) => [of?.entry ?? "", ...valuesOf(of?.values)])];
  }
  const [only] = calls;
  if (only && calls.length === 1 && !only.stdin) return ["--", ...wordsOf(only, mask)];
  return ["--", "bash", "-c", calls.map((call) => commandLine(call, mask)).join("; ")];
}

/** One call as a user would type it. */
export function commandLine(call: Call, mask: Mask): string {
  const line = pasteableLine(wordsOf(call, mask));
  if (!call.stdin) return line;
  const input = Buffer.from(call.stdin);
  return isUtf8(input)
    ? `printf %s ${pasteableLine([mask(input.toString())])} | ${line}`
    : `base64 -d <<< ${input.toString("base64")} | ${line}`;
}

function wordsOf({ argv, env = {} }: Call, mask: Mask): string[] {
  const variables = Object.entries(env).map(([name, value]) => `${name}=${value}`);
  return [...(variables.length ? ["env", ...variables] : []), ...argv].map(mask);
}
