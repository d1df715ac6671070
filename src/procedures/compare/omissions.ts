import { otherSide, type Pair, SIDES } from "../../compare/pair.js";
import { MENTIONS_LEAVE } from "../../drivers/procedure/facts.js";
import type { Procedure, Statement } from "../../drivers/procedure/procedure.js";
import { overlap, termsIn } from "../../drivers/procedure/terms.js";
import { OMISSION } from "../costs.js";
import type { Divergence } from "../divergence.js";
import { echoesOf } from "./echoes.js";
import type { JobScore } from "./one-job.js";

const BINDING = /\b(must|never|always|do not|don['’]t|only (if|when|after)|unless)\b/i;

/** Rules that one has, and of which the other says nothing in any words. `smaller` is a part of the other, and may lack them. */
export function omissions(procedures: Pair<Procedure>, job: JobScore, smaller?: 0 | 1): Divergence[] {
  return SIDES.filter((side) => smaller !== otherSide(side)).flatMap((side) => {
    const [own, other] = [procedures[side], procedures[otherSide(side)]];
    const lacked = [...consents(own, other), ...sections(own, other), ...(job.isNearCopy ? rules(own, other) : [])];
    return lacked.map(
      (quote): Divergence => ({
        quotes: side ? [undefined, quote] : [quote, undefined],
        about: "instructions",
        strength: OMISSION.strength,
      }),
    );
  });
}

function consents({ facts }: Procedure, other: Procedure): Statement[] {
  if (other.statements.some(({ text }) => MENTIONS_LEAVE.test(text))) return [];
  return facts
    .filter(({ kind, value, isLoose }) => kind === "consent" && value === "needed" && !isLoose)
    .map(({ statement }) => statement);
}

/** A section is missing only where the other calls all the rest by the same names. */
function sections({ facts }: Procedure, other: Procedure): Statement[] {
  const required = facts.filter(({ kind, isLoose }) => kind === "section" && !isLoose);
  const lacked = required.filter((fact) => echoesOf(fact, other).length === 0 && termsIn(fact.value).length > 0);
  const named = required.filter(({ value }) =>
    other.facts.some((one) => one.kind === "section" && one.value === value),
  );
  return named.length >= Math.max(2, required.length - 1) ? lacked.map(({ statement }) => statement) : [];
}

/** Between near copies, a rule with no like sentence was added or dropped, not reworded. */
function rules({ statements }: Procedure, other: Procedure): Statement[] {
  return statements
    .filter(
      ({ form, role, text, terms }) => form === "prose" && role !== "example" && terms.size > 1 && BINDING.test(text),
    )
    .filter(({ terms }) => other.statements.every((one) => overlap(terms, one.terms) < OMISSION.reworded));
}
