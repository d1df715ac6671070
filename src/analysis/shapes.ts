import { hashData } from "../base/hash.js";
import { bindingsOf } from "./definitions.js";
import type { Effects } from "./effects.js";
import type { Block, Statement, Token } from "./outlines/outline.js";
import { NOTHING, type Node, pathOf, walk } from "./tree/node.js";

interface Scope {
  outer?: Scope;
  depth: number;
  /** What stands for each local name: "_" until its first binding has been passed. */
  names: Map<string, string>;
  /** How many names have had each binding, so that `a = 0; b = 0` are two. */
  alike: Map<string, number>;
}

const UNBOUND = "_";
const DESCRIBES_ARGUMENTS = /(ArgumentParser|add_argument|add_parser)$/;

/** Hashes code so that its layout, local names and messages play no part. A name stands for its first binding. */
export class Shapes {
  readonly #scopes = new Map<Block, Scope>();

  constructor(
    file: Block,
    readonly effects: Effects,
  ) {
    const global = newScope();
    this.#declare(file, global, global);
    this.#bind(file);
  }

  /** Of some statements of a block, with the guard that leads to them. */
  of(block: Block, guard: Token[], statements: Statement[]): string {
    const scope = this.#scopeOf(block);
    const inner = (one: Block) => this.of(one, one.guard, one.statements);
    const parts = statements.map((one) => [this.#own(one, scope), one.blocks.map(inner)]);
    return hashData([block.kind, spell(guard, scope), parts]);
  }

  #scopeOf(block: Block): Scope {
    return this.#scopes.get(block) ?? newScope();
  }

  #declare(block: Block, outer: Scope, global: Scope): void {
    const scope = block.kind === "function" ? newScope(outer) : outer;
    this.#scopes.set(block, scope);
    if (block.name) outer.names.set(block.name, UNBOUND);
    for (const name of namesIn(block.params ?? [])) scope.names.set(name, UNBOUND);
    for (const statement of block.statements) {
      for (const [name, declares] of boundBy(statement.does))
        (declares ? scope : (ownerOf(name, scope) ?? global)).names.set(name, UNBOUND);
      for (const inner of statement.blocks) this.#declare(inner, scope, global);
    }
  }

  /** Gives the block's shape by the names that are bound so far. */
  #bind(block: Block): string {
    const scope = this.#scopeOf(block);
    for (const [at, name] of namesIn(block.params ?? []).entries()) bind(name, [block.kind, scope.depth, at], scope);
    const parts = block.statements.map((statement) => {
      const names = boundBy(statement.does).map(([name]) => name);
      const own = this.#own(statement, scope);
      const inner = statement.blocks.map((one) => {
        // The body of a loop or a branch may use what its head binds.
        if (one.kind !== "function") for (const [at, name] of names.entries()) bind(name, [own, at], scope);
        const shape = this.#bind(one);
        if (one.name) bind(one.name, shape, scope);
        return shape;
      });
      for (const [at, name] of names.entries()) bind(name, [own, at, inner], scope);
      return [own, inner];
    });
    return hashData([spell(block.guard, scope), parts]);
  }

  #own(statement: Statement, scope: Scope): string {
    const { does, tokens } = statement;
    const effects = this.effects.own(statement);
    const isComplaint = effects.length > 0 && effects.every((one) => /^(logs|exits|fails)$/.test(one));
    if (isComplaint) {
      const statuses = effects.includes("fails")
        ? tokens.flatMap(({ text }) => /^(NumericLiteral )?(\d+)$/.exec(text)?.[2] ?? [])
        : [];
      return hashData([[...new Set(effects)], statuses]);
    }
    const isMessage =
      effects.includes("prints") ||
      (effects.includes("logs") && !effects.includes("works")) ||
      describesArguments(does);
    // `MODE=${MODE:-a}` reads the environment, where names matter.
    const inherited = boundBy(does).flatMap(([name]) =>
      /^\$[A-Z]/.test(name) &&
      tokens.filter(({ text }) => text === name).length > 1 &&
      ownerOf(name, scope)?.names.get(name) === UNBOUND
        ? [name]
        : [],
    );
    return hashData([spell(isMessage ? tokens.map(withoutWording) : tokens, scope), inherited]);
  }
}

const newScope = (outer?: Scope): Scope => ({
  outer,
  depth: (outer?.depth ?? 0) + 1,
  names: new Map(),
  alike: new Map(),
});

const ownerOf = (name: string, scope: Scope | undefined): Scope | undefined =>
  !scope || scope.names.has(name) ? scope : ownerOf(name, scope.outer);

function bind(name: string, binding: unknown, scope: Scope): void {
  const owner = ownerOf(name, scope);
  if (owner?.names.get(name) !== UNBOUND) return;
  const shape = hashData(binding);
  const count = (owner.alike.get(shape) ?? 0) + 1;
  owner.alike.set(shape, count);
  owner.names.set(name, `${shape} ${count}`);
}

function spell(tokens: Token[], scope: Scope): string[] {
  return tokens.flatMap(({ text, role }) => {
    if (role === "string") return text ? `"${text}` : [];
    return (role === "name" && ownerOf(text, scope)?.names.get(text)) || text;
  });
}

/** Of a phrase, only numbers and units count. A lone word is a result. */
function withoutWording(token: Token): Token {
  const isPhrase =
    token.role === "string" && /\p{L}/u.test(token.text) && /\s/.test(token.text) && !/^\s*[{[]"/.test(token.text);
  return isPhrase
    ? { ...token, text: token.text.match(/%[-\d.]*[a-z]?|\{[^{}]*\}|\d+|\b[A-Z]{3}\b|\p{Sc}/gu)?.join(" ") ?? "" }
    : token;
}

function describesArguments(node: Node): boolean {
  return node.is === "assign"
    ? describesArguments(node.value)
    : node.is === "call" && DESCRIBES_ARGUMENTS.test(pathOf(node.callee));
}

const namesIn = (targets: Node[]) =>
  targets.flatMap((target) => bindingsOf(target, NOTHING).map(([name]) => name)).filter((name) => !name.includes("."));

/** The names that a statement binds, and whether each is its scope's own. An import keeps its name. */
function boundBy(does: Node): [string, boolean][] {
  const bound: [string, boolean][] = [];
  const add = (target: Node, declares: boolean) => {
    for (const name of namesIn([target])) bound.push([name, declares]);
  };
  walk(does, (node) => {
    const source = node.is === "assign" && (node.value.is === "index" ? node.value.of : node.value);
    if (node.is === "assign" && source && source.is !== "import") add(node.target, node.declares);
    else if (node.is === "loop" && node.target) add(node.target, !pathOf(node.target).startsWith("$"));
    else if (node.is === "function" && node.body !== NOTHING) for (const { target } of node.params) add(target, true);
  });
  return bound;
}
