import { groupBy } from "../base/group-by.js";
import type { OnProgress } from "../base/progress.js";
import type { Skill } from "../catalog/skill.js";
import { type Content, readInstructions, readScripts } from "./content.js";
import { addPair } from "./pairs.js";
import { mergeSketches, resemblance, type Sketch } from "./sketch.js";
import { roundScore } from "./text-index.js";

/** Skills whose instructions and scripts read the same. */
export interface Edition {
  skills: Skill[];
  instructions: Sketch;
  scripts: Sketch;
  whole: Sketch;
}

export interface Copies {
  editions: Edition[];
  nearCopies: { first: Edition; second: Edition; score: number }[];
}

/** Less than this is a stub, which two authors may well write alike. */
const FEWEST_WORDS = 40;
/** Texts this alike have a common source, be it one of them or a template. */
const KIN = 0.5;
/** Kin under this many names, each with something of its own, come from a template. */
const TEMPLATE_NAMES = 4;
const FAMILY_SAMPLE = 40;
const FEWEST_OWN_HASHES = 16;
const ALL_BUT_EQUAL = 0.96;
/** Instructions are short beside scripts, so a new title and name move their score further. */
const INSTRUCTIONS_SLACK = 0.1;
const INDEXED_HASHES = 16;
const FEWEST_SHARED_HASHES = 3;
/** A phrase that more texts than this hold is no sign of copying, and its list would cost their square. */
const CROWD = 300;

/** Scripts outweigh all instructions together, so only those of skills whose instructions have kin are read. */
export function findCopies(skills: Skill[], threshold: number, onProgress?: OnProgress): Copies {
  const read = skills.map((skill, done) => {
    onProgress?.({ stage: "Comparing content", done, total: skills.length });
    return { skill, instructions: readInstructions(skill) };
  });
  const texts = [...groupBy(read, ({ instructions }) => keyOf(instructions.sketch)).values()];
  const kinOfText = findKin(texts.map(([{ instructions }]) => instructions.sketch));
  const editions = texts.filter((same, at) => same.length > 1 || kinOfText[at]?.length).flatMap(splitByScripts);

  const nearCopies: Copies["nearCopies"] = [];
  findKin(editions.map(({ whole }) => whole)).forEach((positions, at) => {
    const first = editions[at] as Edition;
    const kin = positions.map((position) => editions[position] as Edition);
    const template = templateOf([first, ...kin]);
    for (const second of kin.filter((_, nth) => (positions[nth] as number) > at)) {
      const score = roundScore(resemblance(first.whole, second.whole));
      if (score < threshold || !partsAgree(first, second, threshold)) continue;
      const isCopy =
        !template ||
        first.skills[0]?.name === second.skills[0]?.name ||
        (score >= ALL_BUT_EQUAL && kin.length < 2 * TEMPLATE_NAMES) ||
        isOwnTextCopied(first.whole, second.whole, template, threshold);
      if (isCopy) addPair(nearCopies, { first, second, score });
    }
  });
  return { editions, nearCopies };
}

function splitByScripts(same: { skill: Skill; instructions: Content }[]): Edition[] {
  const read = same.map((each) => ({ ...each, scripts: readScripts(each.skill) }));
  const substantial = read.filter(({ instructions, scripts }) => instructions.words + scripts.words >= FEWEST_WORDS);
  return [...groupBy(substantial, ({ scripts }) => keyOf(scripts.sketch)).values()].map((group) => {
    const [instructions, scripts] = [group[0].instructions.sketch, group[0].scripts.sketch];
    return {
      skills: group.map(({ skill }) => skill),
      instructions,
      scripts,
      whole: mergeSketches(instructions, scripts),
    };
  });
}

/** A large vendored library must not outvote the instructions, nor long instructions a different script. */
function partsAgree(a: Edition, b: Edition, threshold: number): boolean {
  const agree = (x: Sketch, y: Sketch, least: number) => x.length === 0 || y.length === 0 || resemblance(x, y) >= least;
  return agree(a.instructions, b.instructions, threshold - INSTRUCTIONS_SLACK) && agree(a.scripts, b.scripts, KIN);
}

/** The phrases that many of a family share, if it has enough names to be a template's. */
function templateOf(family: Edition[]): Set<number> | undefined {
  if (new Set(family.map(({ skills }) => skills[0]?.name)).size < TEMPLATE_NAMES) return undefined;
  const holders = new Map<number, number>();
  for (const { whole } of family.slice(0, FAMILY_SAMPLE)) {
    for (const hash of whole) holders.set(hash, (holders.get(hash) ?? 0) + 1);
  }
  return new Set([...holders.keys()].filter((hash) => (holders.get(hash) as number) >= TEMPLATE_NAMES));
}

function isOwnTextCopied(a: Sketch, b: Sketch, template: Set<number>, threshold: number): boolean {
  const [ownA, ownB] = [a.filter((hash) => !template.has(hash)), b.filter((hash) => !template.has(hash))];
  return Math.min(ownA.length, ownB.length) >= FEWEST_OWN_HASHES && resemblance(ownA, ownB) >= threshold;
}

/** For each sketch, the positions of its kin. Alike texts share most of their smallest hashes, so a few are indexed. */
function findKin(sketches: Sketch[]): number[][] {
  const holders = new Map<number, number[]>();
  const kin = sketches.map((): number[] => []);
  const shared = new Uint8Array(sketches.length);
  sketches.forEach((sketch, current) => {
    const met: number[] = [];
    for (const hash of sketch.subarray(0, INDEXED_HASHES)) {
      const earlier = holders.get(hash);
      if (!earlier) holders.set(hash, [current]);
      else if (earlier.length < CROWD) {
        for (const other of earlier) {
          if (shared[other] === 0) met.push(other);
          shared[other] = (shared[other] as number) + 1;
        }
        earlier.push(current);
      }
    }
    for (const other of met) {
      const amount = shared[other] as number;
      shared[other] = 0;
      if (amount < FEWEST_SHARED_HASHES || resemblance(sketches[other] as Sketch, sketch) < KIN) continue;
      kin[other]?.push(current);
      kin[current]?.push(other);
    }
  });
  return kin;
}

function keyOf(sketch: Sketch): string {
  return Buffer.from(sketch.buffer, sketch.byteOffset, sketch.byteLength).toString("latin1");
}
