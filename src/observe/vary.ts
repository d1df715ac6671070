import { parseJson } from "../normalise/json.js";
import type { ProbeKind, ProbeSet } from "../probes/probe.js";

const DATE = /\d{4}-\d\d-\d\d/g;
const DIGITS = /(?<![a-z\d])\d+/gi;
/** The last word that is not a file extension. */
const LAST_WORD = /(?<![.\p{L}])\p{L}{2,}(?=(?:\.\p{L}+)*[^\p{L}]*$)/u;

/**
 * A new value in the shape of a documented one, for a slot that refuses every probe:
 * "/docs/start.html" keeps its slashes and its ending, and a ticker keeps its length.
 */
export function varyExample(probes: ProbeSet, example: string, round: number): string {
  let turn = round;
  const next = (kind: ProbeKind) => {
    const plain = probes.of(kind).filter(({ edge }) => !edge);
    const content = plain[turn++ % plain.length]?.content;
    return content?.type === "text" ? content.text : "";
  };
  const otherDigits = (digits: string) =>
    digits.slice(0, -2) + next("count").slice(-Math.min(2, digits.length)).padStart(Math.min(2, digits.length), "1");
  const varyText = (text: string) => {
    if (text.match(DATE)) return text.replace(DATE, () => next("date"));
    if (text.match(DIGITS)) return text.replace(DIGITS, otherDigits);
    return text.replace(LAST_WORD, (word) =>
      word === word.toUpperCase() ? next("identifier").slice(0, word.length).toUpperCase() : next("identifier"),
    );
  };
  const json = parseJson(example);
  if (!json) return varyText(example);
  return JSON.stringify(json, (_key, value) => {
    if (typeof value === "number") return Number(String(value).replace(/^\d+/, otherDigits));
    // A single word in a request is most often one of a fixed few.
    return typeof value === "string" && /[\s\d]/.test(value) ? varyText(value) : value;
  });
}
