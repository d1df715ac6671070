import { otherSide, type Pair, SIDES } from "../../compare/pair.js";
import type { Procedure, Statement } from "../../drivers/procedure/procedure.js";
import { countShared, termsIn } from "../../drivers/procedure/terms.js";
import type { Divergence } from "../divergence.js";

const BAN =
  /(?:^\W*|[,;:] |\b(?:and|but|so|we|you) )(?:never|do not|don['’]t|must (?:not|never)|mustn['’]t|may not|should (?:not|never))\b\W*([^,.;:(]{4,120})/i;
const NEGATION =
  /\b(never|no|not|nor|none|nothing|nobody|without|avoid|cannot|instead|rather|forbidden|banned|prohibited|refuse|only|unless|until|if|when|before|after|once)\b|n['’]t\b|\?/i;
/** A ban with a condition allows the act otherwise. */
const CONDITION = /\b(without|unless|until|if|when|before|after|while|except)\b/i;
const FEWEST_TERMS = 2;

/** What one forbids and the other tells to do. */
export function prohibitionDivergences(procedures: Pair<Procedure>): Divergence[] {
  const rules = procedures.map(({ statements }) =>
    statements.filter(({ form, role }) => form === "prose" && role !== "example"),
  );
  return SIDES.flatMap((side) => {
    const [own = [], theirs = []] = [rules[side], rules[otherSide(side)]];
    return own.flatMap((ban): Divergence[] => {
      const clause = BAN.exec(ban.text)?.[1];
      if (!clause || CONDITION.test(ban.text)) return [];
      const terms = termsIn(clause);
      const act = new Set(terms);
      if (act.size < FEWEST_TERMS) return [];
      const tells = (one: Statement, share: number) =>
        one.terms.has(terms[0] as number) && countShared(act, one.terms) >= Math.max(FEWEST_TERMS, act.size * share);
      const isBan = ({ text, setting }: Statement) => NEGATION.test(`${text} ${setting}`);
      const order = theirs.find((one) => tells(one, 0.75) && !isBan(one));
      if (
        !order ||
        theirs.some((one) => tells(one, 0.5) && isBan(one)) ||
        own.some((one) => tells(one, 0.75) && !isBan(one))
      )
        return [];
      const strength = act.size > FEWEST_TERMS || order.terms.size <= 2 * act.size ? 0.65 : 0.45;
      return [{ quotes: side ? [order, ban] : [ban, order], about: "instructions", strength }];
    });
  });
}
