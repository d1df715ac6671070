/** The keys that code reads of a file or a value, each with those that it reads below it. */
export type Keys = Map<string, Keys>;

/** A file under the user's home, or what lies at some keys of it. */
export interface Stored {
  is: "stored";
  keys: Keys;
  depth: number;
}

const MAX_KEY_DEPTH = 6;

export function storedAt({ keys, depth }: Stored, key: string): Stored | undefined {
  if (depth > MAX_KEY_DEPTH) return undefined;
  const inner = keys.get(key) ?? new Map();
  keys.set(key, inner);
  return { is: "stored", keys: inner, depth: depth + 1 };
}
