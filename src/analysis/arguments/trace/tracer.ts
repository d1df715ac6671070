import type { SourceFile } from "../../source-file.js";
import type { FunctionNode, Node, NodeOf } from "../../tree/node.js";
import { Findings } from "./findings.js";
import { type Invocation, MAX_ITEMS, type Named, Scope, type Value } from "./values.js";

/** The skill's other files, as a trace needs them. */
export interface Library {
  bodyOf(source: SourceFile): Node;
  resolve(module: string, from: SourceFile): SourceFile | undefined;
  scriptNamed(fileName: string): SourceFile | undefined;
  /** Whether the text stands anywhere in the code or the instructions. */
  mentions(text: string): boolean;
}

const MAX_STEPS = 150_000;

/** Where one trace stands. The rules for each kind of node take it, and reach the nodes below theirs through it. */
export abstract class Tracer {
  readonly found = new Findings();
  steps = 0;
  scope: Scope;
  /** Undoes the moves through the arguments that the current branches made. */
  readonly moves: (() => void)[] = [];
  readonly stack: { node: FunctionNode; result: Value }[] = [];
  readonly modules = new Map<string, Value>();
  readonly calls = new Map<FunctionNode, Map<string, { result: Value; exits: number }>>();
  readonly ids = new Map<unknown, number>();
  arguments: Value = { is: "arguments", from: 0 };
  isMain = true;

  constructor(
    readonly library: Library,
    readonly script: SourceFile,
  ) {
    this.scope = new Scope(script);
  }

  get hasTimeToSpare(): boolean {
    return this.steps < MAX_STEPS / 4;
  }

  get isSpent(): boolean {
    return this.steps > MAX_STEPS;
  }

  get isInShell(): boolean {
    return this.scope.source.language === "shell";
  }

  abstract evaluate(node: Node, scope: Scope): Value;
  abstract block(items: Node[], scope: Scope): Value;
  abstract index(of: Value, key: Value): Value;
  abstract looping(run: () => Value): Value;
  abstract invocation(node: NodeOf<"call">, scope: Scope): Invocation;
  abstract apply(callee: Value, args: Value[], named?: Named): Value;
  /** Follows a wrapper into the script that it starts, or a shell script into a file that it sources. */
  abstract runScript(fileName: string, args: Value[], isSourced: boolean): Value;

  values(nodes: Node[], scope: Scope): Value[] {
    const values: Value[] = [];
    for (const node of nodes) {
      const value = this.evaluate(node, scope);
      if (node.is === "spread") values.push(...(value?.is === "list" ? value.items.slice(0, MAX_ITEMS) : [value]));
      else values.push(value?.is === "word" && value.ahead > 0 ? (this.found.inputOf(value) ?? value) : value);
    }
    return values;
  }

  lookUp(name: string, scope: Scope): Value {
    const holder = scope.holderOf(name);
    if (holder) return holder.variables.get(name);
    if (name[0] !== "$") return { is: "global", path: name };
    if (name === "$OPTARG") return { is: "word", from: 0, ahead: 1 };
    return /^\$[A-Z][A-Z\d_]+$/.test(name) ? this.found.variable(name.slice(1)) : undefined;
  }
}
