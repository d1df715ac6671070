import { resultFiles } from "../normalise/content.js";
import { surfaceOf } from "../normalise/surface.js";
import { termsOf } from "../normalise/tokens.js";
import { readValues } from "../normalise/values.js";
import type { Sample } from "./session.js";

/** Fewer words of its own than this, around an echo, are a bare "ok". */
const FEWEST_OWN_TERMS = 10;
const NOTHING_FOUND = /^\W*(no|nothing|0|none)\b|\b(no \w+ (\w+ )?found|is empty)\b|没有|暂无/i;

export function isEcho({ content, given }: Sample): boolean {
  const text = content.join("\n").trim();
  return given.texts.some((input) => input.trim() === text);
}

/** The terms of a result that did not come from its input. */
export function ownTerms({ content, given }: Sample): Set<string> {
  const input = new Set(given.texts.flatMap(termsOf));
  return new Set(content.flatMap(termsOf).filter((term) => !input.has(term)));
}

/** The sample that best shows a skill's own work, among runs of one recipe on different inputs. Undefined if none does. */
export function bestEvidence(samples: Sample[], isOwnWord: (word: string) => boolean): Sample | undefined {
  const acting = samples.filter((sample) => sample.steps.length);
  if (acting.length) return acting.find((sample) => !sample.failure) ?? acting[0];
  const results = samples.filter((sample) => sample.content.length && !isEcho(sample));
  const around = new Set(
    results.map(({ content, given }) =>
      given.texts.reduce((rest, input) => rest.replace(input.trim(), ""), content.join("\n")).trim(),
    ),
  );
  const isBareOk =
    around.size === 1 &&
    termsOf([...around].join()).length < FEWEST_OWN_TERMS &&
    !results.some(({ observation }) => resultFiles(observation).length);
  if (isBareOk && (results.length > 1 || results.length === samples.length)) return undefined;
  const varies =
    results.length < samples.filter(({ content }) => content.length).length ||
    new Set(results.map((sample) => sample.content.map(surfaceOf).join("\n"))).size > 1;
  const atoms = readValues(results, isOwnWord);
  const computed = results.find((_, n) =>
    atoms[n]?.some((atom) => ["value", "category"].includes(atom.role) && atom.number !== 0),
  );
  if (varies && computed) return computed;
  return results.find((sample, n) => {
    const ownWords = ownTerms(sample).size;
    if (resultFiles(sample.observation).length) return ownWords >= FEWEST_OWN_TERMS || (varies && ownWords > 0);
    const numbers = atoms[n]?.filter((atom) => atom.role !== "echo" && atom.number !== undefined) ?? [];
    const isAllZeros = numbers.length > 0 && numbers.every((atom) => atom.number === 0);
    if (!varies || isAllZeros || NOTHING_FOUND.test(sample.content.join("\n"))) return false;
    const isVerdict = atoms[n]?.some((atom) => atom.role === "wording");
    const isRearranged = ownWords === 0 && !sample.given.tracers.length;
    return ownWords >= FEWEST_OWN_TERMS || isVerdict || isRearranged;
  });
}
