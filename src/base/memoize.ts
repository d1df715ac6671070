const MAX_REMEMBERED = 5000;
const MAX_TEXT_LENGTH = 100;

/**
 * For a pure function that meets the same few names over and over. Callers must not change what it returns.
 * A skill chooses the names, so unlike a library's this one bounds their number and their length.
 */
export function memoize<Result>(compute: (name: string) => Result): (name: string) => Result {
  const results = new Map<string, Result>();
  return (name) => {
    if (name.length > MAX_TEXT_LENGTH) return compute(name);
    if (!results.has(name)) {
      if (results.size === MAX_REMEMBERED) results.clear();
      // A copy, since a slice of a file would keep the whole file alive.
      const kept = Buffer.from(name, "utf16le").toString("utf16le");
      results.set(kept, compute(kept));
    }
    return results.get(name) as Result;
  };
}
