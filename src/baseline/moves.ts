import { hashBytes } from "../base/hash.js";
import type { KnownSkill } from "./file.js";

export function knownSkill({ name, description }: { name: string; description: string }): KnownSkill {
  return description ? { name, words: hashBytes(description).slice(0, 12) } : { name };
}

/** Strongest first. */
const LIKENESSES: ((skill: KnownSkill) => string | undefined)[] = [
  ({ name, words }) => words && `${words} ${name}`,
  ({ name }) => name,
  ({ words }) => words,
];

/**
 * Finds where each skill is now, by its former id. One to one, so that a copy cannot inherit the standing of
 * its original.
 */
export function followMoves(before: Map<string, KnownSkill>, now: Map<string, KnownSkill>): Map<string, string> {
  const moves = new Map([...before.keys()].filter((id) => now.has(id)).map((id) => [id, id]));
  const unclaimed = new Map([...now].filter(([id]) => !before.has(id)));
  for (const likeness of LIKENESSES) {
    const candidates = new Map<string | undefined, Set<string>>();
    for (const [id, skill] of unclaimed) {
      const key = likeness(skill);
      if (key) candidates.set(key, (candidates.get(key) ?? new Set<string>()).add(id));
    }
    for (const [id, skill] of before) {
      const alike = moves.has(id) ? undefined : candidates.get(likeness(skill));
      if (!alike?.size) continue;
      const nearest = [...alike].reduce((a, b) => (sharedFolders(id, b) > sharedFolders(id, a) ? b : a));
      moves.set(id, nearest);
      alike.delete(nearest);
      unclaimed.delete(nearest);
    }
  }
  return moves;
}

function sharedFolders(first: string, second: string): number {
  const folders = first.split("/");
  return second.split("/").filter((folder) => folders.includes(folder)).length;
}
