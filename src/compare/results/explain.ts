import { stemmer } from "stemmer";
import { share } from "../../base/share.js";
import { clip } from "../../base/wording.js";
import { residueOf } from "../../trace/answer.js";
import type { Atom } from "../../trace/fields.js";
import { parseJsonStructure } from "../../trace/json.js";
import { MOST } from "../costs.js";
import { mapPair, otherSide, type Pair, perSide, SIDES } from "../pair.js";
import { type Remainder, remainder, type Trial } from "../trial.js";
import { explainFields, learnCorrespondence } from "./correspond.js";
import { onlyRespaces } from "./edits.js";
import { findsNothing, type Read, type Reading } from "./reading.js";
import { learnRenaming, type Renaming } from "./renaming.js";
import { answersIn } from "./score.js";
import { bareText, spacedText, type TextOf, textDifferences, wholeText, withoutNumbers } from "./text.js";
import { otherUnits } from "./units.js";
import { describeAtom } from "./values.js";

export type Explainer = (trial: Trial) => Remainder;

/** Learns the strictest way in which the two results agree as a rule, and gives what that leaves over on any trial. */
export function learnExplainer(reading: Reading, acts: boolean): Explainer {
  const explain = reading.form === "answers" ? answerExplainer(reading) : resultExplainer(reading, acts);
  return (trial) => {
    const [a, b] = mapPair(trial.traces, ({ content }) => content.join("\n"));
    return a === b ? remainder() : explain(trial);
  };
}

function answerExplainer({ telling }: Reading): Explainer {
  const answersOf = answersIn(telling);
  const phrasesOf = ({ traces }: Trial) => mapPair(traces, (trace) => residueOf(trace).toLowerCase());
  const [meanings, phrases] = [({ traces }: Trial) => answersOf(traces), phrasesOf].map((read) => {
    const rename = learnRenaming(telling.map(({ trial }) => read(trial)));
    return (trial: Trial) => explainPhrases(rename, read(trial), trial);
  }) as Pair<Explainer>;
  return (trial) => {
    const { differences } = meanings(trial);
    return differences.length ? remainder({ differences }) : remainder({ ...phrases(trial), differences });
  };
}

function resultExplainer(reading: Reading, acts: boolean): Explainer {
  const { form, readers, telling } = reading;
  const correspondence = learnCorrespondence(form === "text" ? [] : telling, acts);
  const agreeing = telling.filter(({ atoms }) => !explainFields(correspondence, atoms).differences.length);
  const rename = learnRenaming(agreeing.map(({ atoms }) => categoriesIn(atoms)));
  const isAlike = (textOf: TextOf, { traces }: Trial) => textOf(traces[0]) === textOf(traces[1]);
  const holdsAsRule = (textOf: TextOf, reads: Read[]) => share(reads, ({ trial }) => isAlike(textOf, trial)) > MOST;
  const product = productOf(reading);
  const layout = acts ? undefined : [wholeText, bareText].find((textOf) => holdsAsRule(textOf, agreeing));

  return (trial) => {
    const asText = (textOf: TextOf) => remainder({ differences: textDifferences(mapPair(trial.traces, textOf)) });
    if (product) return isAlike(product, trial) ? remainder({ explained: ["layout"] }) : asText(product);
    const atoms = mapPair(readers, (read, side) => read(trial.traces[side], "whole"));
    if (findsNothing({ trial, atoms })) return remainder();
    const fields = explainFields(correspondence, atoms);
    if (fields.differences.length) return fields;
    if (layout && !isAlike(withoutNumbers(layout), trial)) return asText(layout);
    const categories = acts ? {} : explainPhrases(rename, categoriesIn(atoms), trial);
    const units = otherUnits(trial.traces);
    return remainder(fields, categories, {
      differences: units,
      doubts: otherConstants(atoms),
      explained: layout ? [] : ["layout"],
    });
  };
}

/** The text to hold equal, where the text itself is what the two are for. */
function productOf({ form, telling }: Reading): TextOf | undefined {
  const isAlways = (test: (read: Read) => boolean) => telling.every(test);
  const inOneEnvelope = isAlways(
    ({ trial }) => new Set(trial.traces.map(({ content }) => content.some(parseJsonStructure))).size === 1,
  );
  if (form === "text") return inOneEnvelope ? wholeText : bareText;
  if (form !== "rearranged") return undefined;
  const isJson = (texts: string[]) => texts.some(parseJsonStructure);
  if (isAlways(({ trial }) => trial.traces.every(({ content, given }) => given.structured && isJson(content))))
    return isAlways(({ trial }) => isJson(trial.traces[0].given.texts)) && onlyRespaces(telling)
      ? spacedText
      : bareText;
  const isBareDocument = ({ trial: { traces }, atoms }: Read) => {
    const { structured, scalars, words } = traces[0].given;
    return !structured && !scalars.length && atoms.flat().every(({ text }) => words.has(text));
  };
  return share(telling, isBareDocument) > MOST ? bareText : undefined;
}

/** Each side's own words for this result, such as "healthy", but for those that the other prints too. */
function categoriesIn(atoms: Pair<Atom[]>): Pair<string> {
  const stems = mapPair(atoms, (all) => all.map(({ text }) => stemmer(text)));
  return perSide((side) => {
    const theirs = new Set(stems[otherSide(side)]);
    const own = stems[side].filter((stem, n) => atoms[side][n]?.role === "category" && !theirs.has(stem));
    return [...new Set(own)].sort().join(" ");
  });
}

/** A renaming that fails both ways is a disagreement. One that fails one way only means that the other side says more. */
function explainPhrases(rename: Renaming, phrases: Pair<string>, { traces }: Trial): Remainder {
  const broken = SIDES.filter((side) => ![undefined, phrases[otherSide(side)]].includes(rename(phrases[side], side)));
  const said = mapPair(traces, ({ content }) => content.join("\n").trim());
  const [coarser, both] = broken;
  if (both !== undefined) return remainder({ differences: textDifferences(said) });
  if (coarser === undefined) return remainder({ explained: phrases[0] === phrases[1] ? [] : ["renaming"] });
  const side = otherSide(coarser);
  return remainder({ abilities: [{ side, text: `tells more cases apart: ${clip(JSON.stringify(said[side]), 90)}` }] });
}

/** A number that never moves, such as a rate, is no value. But under one name it should be one number. */
function otherConstants(atoms: Pair<Atom[]>) {
  const named = mapPair(atoms, (all) =>
    all.filter(({ role, name, number }) => role === "constant" && name && number !== undefined),
  );
  return SIDES.flatMap((side) =>
    named[side]
      .filter((atom) => named[otherSide(side)].some(({ name, text }) => name === atom.name && text !== atom.text))
      .map((atom) => ({ side, text: `always gives ${describeAtom(atom)}` })),
  );
}
