import type { Sample, Session } from "../drivers/script/session.js";
import type { Entry } from "../entries/entry.js";
import type { PackageName } from "../sandbox/packages.js";
import { type SearchResult, searchEntry } from "./search.js";

/** The sandbox's Python and Node give a dummy for each package that this names. */
const VARIABLE = "SKILLTWIN_STAND_INS";
/** What a dummy turns into as text. */
const DUMMY_TEXT = "skilltwin-dummy";
const MOST_STAND_INS = 4;

const wordFor = ({ ecosystem, name }: PackageName) => `${ecosystem}:${name}`;

/** The packages for which every call of an entry gets a dummy. */
export function standInsOf({ fixed = [] }: Entry): PackageName[] {
  const words = fixed.flatMap(({ place, value }) =>
    place.at === "env" && place.variable === VARIABLE ? value.split(" ") : [],
  );
  return words.map((word) => word.split(":")).map(([ecosystem, name]) => ({ ecosystem, name }) as PackageName);
}

/**
 * Searches again with a dummy for each package that is missing, so that a logging import cannot hide the steps behind
 * it. The dummies belong to the one entry, so no other entry's result can come from them.
 */
export async function withStandIns(session: Session, entry: Entry, failed: SearchResult): Promise<SearchResult> {
  const words: string[] = [];
  let result = failed;
  while (words.length < MOST_STAND_INS) {
    const missing = (result.type === "found" ? result.example : result).failure?.missing;
    if (!missing || words.includes(wordFor(missing))) break;
    words.push(wordFor(missing));
    const setting = { place: { at: "env", variable: VARIABLE } as const, value: words.join(" ") };
    result = await searchEntry(session, { ...entry, fixed: [...(entry.fixed ?? []), setting] }, { isBrief: true });
  }
  return result.type === "found" && hasOwnSteps(result.example) ? result : failed;
}

/** Only steps count, since a result may be the dummy's; and only if the dummy had no part in them. */
function hasOwnSteps({ work }: Sample): boolean {
  return work.length > 0 && !JSON.stringify(work).includes(DUMMY_TEXT);
}
