import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import { hashBytes } from "../base/hash.js";

export interface Random {
  /** Both ends included. */
  int(min: number, max: number): number;
  shuffle<T>(items: readonly T[]): T[];
}

/** The same seed gives the same numbers on every machine. */
export function seededRandom(seed: string): Random {
  const generator = xoroshiro128plus(Number.parseInt(hashBytes(seed).slice(0, 8), 16) | 0);
  // The generator's first numbers are close to its seed.
  generator.jump();
  const int = (min: number, max: number) => uniformInt(generator, min, max);
  return {
    int,
    shuffle<T>(items: readonly T[]) {
      const shuffled: T[] = [];
      for (const item of items) shuffled.splice(int(0, shuffled.length), 0, item);
      return shuffled;
    },
  };
}
