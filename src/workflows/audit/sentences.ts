import type { Procedure, Statement } from "../../drivers/procedure/procedure.js";
import { countShared, termsIn } from "../../drivers/procedure/terms.js";

/** The share of a sentence's terms that one sentence of another text must have to repeat it. */
const REPEATED = 0.7;
/** With this share it is on the same matter, and with less than that in a whole text, the matter is unheard of there. */
const ON_ITS_MATTER = 0.5;
const HEARD_OF = 0.3;
/** The share of a text's sentences that must be repeated before any that is missing says something. */
const CARRIED_OVER = 0.5;

const BINDING =
  /\b(must|never|always|forbidden|at (most|least)|no more than|only (if|when|after|with|once)|requires?|approv\w+|before|unless)\b|(^\W*|[,;:] |\b(and|but|so|you) )(do not|don['’]t|only|make sure|ensure|avoid)\b/i;

/** Whether a sentence is laid out as a step. */
type IsListed = (sentence: Statement) => boolean;

export function sentencesOf({ statements }: Procedure): Statement[] {
  return statements.filter(({ form, role, terms }) => form === "prose" && role !== "example" && terms.size >= 2);
}

function bestShare({ terms }: Statement, other: Procedure): number {
  return Math.max(0, ...other.statements.map((one) => countShared(terms, one.terms))) / terms.size;
}

export const isRepeated = (sentence: Statement, other: Procedure) => bestShare(sentence, other) >= REPEATED;

export function shareRepeated(procedure: Procedure, other: Procedure): number {
  const sentences = sentencesOf(procedure);
  return sentences.filter((sentence) => isRepeated(sentence, other)).length / (sentences.length || 1);
}

/**
 * The instructions of `mine` that `theirs` lacks, and the rules that it may have in other words. Where one text was
 * made from the other, whatever is missing is lost. Between two wordings, that is sure only of a rule on a matter that
 * `theirs` never touches, and only if it has no such sentence of its own, which could be the same rule.
 */
export function missingSentences(mine: Procedure, theirs: Procedure, isListed: IsListed) {
  const isCarriedOver = Math.max(shareRepeated(mine, theirs), shareRepeated(theirs, mine)) >= CARRIED_OVER;
  const isUnheardOf = ({ terms }: Statement, other: Procedure) =>
    countShared(terms, other.terms) < terms.size * HEARD_OF;
  const hasOwnMatter = instructionsOf(theirs).some((one) => isUnheardOf(one, mine));
  const [lost, unsure]: [Statement[], Statement[]] = [[], []];
  for (const sentence of instructionsOf(mine)) {
    const isRule = BINDING.test(sentence.text);
    const isValueGone = hasOwnValue(sentence, mine, theirs);
    if (bestShare(sentence, theirs) >= ON_ITS_MATTER) {
      if (isCarriedOver && isValueGone && isCutShortIn(theirs, sentence)) lost.push(sentence);
    } else if (!isValueGone && hasRewording(sentence, mine, theirs)) continue;
    else if (isCarriedOver && (isRule || isValueGone || isListed(sentence))) lost.push(sentence);
    else if (isRule) (isUnheardOf(sentence, theirs) && !hasOwnMatter ? lost : unsure).push(sentence);
  }
  return { lost, unsure };
}

/** Without the sentences that only restate the description, or lead to a block of code. */
function instructionsOf(procedure: Procedure): Statement[] {
  const { statements, subject } = procedure;
  const announced = new Set(termsIn(subject));
  const leads = new Set(statements.filter(({ text }, n) => text.endsWith(":") || statements[n + 1]?.form === "code"));
  return sentencesOf(procedure).filter(
    (one) => countShared(one.terms, announced) < one.terms.size && (!leads.has(one) || BINDING.test(one.text)),
  );
}

function hasOwnValue(sentence: Statement, mine: Procedure, { facts, statements }: Procedure): boolean {
  return mine.facts.some(({ statement, isLoose, value, span }) => {
    if (statement !== sentence || isLoose || facts.some((fact) => fact.value === value)) return false;
    const spelling = sentence.text
      .slice(...span)
      .replace(/[`"*]/g, "")
      .toLowerCase();
    return !statements.some(({ text }) => text.toLowerCase().includes(spelling));
  });
}

/** Whether a figure of the sentence stands in one that only `theirs` has. */
function hasRewording(sentence: Statement, mine: Procedure, theirs: Procedure): boolean {
  const figures = mine.facts.filter(({ statement, value }) => statement === sentence && /^\d/.test(value));
  return theirs.facts.some(
    ({ kind, value, statement }) =>
      figures.some((own) => own.kind === kind && own.value === value) && !isRepeated(statement, mine),
  );
}

/** Whether a text has the sentence with words left out, and none put in. */
function isCutShortIn({ statements }: Procedure, { terms, text }: Statement): boolean {
  const figures = new Set(text.match(/\d+/g));
  return statements.some(
    (one) =>
      countShared(one.terms, terms) === one.terms.size &&
      one.terms.size >= terms.size * ON_ITS_MATTER &&
      (one.text.match(/\d+/g) ?? []).every((figure) => figures.has(figure)),
  );
}
