/** The nodes right below one of Babel's or unbash's, in the order of its fields. */
export function childrenOf<Node extends { type: string }>(node: Node): Node[] {
  const children: Node[] = [];
  for (const field of Object.values<unknown>(node)) {
    if (!Array.isArray(field)) {
      if (isNode(field)) children.push(field as Node);
    } else for (const item of field) if (isNode(item)) children.push(item as Node);
  }
  return children;
}

const isNode = (value: unknown) => typeof value === "object" && value !== null && "type" in value;
