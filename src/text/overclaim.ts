import { groupBy } from "../base/group-by.js";
import type { Skill } from "../catalog/skill.js";
import type { TextIndex } from "./text-index.js";

interface Overclaim {
  claimant: Skill;
  owner: Skill;
  borrowed: string[];
  /** How many distinctive terms the owner has. */
  distinctive: number;
  /** Whether the claimant has the heaviest word that is in both the owner's name and its description. */
  takesSubject: boolean;
}

const HEAVIEST = 8;
const MOST_USERS = 2;
const FEWEST_BORROWED = 3;

/** The skills whose description carries at least `share` of another's distinctive terms. */
export function findOverclaims(index: TextIndex, share: number): Overclaim[] {
  const isRare = (term: number) => index.skillsUsing(term) <= MOST_USERS;
  const rareUses = index.skills.flatMap((skill) =>
    index
      .profile(skill)
      .description.filter(({ term }) => index.skillsUsing(term) === MOST_USERS)
      .map((token) => ({ skill, token })),
  );
  const usesOf = groupBy(rareUses, ({ token }) => token.term);

  return index.skills.flatMap((owner) => {
    const {
      name,
      description,
      terms: { dimensions, weights },
    } = index.profile(owner);
    if (dimensions.filter((term) => usesOf.has(term)).length < FEWEST_BORROWED) return [];
    const heaviest = [...dimensions.keys()].sort((a, b) => (weights[b] as number) - (weights[a] as number));
    const distinctive = heaviest
      .slice(0, HEAVIEST)
      .map((at) => dimensions[at] as number)
      .filter(isRare);
    const subject = heaviest
      .map((at) => dimensions[at])
      .find((each) => [name, description].every((tokens) => tokens.some(({ term }) => term === each)));
    const uses = distinctive.flatMap((term) => usesOf.get(term)?.find(({ skill }) => skill !== owner) ?? []);
    return [...groupBy(uses, ({ skill }) => skill)].flatMap(([claimant, taken]) => {
      const claimed = termsBesideMention(index, claimant, owner);
      const borrowed = taken.filter(({ token }) => claimed.has(token.term)).map(({ token }) => token.text);
      const isEnough = borrowed.length >= FEWEST_BORROWED && borrowed.length >= share * distinctive.length;
      const takesSubject = subject === undefined || claimed.has(subject);
      return isEnough ? [{ claimant, owner, borrowed, distinctive: distinctive.length, takesSubject }] : [];
    });
  });
}

/** To name a sibling ("run after deploy-to-staging") is not to claim its job. */
function termsBesideMention(index: TextIndex, claimant: Skill, owner: Skill): Set<number> {
  const text = owner.name.includes("-") ? claimant.description.replaceAll(owner.name, " ") : claimant.description;
  return new Set(index.tokenize(text).map((token) => token.term));
}
