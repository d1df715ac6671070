import { memoize } from "../../base/memoize.js";
import type { Skill } from "../../catalog/skill.js";
import { mapPair, type Pair, SIDES } from "../../compare/pair.js";
import { type Loss, passesMore, type Shortfall } from "../../compare/shortfall.js";
import type { Procedure, Quote } from "../../drivers/procedure/procedure.js";
import { readText } from "../../entries/sources.js";
import type { Divergence } from "../../procedures/divergence.js";
import { compareProcedures, hasUnreadCode, isDrift, readProcedure } from "../../procedures/index.js";
import { describeQuote } from "../../rules/procedure.js";
import { redactSecrets } from "../../secrets/redact.js";
import { shippedSecrets } from "../../secrets/shipped.js";
import { isRepeated, missingSentences, sentencesOf } from "./sentences.js";

const LIST_ITEM = /^\s*(?:\d+[.)]|[-*+])\s/;
/** An option, a variable or a script. */
const USAGE = /`(?:--?\w|[A-Z][A-Z_]+`)|\w\.(?:py|sh|[cm]?js)\b/;

const partOf = ({ file, line, text }: Quote) => `${file}:${line} ${text.length}`;

/**
 * What the first skill tells an agent, and the second does not. Runs nothing. Commands are kept apart, since runs
 * compare them better. With `wereScriptsRun`, what the instructions say of how to call a script is left to those runs.
 */
export async function readShortfall(
  skills: Pair<Skill>,
  wereScriptsRun: boolean,
): Promise<Record<Divergence["about"], Shortfall>> {
  const procedures = mapPair(skills, (skill) => readProcedure(skill));
  const [mine, theirs] = procedures;
  const secrets = skills.flatMap(({ folder }) => (folder ? shippedSecrets(folder) : []));
  // Masked before it is clipped, since no mask knows half a secret.
  const says = (quote: Quote) => `says: ${describeQuote({ ...quote, text: redactSecrets(quote.text, secrets) })}`;
  const lossOf = (quote: Quote): Loss => ({ part: partOf(quote), text: says(quote) });
  // A pointer to the skill that takes over is no loss either.
  const matters = ({ text }: Quote) =>
    !(wereScriptsRun && USAGE.test(text)) && !(skills[1].name.includes("-") && text.includes(skills[1].name));
  const empty = (): Shortfall => ({ lost: [], changed: [], unsure: [], held: [] });
  const found = { commands: empty(), instructions: empty() };
  const isUnread = [hasUnreadCode(mine, theirs), hasUnreadCode(theirs, mine)];
  if (isUnread[0]) found.commands.unsure.push("has a script that could be neither run nor read");

  const { divergences } = await compareProcedures(procedures, { isOneJob: true });
  const settled = new Set<string>();
  for (const { quotes, about } of divergences.filter(isDrift)) {
    const [own, other] = quotes;
    if (!own || (about === "instructions" && !matters(own))) continue;
    settled.add(own.text);
    const { lost, changed, unsure } = found[about];
    if (other && !hasMoreArguments(procedures, [own, other]))
      changed.push(...SIDES.map((side) => ({ side, text: says(side ? other : own) })));
    // A script that could not be read may do anything.
    else if (about === "commands" && isUnread[1] && !other) unsure.push(says(own));
    else lost.push(lossOf(own));
  }

  const linesOf = memoize((file: string) => readText(skills[0].folder ?? "", file)?.split("\n") ?? []);
  const isListed = ({ file, line }: Quote) => !wereScriptsRun && LIST_ITEM.test(linesOf(file)[line - 1] ?? "");
  const isOpen = (quote: Quote) => matters(quote) && !settled.has(quote.text);
  const { lost, unsure } = missingSentences(mine, theirs, isListed);
  found.instructions.lost.push(...lost.filter(isOpen).map(lossOf));
  found.instructions.unsure.push(...unsure.filter(isOpen).map(says));

  const parted = new Set([...divergences.flatMap(({ quotes: [own] }) => own ?? []), ...lost].map(partOf));
  const held = (quotes: Quote[]) => quotes.map(partOf).filter((part) => !parted.has(part));
  found.commands.held = held(
    mine.steps.flatMap(({ act, quote }) => (theirs.steps.some((step) => step.act === act) ? quote : [])),
  );
  found.instructions.held = held(sentencesOf(mine).filter((sentence) => isRepeated(sentence, theirs)));
  return found;
}

function hasMoreArguments(procedures: Pair<Procedure>, quotes: Pair<Quote>): boolean {
  const [mine, theirs] = mapPair(procedures, ({ steps }, side) =>
    steps.find(({ quote }) => partOf(quote) === partOf(quotes[side])),
  );
  return mine !== undefined && mine.act === theirs?.act && passesMore([mine.step, theirs.step]);
}
