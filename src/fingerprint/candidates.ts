import { type Fingerprint, indexKeysOf } from "./fingerprint.js";
import { resemblances } from "./resemblance.js";

/**
 * The pairs of skills, by position, whose fingerprints resemble each other: the same as trying every pair.
 * With `isFocus`, only those that hold such a skill.
 */
export function candidatePairs(
  skills: Fingerprint[][],
  isFocus: (position: number) => boolean = () => true,
): [number, number][] {
  const keys = skills.map((fingerprints) => new Set(fingerprints.flatMap(indexKeysOf)));
  const holders = new Map<number, number[]>();
  keys.forEach((own, position) => {
    if (!isFocus(position)) return;
    for (const key of own) {
      if (!holders.get(key)?.push(position)) holders.set(key, [position]);
    }
  });
  const pairs: [number, number][] = [];
  keys.forEach((own, position) => {
    const met = new Set([...own].flatMap((key) => holders.get(key) ?? []));
    for (const other of met) {
      if (other === position || (isFocus(position) && other > position)) continue;
      const [first, second] = other < position ? [other, position] : [position, other];
      if (resemblances(skills[first] ?? [], skills[second] ?? []).length) pairs.push([first, second]);
    }
  });
  return pairs.sort((a, b) => a[0] - b[0] || a[1] - b[1]);
}
