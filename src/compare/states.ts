import { listSome } from "../base/wording.js";
import { wordsOf } from "../trace/tokens.js";
import type { Trace } from "../trace/trace.js";
import { mapPair, otherSide, type Pair, perSide, SIDES } from "./pair.js";
import type { Vocabulary } from "./results/reading.js";
import type { Remainder } from "./trial.js";

// A skill may be there to say what a number or a reply means: "healthy", "late", "sold out".

const MOST_READ = 2000;

/** Learns from calls that ended well, in every world, and gives what the two conclude differently on one of them. */
export function learnStates(
  ended: Pair<Trace>[],
  vocabularies: Pair<Vocabulary>,
): (traces: Pair<Trace>) => Partial<Remainder> {
  const ownWords = (traces: Pair<Trace>) =>
    mapPair(traces, ({ content, given }, side) => {
      const words = wordsOf(content.join("\n").slice(0, MOST_READ)).filter((word) => !given.words.has(word));
      return [...new Set(words.map((word) => word.toLowerCase()))]
        .filter((word) => !/\d/.test(word) && vocabularies[side](word))
        .sort();
    });
  const said = ended.map(ownWords);
  const isLabel = (word: string, side: 0 | 1) => said.every((words) => words[side].includes(word));
  const statesIn = (words: Pair<string[]>) => mapPair(words, (all, side) => all.filter((one) => !isLabel(one, side)));
  const states = said.map(statesIn);
  const shared = new Set(states.flatMap(([mine, theirs]) => mine.filter((word) => theirs.includes(word))));
  const phrases = states.map((words) => mapPair(words, String));

  return (traces) => {
    const mine = statesIn(ownWords(traces));
    const lines = (words: Pair<string[]>) =>
      SIDES.flatMap((side) => (words[side].length ? { side, text: `says ${listSome(words[side])}` } : []));
    const lone = perSide((side) =>
      mine[side].filter((word) => shared.has(word) && !mine[otherSide(side)].includes(word)),
    );
    if (lone.every(({ length }) => length)) return { differences: lines(lone) };
    // In two wordings, each tells this case from one that the other lumps it with.
    const [first, second] = mapPair(mine, String);
    const crosses =
      phrases.some(([a, b]) => a === first && b !== second) && phrases.some(([a, b]) => a !== first && b === second);
    return crosses ? { doubts: lines(mine) } : {};
  };
}
