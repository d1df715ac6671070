import type { Access, Fact } from "./expectation.js";

type Literal = string | number | boolean;
/** "#1" is the second element of a tuple. */
type Part = Access | `#${number}`;

export interface Signature {
  parameters: [name: string, value: Value][];
  returned: Value;
}

/** An expression or variable in a skill's code. A reply that reaches it must meet its facts and have its reads. */
export class Value {
  readonly flowsTo = new Set<Value>();
  readonly reads = new Map<Part, Value>();
  /** The code's own containers that it was put into, as in `{ data: reply }`. */
  readonly heldBy: [Part, Value][] = [];
  readonly facts = new Set<Fact>();
  literal?: Literal;
  /** The last fixed piece of a URL's path that went into it. */
  route?: string;
  /** Whether it is a part of a reply that jq printed, and so no reply of its own. */
  isPicked = false;
  /** For a list or tuple that is written out. */
  elements?: Value[];
  /** For a function. */
  signature?: Signature;

  static of(literal: Literal): Value {
    const value = new Value();
    value.literal = literal;
    if (typeof literal === "string") value.route = /^(?:https?:\/\/[^/]+|(?=\/))(\/[\w./:-]{2,})/.exec(literal)?.[1];
    return value;
  }

  static listOf(elements: Value[]): Value {
    const list = new Value().expect("list");
    list.elements = elements;
    for (const element of elements) list.hold("[]", element);
    return list;
  }

  /** Unlike a list's, its elements are told apart when it is unpacked. */
  static tupleOf(elements: Value[]): Value {
    const tuple = new Value();
    for (const [index, element] of elements.entries()) tuple.hold(`#${index}`, element);
    return tuple;
  }

  /** A value that is any one of these. */
  static either(...choices: Value[]): Value {
    const value = new Value();
    for (const choice of choices) choice.flowInto(value);
    return value;
  }

  /** A new value that is computed from these, such as a URL from its pieces. */
  static madeFrom(parts: Value[]): Value {
    const value = new Value();
    value.route = parts.findLast((part) => part.route)?.route;
    return value;
  }

  flowInto(target: Value): void {
    this.flowsTo.add(target);
    target.route = this.route ?? target.route;
    target.isPicked ||= this.isPicked;
  }

  /** Unlike other flows, an assignment also names a constant or a function. */
  assignTo(variable: Value): void {
    this.flowInto(variable);
    variable.literal = this.literal;
    variable.elements = this.elements;
    variable.signature = this.signature;
  }

  read(step: Part): Value {
    const part = this.reads.get(step) ?? new Value();
    this.reads.set(step, part);
    return part;
  }

  /** One of the targets of `a, b = this`, which may be a list from a reply or a tuple of the code's own. */
  unpack(index: number): Value {
    return Value.either(this.expect(`index ${index}`).read("[]"), this.read(`#${index}`));
  }

  hold(step: Part, part: Value): this {
    part.heldBy.push([step, this]);
    return this;
  }

  expect(fact: Fact): this {
    this.facts.add(fact);
    return this;
  }
}

/** The variables of one function or file. */
export class Scope {
  private readonly variables = new Map<string, Value>();
  readonly returned = new Value();

  constructor(readonly outer?: Scope) {}

  declare(name: string): Value {
    const variable = this.variables.get(name) ?? new Value();
    this.variables.set(name, variable);
    return variable;
  }

  find(name: string): Value {
    return this.variables.get(name) ?? this.outer?.find(name) ?? this.declare(name);
  }
}
