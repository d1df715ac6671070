import { crc32 } from "node:zlib";
import { candidatePairs } from "../../candidates/by-fingerprint.js";
import { chooseCandidates } from "../../candidates/choose.js";
import type { Skill } from "../../catalog/skill.js";
import { surelyCompared } from "../../compare/families.js";
import { mapPair, type Pair } from "../../compare/pair.js";
import type { ShareDone } from "../lab-contract.js";
import { comparePair, copySetsOf } from "./comparisons.js";
import type { Laboratory } from "./laboratory.js";
import { withLoans } from "./lending.js";
import type { Profiled } from "./profiled.js";
import { isProfiled, NOT_STORED, profileAll } from "./profiles.js";

/** One shard's work: its skills, and its part of the pairs that can be told from what the store holds. */
export async function runShare(lab: Laboratory, skills: Skill[], share: ReadonlySet<string>): Promise<ShareDone> {
  const isMine = ({ id }: Skill) => share.has(id);
  const results = await profileAll(lab, skills, { mayRun: isMine });
  const awaited = results.filter((result) => result === NOT_STORED).length;
  // Until the other shards are in, a skill's nearest may be unknown. A few that changed or failed move little.
  const knowsNearest = awaited <= share.size / 2;
  const alone = results.filter(isProfiled);
  const profiled = knowsNearest ? await withLoans(lab, alone, share) : alone;
  const speakers = copySetsOf(profiled).map(({ speaker }) => speaker);
  const positions = knowsNearest
    ? chooseCandidates(speakers)
    : candidatePairs(speakers.map(({ profile }) => profile.fingerprints));
  const candidates = positions.map((pair) => mapPair(pair, (position) => speakers[position] as Profiled));
  const pairs = (await surelyCompared(candidates)).filter((pair) => isMine(ownerOf(pair).skill));
  await lab.each("Confirming candidates", pairs, (pair) => comparePair(lab, ...pair));
  const observed = profiled.filter(({ skill, profile }) => isMine(skill) && profile.behavior.status === "observed");
  return { observed: observed.length, compared: pairs.length, awaited };
}

/** Either end, evenly; but only a borrower's own shard is sure to know that it works. */
function ownerOf([a, b]: Pair<Profiled>): Profiled {
  const [first, second] = a.key < b.key ? [a, b] : [b, a];
  return [first, second].find(({ lender }) => lender) ?? (crc32(first.key + second.key) % 2 ? first : second);
}
