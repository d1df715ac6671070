import { crc32 } from "node:zlib";
import { parseJson } from "../normalise/json.js";
import type { ProbeKind, ProbeSet } from "../probes/probe.js";

const DATE = /\d{4}-\d\d-\d\d/g;
const DIGITS = /\d+/g;
/** The last word that is not a file extension. */
const LAST_WORD = /(?<![.\p{L}])\p{L}{2,}(?=(?:\.\p{L}+)*[^\p{L}]*$)/u;
/** Small enough for a month, an hour or a prefix length; few enough to repeat; on both sides of ten. */
const SMALL_NUMBERS = [1, 2, 3, 7, 9, 10, 11, 12];

/**
 * A new value in the shape of a documented one, for a slot that refuses every probe:
 * "/docs/start.html" keeps its slashes and its ending, and a ticker keeps its length.
 * It depends on the shape alone, so two skills whose examples look alike get the same values.
 */
export function varyExample(probes: ProbeSet, example: string, round: number): string {
  let turn = 0;
  const pick = <T>(items: readonly T[]) => items[(crc32(`${round} ${turn++} variation`) % 9973) % items.length] as T;
  const plain = (kind: ProbeKind) => {
    const { content } = pick(probes.of(kind).filter(({ edge }) => !edge));
    return content.type === "text" ? content.text : "";
  };
  const otherDigits = (digits: string) =>
    digits.length > 3
      ? [...digits].map(() => pick([..."123456789"])).join("")
      : String(pick(SMALL_NUMBERS)).padStart(digits.startsWith("0") ? digits.length : 0, "0");
  const varyText = (text: string) => {
    if (text.match(DATE)) return text.replace(DATE, () => plain("date"));
    if (text.match(DIGITS)) return text.replace(DIGITS, otherDigits);
    return text.replace(LAST_WORD, (word) =>
      word === word.toUpperCase() ? plain("identifier").slice(0, word.length).toUpperCase() : plain("identifier"),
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
