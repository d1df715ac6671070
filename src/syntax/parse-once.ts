/** Code to be parsed. The same object gets the same tree, which its readers must leave as it is. */
export interface Code {
  readonly text: string;
}

/** A tree takes some fifty times the memory of its text, so those of a skill with much code are not all kept. */
const MAX_KEPT_LENGTH = 500_000;

/** Entries, replies and constants are read from the same files, one after the other. */
export function parseOnce<Source extends Code, Tree>(parse: (code: Source) => Tree): (code: Source) => Tree {
  let trees = new WeakMap<Source, Tree>();
  let keptLength = 0;
  return (code) => {
    if (trees.has(code)) return trees.get(code) as Tree;
    keptLength += code.text.length;
    if (keptLength > MAX_KEPT_LENGTH) [trees, keptLength] = [new WeakMap(), code.text.length];
    const tree = parse(code);
    trees.set(code, tree);
    return tree;
  };
}
