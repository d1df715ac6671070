import { drawsOn, type Feed, FOLDER_SLOT, type Recipe } from "../drivers/script/recipe.js";
import type { Session } from "../drivers/script/session.js";
import type { Entry } from "../entries/entry.js";
import { isEcho, isEmpty } from "../trace/answer.js";
import { wordsOf } from "../trace/tokens.js";
import { drawInput } from "./draw.js";
import { feedsFor, takesData } from "./feeds.js";
import { type Found, tryRecipe } from "./try-recipe.js";

/** Calls an entry as its authors do. What a seed leaves open, such as a file that is not shipped, comes from the probes. */
export async function trySeeds(session: Session, entry: Entry): Promise<Found | undefined> {
  const [seed] = session.subject.seedsOf(entry);
  if (!seed) return undefined;
  const slots = entry.slots.filter(
    (slot) => slot.required || slot.name in seed || (slot.name in (entry.examples[0] ?? {}) && slot.role === "path"),
  );
  const feeds = [
    ...slots,
    ...(entry.workFolder && !slots.some(({ role }) => role === "path") ? [FOLDER_SLOT] : []),
  ].flatMap((slot): Feed[] => {
    const datum = seed[slot.name];
    if (!datum || !takesData(slot)) return feedsFor(slot, entry).slice(0, 1);
    return [
      { slot: slot.name, as: "sample" in datum && slot.role !== "value" ? "path" : "value", sources: ["example"] },
    ];
  });
  if (!feeds.some((feed) => drawsOn(feed, (source) => source === "example"))) return undefined;
  const recipe = { entry, feeds };
  for (;;) {
    const { sample, found } = await tryRecipe(session, recipe);
    if (found) return found;
    if (!sample.failure) return isResult(sample) ? { recipe, example: sample } : undefined;
    if (!session.learnFrom(sample)) return undefined;
  }
}

/** A documented call that gives a number, or picks from a document, has done its job, though nothing that is made of it works. */
function isResult(sample: Found["example"]): boolean {
  const { content, given } = sample;
  const picks = !given.scalars.length && wordsOf(content.join("\n")).some((word) => given.words.has(word));
  return !isEcho(sample) && !isEmpty(sample) && (picks || /[1-9]/.test(content.join()));
}

/**
 * One recipe for both: probes where they fill the slots that the seeds fill and get as far, since strangers meet on
 * those. The documented call stays the example.
 */
export function withProbes(session: Session, seeded: Found, probed: Found | undefined): Found {
  const isFed = (recipe: Recipe, name: string) => recipe.feeds.some(({ slot }) => slot === name);
  const needed = seeded.recipe.entry.slots.filter(
    (slot) => isFed(seeded.recipe, slot.name) && takesData(slot) && (slot.required || slot.place.at !== "flag"),
  );
  const getsAsFar =
    probed &&
    Boolean(probed.example.work.length) === Boolean(seeded.example.work.length) &&
    Object.keys(drawInput(session, probed.recipe, 0).values).length > 0 &&
    needed.every(({ name }) => isFed(probed.recipe, name));
  return getsAsFar
    ? { recipe: { ...probed.recipe, noisy: probed.recipe.noisy || seeded.recipe.noisy }, example: seeded.example }
    : seeded;
}
