import { groupBy } from "../base/group-by.js";
import { changedFiles, instructionsOf } from "./copy-files.js";
import { areApart, haveOtherAuthors, type Site, siteOf } from "./sites.js";
import type { Skill } from "./skill.js";
import { SKILL_FILE } from "./walk.js";

interface Copy {
  skill: Skill;
  site: Site;
}

/** The copies of one skill, led by the one that its author most likely edits. */
type Family = [Copy, ...Copy[]];

/** The share of words in common from which two namesakes are one skill, and not two that took the same name. */
const KIN = 0.4;
/** Instructions with fewer words than this are alike in unrelated skills. */
const FEWEST_WORDS = 20;
const LONGEST_POINTER = 600;
/** These keep a name that thousands share from costing their square. */
const MOST_FAMILIES = 200;
const MOST_TRIES = 3;

/**
 * Finds the copies of one skill that are laid out per host or packaged. Those that differ get `mirrorOf`.
 * Returns, for each that is only another's copy, the skill that stands for both.
 */
export function foldMirrors(skills: Skill[], roots: readonly string[]): Map<Skill, Skill> {
  const originals = new Map<Skill, Skill>();
  for (const namesakes of groupBy(skills, ({ publisher, name }) => `${publisher}\0${name}`).values()) {
    if (namesakes.length === 1) continue;
    const copies = namesakes.map((skill) => ({ skill, site: siteOf(skill, roots) }));
    for (const family of familiesOf(copies)) foldFamily(family, originals);
  }
  return originals;
}

function familiesOf(copies: Copy[]): Family[] {
  const distance = ({ site }: Copy) => Number(site.host !== "") + 2 * Number(site.pack !== "");
  const families: Family[] = [];
  for (const copy of copies.sort((a, b) => distance(a) - distance(b))) {
    const nearness = ([{ skill }]: Family) => copy.skill.id.split("").findIndex((each, at) => each !== skill.id[at]);
    const family = families
      .slice(-MOST_FAMILIES)
      .filter(([source]) => areApart(source.site, copy.site) && !haveOtherAuthors(source.site, copy.site))
      .sort((a, b) => nearness(b) - nearness(a))
      .slice(0, MOST_TRIES)
      .find(([source]) => areKin(source.skill, copy.skill));
    if (family) family.push(copy);
    else families.push([copy]);
  }
  return families;
}

function foldFamily(family: Family, originals: Map<Skill, Skill>): void {
  if (family.length === 1) return;
  const pointers = family.flatMap(({ skill }) => {
    const target = pointedAtBy(skill, family);
    return target ? [[skill, target.skill] as const] : [];
  });
  const isPointer = (skill: Skill) => pointers.some(([pointer]) => pointer === skill);
  for (const [pointer, target] of pointers) if (!isPointer(target)) originals.set(pointer, target);

  const editions: Copy[] = [];
  const kept: Skill[] = [];
  for (const copy of family.filter(({ skill }) => !originals.has(skill))) {
    const equal = editions.find(({ skill }) => changedFiles(skill, copy.skill).length === 0);
    if (!equal) editions.push(copy);
    if (equal && !loadTogether(equal.site, copy.site)) originals.set(copy.skill, equal.skill);
    else kept.push(copy.skill);
  }
  for (const [pointer, target] of pointers) {
    if (originals.has(pointer)) originals.set(pointer, originals.get(target) ?? target);
  }
  const [source] = kept;
  if (!source || editions.length === 1) return;
  for (const skill of kept) {
    skill.mirrorOf = source.id;
    // Its source answers for the words that they share, or each finding would come once for every copy.
    if (skill !== source && skill.description === source.description && !source.invalid && !source.isOutOfContest)
      skill.isOutOfContest = true;
  }
}

/** Two plugins for one host may be installed side by side, and then an equal skill is listed twice. */
function loadTogether(a: Site, b: Site): boolean {
  return !areApart(a, b) || (a.host === b.host && a.isPlugin && b.isPlugin);
}

/** A stub is a few lines that send the agent to the real file, under the same description. */
function pointedAtBy(stub: Skill, family: Family): Copy | undefined {
  const others = family.filter(({ skill }) => skill !== stub && skill.description === stub.description);
  if (others.length === 0 || stub.scripts?.length) return undefined;
  const text = instructionsOf(stub);
  if (text.length > LONGEST_POINTER) return undefined;
  return others.find(({ skill }) => {
    const file = [...skill.id.split("/").slice(-2), SKILL_FILE].join("/");
    return text.includes(file) && !instructionsOf(skill).includes(file);
  });
}

function areKin(a: Skill, b: Skill): boolean {
  // A copy that no longer loads has no description to go by.
  if (!a.description || !b.description || a.description === b.description) return true;
  if (shareWords(a.description, b.description, 1)) return true;
  return shareWords(instructionsOf(a), instructionsOf(b), FEWEST_WORDS) || shareScripts(a, b);
}

function shareScripts({ scripts: ours = [] }: Skill, { scripts: theirs = [] }: Skill): boolean {
  return ours.length > 0 && ours.join() === theirs.join();
}

function shareWords(first: string, second: string, fewest: number): boolean {
  const wordsOf = (text: string) => new Set(text.toLowerCase().match(/\p{Ideographic}|[\p{L}\p{N}]+/gu));
  const [ours, theirs] = [wordsOf(first), wordsOf(second)];
  const shared = [...ours].filter((word) => theirs.has(word)).length;
  return shared >= fewest && shared >= KIN * (ours.size + theirs.size - shared);
}
