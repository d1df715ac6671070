import { isScalar, type Recipe } from "../drivers/script/recipe.js";
import type { Session } from "../drivers/script/session.js";
import type { Sample, Slot } from "../entries/entry.js";
import { kindOfExtension } from "../entries/slots/extensions.js";
import { madeDocuments } from "../inputs/made-documents.js";
import { madeSamples } from "../inputs/made-samples.js";
import { didWork } from "../trace/trace.js";
import { drawInput } from "./draw.js";
import { takesData } from "./feeds.js";
import { type Found, tryRecipe } from "./try-recipe.js";

/** For a recipe that neither its seeds nor the probes give anything to do: seeds that are made from its code. */
export function onMadeSeeds(session: Session, recipe: Recipe): Promise<Found | undefined> {
  const feedOf = ({ name }: Slot) => recipe.feeds.find(({ slot }) => slot === name);
  const fed = recipe.entry.slots.filter((slot) => takesData(slot) && feedOf(slot));
  const takers = fed.filter((slot) => !slot.choices && (takesDocument(slot) || feedOf(slot)?.as === "path"));
  return takers.length ? onDocuments(session, recipe, takers) : onWords(session, recipe, fed);
}

function takesDocument({ role, place, kinds, extension }: Slot): boolean {
  const mayBeFile = role === "either" && (extension !== undefined || kinds.some((kind) => !isScalar(kind)));
  return role === "path" || place.at === "stdin" || mayBeFile;
}

/** Each phrase of its dictionary as its one value. */
async function onWords(session: Session, recipe: Recipe, slots: Slot[]): Promise<Found | undefined> {
  if (slots.length !== 1 || slots[0]?.choices) return undefined;
  const accepted: string[] = [];
  for (const phrase of session.subject.dictionary().filter((one) => !one.startsWith("-")))
    if (await works(session, seeded(recipe, slots, { examples: [phrase] }))) accepted.push(phrase);
  return accepted.length ? (await tryRecipe(session, seeded(recipe, slots, { examples: accepted }))).found : undefined;
}

/** The first document with the fields that it reads that gives it work, or else all that do of those built of its dictionary. */
async function onDocuments(session: Session, recipe: Recipe, slots: Slot[]): Promise<Found | undefined> {
  const { kinds = [], extension = "" } = slots[0] ?? {};
  const withSamples = (samples: Sample[]) => seeded(recipe, slots, { examples: [], samples });
  const tryOn = async (sample: Sample) =>
    (await works(session, withSamples([sample]))) ? (await tryRecipe(session, withSamples([sample]))).found : undefined;
  const dictionary = session.subject.dictionary();
  const isOfKind = (made: Sample) => kinds.some((kind) => kind === kindOfExtension(made.extension));
  const documents = madeDocuments(session.subject.fieldsRead(), dictionary);
  const fitting = documents.filter(isOfKind);
  for (const document of fitting.length || kinds.length || extension ? fitting : documents) {
    const found = await tryOn({ ...document, isMade: true });
    if (found) return found;
  }
  const accepted: Sample[] = [];
  for (const text of madeSamples(dictionary)) if (await tryOn({ text, extension })) accepted.push({ text, extension });
  return accepted.length ? (await tryRecipe(session, withSamples(accepted))).found : undefined;
}

async function works(session: Session, recipe: Recipe): Promise<boolean> {
  return didWork(await session.sample(recipe, drawInput(session, recipe, 0)));
}

function seeded({ entry, feeds }: Recipe, slots: Slot[], seeds: Pick<Slot, "examples" | "samples">): Recipe {
  return {
    feeds: feeds.map((feed) => {
      const slot = slots.find(({ name }) => name === feed.slot);
      const as = seeds.samples && slot?.place.at !== "stdin" ? "path" : feed.as;
      return slot ? { ...feed, as, sources: ["example"] } : feed;
    }),
    entry: {
      ...entry,
      examples: [],
      slots: entry.slots.map((slot) => (slots.includes(slot) ? { ...slot, required: true, ...seeds } : slot)),
    },
  };
}
