import { sum } from "es-toolkit/math/sum";
import { Matrix } from "ml-matrix";
import { mapPair, type Pair } from "../../compare/pair.js";
import type { Procedure, Statement } from "../../drivers/procedure/procedure.js";
import { cosineOf } from "../../text/dense-vector.js";
import type { Embedder } from "../../text/embedder.js";
import { MEANING } from "../costs.js";

/** How alike two statements are in meaning, from 0 to 1, where a model has read them. */
export type Meaning = (first: Statement, second: Statement) => number | undefined;

const isSentence = ({ form, role, terms }: Statement) => form === "prose" && role !== "example" && terms.size >= 2;

/** Has a model read some statements of each. */
export async function readMeaning(statements: Pair<Statement[]>, embedder: Embedder): Promise<Meaning> {
  const all = statements.flatMap((own) => [...new Set(own)].filter(isSentence).slice(0, MEANING.sentences));
  const embedded = await embedder.embedAll(all.map(({ text }) => text.replace(/[*`_|]+/g, " ")));
  const vectors = new Map(all.map((statement, n) => [statement, embedded[n]]));
  return (first, second) => {
    const [a, b] = [vectors.get(first), vectors.get(second)];
    return a && b && Math.max(0, (cosineOf(a, b) - MEANING.unrelated) / (1 - MEANING.unrelated));
  };
}

/** From 0 to 1: how much of each says a sentence of the other in other words. Only sentences that pick each other count. */
export async function paraphraseOf(procedures: Pair<Procedure>, shared: Pair<Set<Statement>>, embedder: Embedder) {
  const own = mapPair(procedures, ({ statements }, side) =>
    statements.filter((one) => isSentence(one) && !shared[side].has(one)).slice(0, MEANING.sentences),
  );
  if (own.some((sentences) => sentences.length === 0)) return 0;
  const meaning = await readMeaning(own, embedder);
  const table = new Matrix(own[0].map((a) => own[1].map((b) => meaning(a, b) ?? 0)));
  const mutual = table.max("row").filter((best, row) => best === table.maxColumn(table.maxRowIndex(row)[1] as number));
  return sum(mutual) / Math.sqrt(table.size);
}
