import { groupBy } from "../../base/group-by.js";
import { hashData } from "../../base/hash.js";
import { compareText } from "../../base/order.js";
import { chooseCandidates } from "../../candidates/choose.js";
import { compareThroughRepresentatives, type Family, foldFamily } from "../../compare/families.js";
import { flip, groupRelations } from "../../compare/groups.js";
import { mapPair } from "../../compare/pair.js";
import { type Comparison, NOT_COMPARED } from "../../compare/relation.js";
import type { Survey } from "../lab-contract.js";
import { type Laboratory, setbackOf } from "./laboratory.js";
import type { Profiled } from "./profiled.js";

/** Skills with one identity, and the one that is run for them all. */
interface CopySet {
  ids: string[];
  speaker: Profiled;
}

/** Both must have been observed. */
export async function comparePair(lab: Laboratory, first: Profiled, second: Profiled): Promise<Comparison> {
  const order = compareText(first.profile.identity, second.profile.identity);
  if (order === 0) return ofCopies(first);
  // One fixed order, so that the verdict cannot depend on which skill was named first.
  if (order > 0) return flip(await comparePair(lab, second, first));
  const key = hashData([first.key, second.key]);
  const stored = lab.store.get<Comparison>("comparison", key);
  if (stored) return stored;
  const { compareSkills, sideBySide } = await import("./running.js");
  const { result, hasLostCall } = await sideBySide(lab, [first, second], compareSkills).catch((error) => ({
    result: { ...NOT_COMPARED, unfinished: setbackOf(lab, error) },
    hasLostCall: true,
  }));
  if (!hasLostCall) lab.store.put("comparison", key, result);
  return result;
}

/** The same code that did the same on every probe needs no more of them. */
function ofCopies({ profile: { probes, fingerprints, behavior } }: Profiled): Comparison {
  return {
    verdict: "twin",
    similarity: 1,
    level: fingerprints.some(({ steps }) => steps.length) ? "effects" : "bytes",
    sameCode: true,
    agreed: probes.length,
    compared: probes.length,
    probes: probes.map((probe) => ({ probe, result: "agree" })),
    differences: [],
    examples: behavior.status === "observed" ? [behavior.example] : [],
  };
}

export function copySetsOf(profiled: Profiled[]): CopySet[] {
  const observed = profiled
    .filter(({ profile }) => profile.fingerprints.length)
    .sort((a, b) => compareText(a.skill.id, b.skill.id));
  return [...groupBy(observed, ({ profile }) => profile.identity).values()].map(
    (copies): CopySet => ({
      ids: copies.map(({ skill }) => skill.id),
      speaker: copies.reduce((least, copy) => (copy.key < least.key ? copy : least)),
    }),
  );
}

export async function relate(
  lab: Laboratory,
  profiled: Profiled[],
  focus?: ReadonlySet<string>,
): Promise<Pick<Survey, "relations" | "unfinished">> {
  const sets = copySetsOf(profiled);
  const positions = chooseCandidates(
    sets.map(({ speaker }) => speaker),
    focus && ((position) => sets[position]?.ids.some((id) => focus.has(id)) ?? false),
  );
  const pairs = positions.map((pair) => mapPair(pair, (position) => sets[position] as CopySet));
  const { compared, families } = await compareThroughRepresentatives(pairs, (batch) =>
    lab.each("Confirming candidates", batch, async (ends) => ({
      ends,
      comparison: await comparePair(lab, ends[0].speaker, ends[1].speaker),
    })),
  );
  const edges = compared.map(({ ends, comparison }) => ({ ends: mapPair(ends, ({ ids }) => ids), comparison }));
  const copies = sets.map(({ ids, speaker }) => ({ ids, comparison: ofCopies(speaker) }));
  return {
    relations: families
      .map((family) => family.map(({ ids }) => ids) as Family<string[]>)
      .reduce(foldFamily, groupRelations(copies, edges, focus)),
    unfinished: edges.flatMap(({ ends, comparison: { unfinished } }) =>
      unfinished
        ? [{ skills: ends.map((ids) => ids.find((id) => focus?.has(id)) ?? ids[0] ?? ""), reason: unfinished }]
        : [],
    ),
  };
}
