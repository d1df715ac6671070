import type { Sample } from "../drivers/script/session.js";
import { isEcho, isEmpty, ownTerms, residueOf } from "../trace/answer.js";
import { resultFiles } from "../trace/content.js";
import { type Atom, readValues } from "../trace/fields.js";
import { NOISE } from "../trace/noise.js";
import { surfaceOf } from "../trace/surface.js";
import { termsOf } from "../trace/tokens.js";

/** Fewer words of its own than this, around an echo, are a bare "ok". */
const FEWEST_OWN_TERMS = 10;

/** The sample that best shows a skill's own work, among runs of one recipe on different inputs. Undefined if none does. */
export function bestEvidence(samples: Sample[], isOwnWord: (word: string) => boolean): Sample | undefined {
  const acting = samples.filter((sample) => sample.work.length);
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

/** For a script that takes nothing: more than a notice that all is well, or that something is missing. */
export function isFixedResult(sample: Sample): boolean {
  const text = sample.content.join("\n").trim();
  const isLong = text.split("\n").length > 2 || termsOf(text).length >= FEWEST_OWN_TERMS;
  return isLong && !isEmpty(sample) && !/[✓✔✅]|\b(installed|passed|version|demo|example)\b/i.test(text);
}
