import type { SourceFile } from "../../entry.js";
import type { Value } from "./values.js";

export class Scope {
  readonly variables = new Map<string, Value>();

  constructor(
    readonly source: SourceFile,
    readonly parent?: Scope,
  ) {}

  /** The nearest scope that defines the name. */
  holderOf(name: string): Scope | undefined {
    return this.variables.has(name) ? this : this.parent?.holderOf(name);
  }

  get outermost(): Scope {
    return this.parent?.outermost ?? this;
  }
}
