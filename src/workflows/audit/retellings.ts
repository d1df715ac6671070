import type { Skill } from "../../catalog/skill.js";
import { mapPair, otherSide, type Pair, SIDES } from "../../compare/pair.js";
import type { Procedure } from "../../drivers/procedure/procedure.js";
import { candidatePairs, compareProcedures, readProcedure } from "../../procedures/index.js";
import { sentencesOf, shareRepeated } from "./sentences.js";

/** The share of one text's sentences, or of its figures, that another must repeat, and how many that takes. */
const RETOLD = 0.65;
const FEWEST = { sentences: 2, figures: 3 };

/**
 * For each of `sought`, those of `skills` that have most of their sentences or figures in common with it. That
 * is too little for a sweep to call two short texts one job, and enough to look at before one of them is deleted.
 */
export async function findRetellings(sought: Skill[], skills: Skill[]): Promise<Pair<Skill>[]> {
  const procedures = skills.map((skill) => readProcedure(skill));
  const retellings: Pair<Skill>[] = [];
  for (const positions of candidatePairs(procedures, (position) => sought.includes(skills[position] as Skill))) {
    const pair = mapPair(positions, (position) => procedures[position] as Procedure);
    if (haveSameFigures(pair) || (haveSameSentences(pair) && !(await areApart(pair))))
      retellings.push(mapPair(positions, (position) => skills[position] as Skill));
  }
  return retellings;
}

function haveSameSentences(pair: Pair<Procedure>): boolean {
  return SIDES.some(
    (side) =>
      sentencesOf(pair[side]).length >= FEWEST.sentences && shareRepeated(pair[side], pair[otherSide(side)]) >= RETOLD,
  );
}

/** Only of two policies: where there are steps, those say what the job is. */
function haveSameFigures(pair: Pair<Procedure>): boolean {
  const [mine, theirs] = mapPair(pair, figuresOf);
  const shared = mine.filter((figure) => theirs.includes(figure)).length;
  const isProse = pair.every(({ steps, opaque }) => steps.length + opaque.length === 0);
  return isProse && shared >= Math.max(FEWEST.figures, Math.max(mine.length, theirs.length) * RETOLD);
}

/** Amounts with a unit, channels and addresses. Any two texts may share a bare number. */
function figuresOf({ facts }: Procedure): string[] {
  const telling = facts.filter(
    ({ kind, isLoose }) => !isLoose && /^(money|duration|percent|size|clock|channel|address)/.test(kind),
  );
  return [...new Set(telling.map(({ kind, value }) => `${kind} ${value}`))];
}

/** One text around different commands is a template. */
async function areApart(procedures: Pair<Procedure>): Promise<boolean> {
  const [mine, theirs] = mapPair(procedures, ({ steps, opaque }) => [...steps.map(({ act }) => act), ...opaque]);
  const shareNoStep = mine.length > 0 && theirs.length > 0 && !mine.some((act) => theirs.includes(act));
  return shareNoStep || (await compareProcedures(procedures)).verdict === "distinct";
}
