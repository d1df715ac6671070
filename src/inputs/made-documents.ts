import { range } from "es-toolkit/math/range";
import { type Expectation, fieldsOf } from "../analysis/replies/expectation.js";
import type { Sample } from "../entries/entry.js";
import { isNumeric } from "../entries/slots/kind-traits.js";
import { hintsOfWords } from "../entries/slots/vocabulary.js";
import { makeJson } from "../world/replies/answer/json.js";
import { type Answer, leafFor } from "../world/replies/answer/leaf.js";

// Data files that hold the fields which a skill's code reads, made as its replies are.

export type MadeDocument = Required<Pick<Sample, "text" | "extension">>;

const RECORDS = 5;
const MOST_COLUMNS = 12;
const KEYS = ["alder", "birch", "cedar"];
const SEPARATORS = { ".csv": ",", ".tsv": "\t" };

/**
 * One in each format that the code may have meant. `words` stand in as columns where it is not seen to read any by name.
 * With an `answer`, that field holds that value throughout.
 */
export function madeDocuments(expected: Expectation, words: string[] = [], answer?: Answer): MadeDocument[] {
  const make = (root: Expectation) =>
    makeJson({ asksForMany: true, subjects: KEYS, items: RECORDS, answer }, { expected: root });
  const record = fieldsOf(expected).length ? expected : (expected.steps?.["[]"] ?? {});
  const lines = [make({ steps: { "[]": record } })].flat().map((one) => `${JSON.stringify(one)}\n`);
  const named = fieldsOf(record);
  const columns = (named.length ? named : words.filter((word) => /^\p{L}\w+$/u.test(word))).slice(0, MOST_COLUMNS);
  return [
    ...(expected.steps ? [{ text: `${JSON.stringify(make(expected), null, 2)}\n`, extension: ".json" }] : []),
    ...(named.length ? [{ text: lines.join(""), extension: ".jsonl" }] : []),
    ...(columns.length ? tablesOf(columns, record, answer) : []),
  ];
}

/** Code may do its sums where they cannot be followed, so the last tables have numbers in every column that could hold them. */
function tablesOf(columns: string[], record: Expectation, answer?: Answer): MadeDocument[] {
  return [false, true].flatMap((hasFigures) => {
    const cell = (column: string, row: number) => {
      const { facts = [] } = record.steps?.[`.${column}`] ?? {};
      return leafFor(
        column,
        { facts: hasFigures && mayBeNumber(column) ? [...facts, "number"] : facts },
        { answer },
        row,
      );
    };
    const rows = [columns, ...range(RECORDS).map((row) => columns.map((column) => cell(column, row)))];
    return Object.entries(SEPARATORS).map(([extension, separator]) => ({
      text: rows.map((row) => `${row.join(separator)}\n`).join(""),
      extension,
    }));
  });
}

function mayBeNumber(column: string): boolean {
  return hintsOfWords(column).at(-1)?.kinds?.some(isNumeric) ?? true;
}
