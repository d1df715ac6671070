import type { Step } from "../../trace/steps.js";

/** Words of a skill, and where they stand. */
export interface Quote {
  /** Relative to the skill's folder. */
  file: string;
  line: number;
  text: string;
}

/** An aside, such as troubleshooting, is off the main path, but its rules hold. An example fixes nothing. */
export type Role = "main" | "aside" | "example";

/** A sentence, a heading, a row of a table or a block of code. */
export interface Passage extends Quote {
  role: Role;
  form: "prose" | "heading" | "code";
  /** Of a block of code. */
  language?: string;
  /** What it is read under: its heading, the head of its table, the start of its paragraph. */
  setting: string;
  /** Of a heading or the start of an item: the heading or sentence that its list stands under. */
  under?: string;
  /** It is in a numbered list, or under a numbered heading. */
  isNumbered?: boolean;
}

export interface Statement extends Passage {
  terms: ReadonlySet<number>;
}

/** Something that a statement fixes. Two facts of one kind, on one matter, agree or conflict. */
export interface Fact {
  /** A kind of `FACT_WEIGHT`, or one with a qualifier: "choice age", "setting urgency". */
  kind: string;
  /** In one spelling: "two weeks" and "14 days" have one value. */
  value: string;
  statement: Statement;
  /** An example, an estimate or a story: it may agree with a rule, but conflicts with none. */
  isLoose: boolean;
  /** Where its words start and end in the statement. */
  span: [number, number];
}

/** A command, a request or a tool call. */
export interface ReadStep {
  step: Step;
  quote: Quote;
  /** What it does, without its arguments: "kubectl rollout undo", "create_issue". */
  act: string;
  source: "fence" | "inline" | "script" | "tool";
  /** Its place among the others is laid down, by code or by numbers. Prose often tells steps out of order. */
  isOrdered?: boolean;
  /** An optional step is an alternative, a remedy or an example. */
  standing: "main" | "optional" | "forbidden";
}

/** What a skill tells an agent to do, as far as reading shows. */
export interface Procedure {
  name: string;
  /** Its name and description. */
  subject: string;
  statements: Statement[];
  facts: Fact[];
  steps: ReadStep[];
  /** How often each term occurs, in prose and in code. */
  terms: ReadonlyMap<number, number>;
  /** The sum of those. */
  length: number;
  /** Digests of what reading cannot vouch for: scripts that are more than their commands, and text past the limits. */
  opaque: string[];
}

/** Whether it has code that could not be read, and that the other lacks. Such code may do anything. */
export function hasUnreadCode({ opaque }: Procedure, other: Procedure): boolean {
  return opaque.some((digest) => !other.opaque.includes(digest));
}
