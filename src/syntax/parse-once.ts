/** Code to be parsed. The same object gets the same tree, which its readers must leave as it is. */
export interface Code {
  readonly text: string;
}

/** A tree takes some fifty times the memory of its text, so that of a longer file is not kept. */
const MAX_KEPT_LENGTH = 100_000;

/** Entries and replies are read from the same files. A tree lives as long as its `Code` does. */
export function parseOnce<Source extends Code, Tree>(parse: (code: Source) => Tree): (code: Source) => Tree {
  const trees = new WeakMap<Source, Tree>();
  return (code) => {
    const tree = trees.get(code) ?? parse(code);
    if (code.text.length <= MAX_KEPT_LENGTH) trees.set(code, tree);
    return tree;
  };
}
