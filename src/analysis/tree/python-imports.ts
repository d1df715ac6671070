import { type PythonNode, splitAt } from "../../syntax/python.js";
import { assign, block, member, type Node, name } from "./node.js";

/** An import statement, as an assignment to each name that it binds. */
export function lowerImport(parts: PythonNode[], text: string): Node {
  const dotted = (nodes: PythonNode[]) => nodes.map(({ from, to }) => text.slice(from, to)).join("");
  const [origin = [], imported = []] = splitAt(parts, "import");
  const from = dotted(origin.slice(1));
  return block(
    splitAt(imported, ",").map((part) => {
      const [path = "", alias] = splitAt(part, "as").map(dotted);
      if (from) return assign(name(alias ?? path), path === "*" ? load(from) : member(load(from), path));
      const [root = ""] = path.split(".");
      return block([load(path), assign(name(alias ?? root), load(alias ? path : root))]);
    }),
  );
}

const load = (module: string): Node => ({ is: "import", module });
