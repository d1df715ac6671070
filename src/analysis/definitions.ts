import { childrenOf, member, NOTHING, type Node, type NodeOf, pathOf, walk } from "./tree/node.js";

const MAX_ROOTS = 200;

/** Calls that give back their first argument in another form. */
const CONVERSION =
  /^(#int|int|float|str|bool|set|frozenset|list|tuple|dict|sorted|(decimal\.)?Decimal|Number|String|Boolean|parse(Int|Float)|Set|Object\.(freeze|keys)|re\.compile|RegExp)$/;
/** Methods that give back their receiver in another form. */
const TIDYING = /\.(lower|upper|casefold|[lr]?strip|trim|to(Lower|Upper)Case|toString|keys|expanduser|resolve)$/;

/** What each name of one file is ever given, in whatever scope or order. Nothing is evaluated. */
export class Definitions {
  readonly #values = new Map<string, Node[]>();
  readonly #roots = new Map<string, Node[]>();
  readonly #mentions = new Map<(node: Node) => boolean, Map<Node, boolean>>();

  /** `shared` has the names of the skill's other files. */
  constructor(
    body: Node,
    readonly shared?: Definitions,
  ) {
    walk(body, (node) => {
      if (node.is === "assign") this.#define(node.target, node.value);
      else if (node.is === "loop" && node.target && node.over) this.#define(node.target, anyItemOf(node.over));
      else if (node.is === "function") for (const { target } of node.params) this.#define(target, NOTHING);
    });
  }

  #define(target: Node, value: Node): void {
    for (const [name, part] of bindingsOf(target, value)) {
      if (!this.#values.has(name)) this.#values.set(name, []);
      this.#values.get(name)?.push(part);
    }
  }

  /** By a name, or by a path such as `process.env.MODE`. */
  valuesOf(name: string): Node[] {
    return this.#values.get(name) ?? [];
  }

  /** The expressions that a value may come from unchanged: through names, defaults, conversions and literal tables. */
  rootsOf(node: Node): Node[] {
    const through = (nodes: (Node | undefined)[]) =>
      nodes.flatMap((one) => (one ? this.rootsOf(one) : [])).slice(0, MAX_ROOTS);
    switch (node.is) {
      case "name":
        if (!this.#values.has(node.name)) return [node];
        // Met again inside its own value, as in `MODE=${MODE:-a}`, it is a root.
        if (!this.#roots.has(node.name))
          this.#roots.set(node.name, [node]).set(node.name, through(this.valuesOf(node.name)));
        return this.#roots.get(node.name) ?? [];
      case "block":
        return node.items.length > 0 ? through(node.items.slice(-1)) : [node];
      case "assign":
        return through([node.value]);
      case "if":
        return through([node.body, node.otherwise]);
      case "operation":
        return node.operator === "or" ? through(node.operands) : [node];
      case "call":
        if (CONVERSION.test(pathOf(node.callee))) return through(node.args.slice(0, 1));
        return node.callee.is === "index" && node.args.length === 0 && TIDYING.test(pathOf(node.callee))
          ? through([node.callee.of])
          : [node];
      case "index":
        return this.#rootsOfPart(node);
      default:
        return [node];
    }
  }

  #rootsOfPart(node: NodeOf<"index">): Node[] {
    const key = node.key.is === "literal" ? `${node.key.value}` : undefined;
    const parts = this.rootsOf(node.of).flatMap((table) => {
      const fields = table.is === "list" ? Object.entries(table.items) : table.is === "record" ? table.fields : [];
      return fields.flatMap(([name, value]) => (key === undefined || name === key ? [value] : []));
    });
    // Parts are not followed further by index, so that a table which holds itself comes to an end.
    if (parts.length > 0)
      return parts
        .slice(0, MAX_ROOTS)
        .flatMap((part) => (part.is === "index" ? [part] : this.rootsOf(part)))
        .slice(0, MAX_ROOTS);
    // A constant of a class, or of another module.
    const isConstant = key && /^[A-Z][A-Z\d_]*$/.test(key) && !/env(iron)?$/.test(pathOf(node.of));
    const values = isConstant ? (this.shared ?? this).valuesOf(key) : [];
    const constants = values.filter(({ is }) => is !== "index" && is !== "name");
    return [node, ...constants.slice(0, 1).flatMap((value) => (value.is === "call" ? value.args : [value]))];
  }

  /** Whether anything that goes into a value passes the test, through names and the bodies of functions. */
  mentions(node: Node, test: (node: Node) => boolean): boolean {
    const known = this.#mentions.get(test) ?? new Map<Node, boolean>();
    this.#mentions.set(test, known);
    const search = (one: Node | undefined): boolean => {
      if (!one) return false;
      const parts = one.is === "name" ? this.valuesOf(one.name) : childrenOf(one);
      const key = one.is === "name" ? this.#keyOf(one) : one;
      if (!known.has(key)) known.set(key, false).set(key, test(one) || parts.some(search));
      return known.get(key) ?? false;
    };
    return search(node);
  }

  readonly #firstUses = new Map<string, Node>();

  #keyOf(use: NodeOf<"name">): Node {
    if (!this.#firstUses.has(use.name)) this.#firstUses.set(use.name, use);
    return this.#firstUses.get(use.name) ?? use;
  }
}

const anyItemOf = (of: Node): Node => ({ is: "index", of, key: NOTHING });

/** The names in the target of an assignment, each with the part of the value that it gets. */
export function bindingsOf(target: Node, value: Node): [string, Node][] {
  switch (target.is) {
    case "name":
      return [[target.name, value]];
    case "index":
      return [[pathOf(target), value]];
    case "spread":
      return bindingsOf(target.of, value);
    case "list":
      return target.items.flatMap((item, at) => bindingsOf(item, member(value, at)));
    case "record":
      return target.fields.flatMap(([key, item]) => bindingsOf(item, member(value, key)));
    case "operation": {
      const [inner = NOTHING, fallback = NOTHING] = target.operands;
      return bindingsOf(inner, { ...target, operands: [value, fallback] });
    }
    default:
      return [];
  }
}
