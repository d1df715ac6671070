import { forEachChild, type SyntaxNode } from "unbash";

export type NodesOfType = <T extends SyntaxNode["type"]>(type: T) => Extract<SyntaxNode, { type: T }>[];

/** Finds the nodes at or below `root` by their type, in source order, after one walk. */
export function indexNodes(root: SyntaxNode): NodesOfType {
  const nodes: SyntaxNode[] = [];
  const visit = (node: SyntaxNode) => {
    nodes.push(node);
    forEachChild(node, visit);
  };
  visit(root);
  return (type) => nodes.filter((node): node is Extract<SyntaxNode, { type: typeof type }> => node.type === type);
}

export const nodesOfType = <T extends SyntaxNode["type"]>(root: SyntaxNode, type: T) => indexNodes(root)(type);

const BUILTINS = new Set(
  `. : alias bg bind break builtin caller cd command compgen complete continue declare dirs disown enable eval exec exit export
   fg getopts hash help history jobs kill let local logout mapfile popd pushd read readarray readonly return set shift
   shopt source time times trap type typeset ulimit umask unalias unset wait`.split(/\s+/),
);

const WRAPPER = /^(sudo|env|exec|nohup|time|timeout|nice|xargs|command)$/;

/** The program that a command's words run, past wrappers such as `sudo`. Undefined for a builtin or a computed name. */
export function programOf(words: string[]): string | undefined {
  const isWrapping = (word: string) => WRAPPER.test(word) || /^(-|\d|\{\}|\w+=)/.test(word);
  const program = WRAPPER.test(words[0] ?? "") ? words.find((word) => !isWrapping(word)) : words[0];
  const name = program?.replace(/^\/(usr\/(local\/)?|opt\/homebrew\/)?s?bin\//, "");
  return name && /^[A-Za-z][\w.+-]*$/.test(name) && !BUILTINS.has(name) ? name : undefined;
}
