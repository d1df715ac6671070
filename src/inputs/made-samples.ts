import { range } from "es-toolkit/math/range";

const WORDS = ["alder", "birch", "cedar", "elm"];
const MOST_MARKS = 8;
const MOST_SEPARATORS = 3;

/** Documents for a format that a skill has no sample of, built from what its code tests for and splits on. */
export function madeSamples(dictionary: string[]): string[] {
  const separators = dictionary.filter((phrase) => /^\s?[^\p{L}\p{N}\s]{1,2}\s?$|^\t$/u.test(phrase));
  const marks = dictionary.filter((phrase) => !/\p{L} \p{L}/u.test(phrase)).slice(0, MOST_MARKS);
  const records = (linesOf: (word: string, number: number) => string[]) =>
    `${WORDS.flatMap((word, n) => linesOf(word, 12 + 7 * n)).join("\n")}\n`;
  const marked = [
    records((_, number) => marks.map((mark) => `${mark}${number}`)),
    records((word, number) => marks.flatMap((mark) => [`${mark}${word}`, `${word.toUpperCase()}${number}`])),
    records(() => marks),
  ];
  const split = separators
    .slice(0, MOST_SEPARATORS)
    .flatMap((separator) =>
      [2, 3, 5].map((width) =>
        records((word, number) => [[word, ...range(width - 1).map((n) => number + n)].join(separator)]),
      ),
    );
  return [...(marks.length ? marked : []), ...split];
}
