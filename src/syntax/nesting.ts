/** Each `elif`, and each term of a sum, counts as a level. */
const MAX_NESTING = 500;

/** Throws a `RangeError` past the limit, as the stack itself does further on. */
export function checkDepth(depth: number): void {
  if (depth > MAX_NESTING) throw new RangeError("The code nests too deeply.");
}

/** The parsers are slow to give up on brackets that never close, so these are counted first. */
export function checkBrackets(text: string): void {
  let depth = 0;
  for (let at = 0; at < text.length; at++) {
    const sign = text[at];
    if (sign === "(" || sign === "[" || sign === "{") checkDepth(++depth);
    else if (depth > 0 && (sign === ")" || sign === "]" || sign === "}")) depth--;
  }
}

/** Undefined when the code that is read nests too deeply. */
export function unlessTooDeep<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}
