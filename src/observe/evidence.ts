import { resultFiles } from "../normalise/content.js";
import { NOISE } from "../normalise/noise.js";
import { surfaceOf, withoutEnvelope } from "../normalise/surface.js";
import { termsOf } from "../normalise/tokens.js";
import { type Atom, type Printed, readValues } from "../normalise/values.js";
import type { Sample } from "./session.js";

/** Fewer words of its own than this, around an echo, are a bare "ok". */
const FEWEST_OWN_TERMS = 10;
const NOTHING_FOUND = /^\W*(no|nothing|0|none)\b|\b(no \w+ (\w+ )?found|is empty)\b|没有|暂无/i;

export function isEcho({ content, given }: Printed): boolean {
  // The larger of two numbers is a result.
  if (given.scalars.length > 1 && given.scalars.every((input) => Number.isFinite(Number(input)))) return false;
  const text = content.join("\n").trim();
  const readings = [text, withoutEnvelope(text, given.words).trim()];
  return given.texts.some((input) => readings.includes(input.trim()));
}

/** What is left of a result once its input, wherever it is repeated whole, is taken out. */
export function residueOf({ content, given }: Printed): string {
  if (isEcho({ content, given })) return "";
  const without = (text: string, input: string) => {
    const at = text.indexOf(input);
    const neighbours = (text[at - 1] ?? "") + (text[at + input.length] ?? "");
    return at < 0 || /[\w:/-]/.test(neighbours) ? text : text.replace(input, "");
  };
  return given.texts.reduce((text, input) => without(text, input.trim()), content.join("\n")).trim();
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
  const ended = samples.filter((sample) => !sample.failure);
  const results = ended.filter((sample) => sample.content.length && !isEcho(sample));

  // Only a template that repeats its input gives the same residue every time.
  const varies = new Set(ended.map((sample) => surfaceOf(residueOf(sample)))).size > 1;
  if (!varies) return results.find(isTemplateOfInput(results, ended.length === 1 && samples.length > 1));
  const atoms = readValues(results, isOwnWord);
  const isComputed = (atom: Atom) => ["value", "category"].includes(atom.role) && atom.number !== 0;
  return (
    results.find((_, n) => atoms[n]?.some(isComputed)) ??
    results.find(
      (sample) =>
        writes(sample) || (!isEmpty(sample) && termsOf(sample.content.join().replaceAll(NOISE, "")).length > 0),
    )
  );
}

/** Among results that are all alike but for their input, tells a filled-in template from a bare "ok". */
function isTemplateOfInput(results: Sample[], isOnlyOneTaken: boolean): (sample: Sample) => boolean {
  const repeatsInput = new Set(results.map(({ content }) => content.join())).size > 1;
  return (sample) => {
    const words = ownTerms(sample).size;
    if (writes(sample)) return words >= FEWEST_OWN_TERMS || (repeatsInput && words > 0);
    if (isEmpty(sample)) return false;
    return isOnlyOneTaken ? /\d/.test(residueOf(sample)) : repeatsInput && words >= FEWEST_OWN_TERMS;
  };
}

function writes({ observation }: Sample): boolean {
  return resultFiles(observation).length > 0;
}

export function isEmpty(sample: Sample): boolean {
  const residue = residueOf(sample);
  return (
    /^[[\]{}\s]+$/.test(residue) || NOTHING_FOUND.test(residue) || (/\b0\b/.test(residue) && !/[1-9]/.test(residue))
  );
}
