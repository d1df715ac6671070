import { reachesOut } from "./calls.js";
import { bothWays, type Comparison, comparisonOf, isAboutTheProgram } from "./comparisons.js";
import { type Constant, constantsOf } from "./constants.js";
import type { Definitions } from "./definitions.js";
import { readsHour, readsWeekday, testedPathOf, variableOf } from "./surroundings.js";
import { childrenOf, type Node, pathOf, walk } from "./tree/node.js";

/** What a guard is about. */
export interface Concern {
  /** It holds something against a constant, or against the state of the world. */
  isRule: boolean;
  /** How many words it lets through, refusing all others. */
  choices: number;
}

const NO_CONCERN: Concern = { isRule: false, choices: 0 };
const RULE: Concern = { isRule: true, choices: 0 };

const FAILURE =
  /^\$\?$|(^|[._$])(rc|ret|(return|exit|status|http)?_?code|status|errno|err(or)?s?|stderr|fail\w*|missing|ok|call|system|PIPESTATUS)$/i;
const OUTCOME_WORD = /^(ok|success\w*|err(or)?s?|fail\w*|E[A-Z]{4,}|null)$/i;
/** Options, requests for help, and punctuation. */
const FORM = /^(-.*|h|help|version|[^\p{L}\p{N}]*)$/u;

const isArguments = (node: Node) =>
  /^\$@$|(^|\.)(arg[sv]|positionals)(\.slice)?$/.test(pathOfValue(node.is === "slice" ? node.of : node));
const readsClock = (node: Node) => readsWeekday(node) || readsHour(node);
const pathOfValue = (node: Node) => pathOf(node.is === "call" ? node.callee : node);

/** Tells the guards of one file that check input from those that apply a rule. */
export class Guards {
  readonly #known = [new Map<Node | string, Concern>(), new Map<Node | string, Concern>()];
  readonly #reachesOut = (node: Node) => reachesOut(node, this.isShell);

  constructor(
    readonly names: Definitions,
    readonly isShell: boolean,
  ) {}

  /** Of the code that runs when `test` is as `holds` says. */
  concernOf(test: Node, holds = true): Concern {
    const known = this.#known[Number(holds)] ?? new Map();
    const key = test.is === "name" ? test.name : test;
    if (!known.has(key)) known.set(key, NO_CONCERN).set(key, this.#judge(test, holds));
    return known.get(key);
  }

  #all(tests: (Node | undefined)[], holds: boolean): Concern {
    const concerns = tests.flatMap((test) => (test ? this.concernOf(test, holds) : []));
    const choices = concerns.reduce((sum, one) => sum + one.choices, 0);
    return { isRule: concerns.some(({ isRule }) => isRule), choices };
  }

  #judge(test: Node, holds: boolean): Concern {
    const { names } = this;
    if (test.is === "block") return this.#all(test.items.slice(-1), holds);
    if (test.is === "operation" && /^(not|and|or)$/.test(test.operator))
      return this.#all(test.operands, holds !== (test.operator === "not"));
    if (variableOf(test, names)) return holds ? RULE : NO_CONCERN;
    const tested = testedPathOf(test);
    if (tested) return holds && constantsOf(tested.path, names).length > 0 ? RULE : NO_CONCERN;
    const comparison = comparisonOf(test);
    if (comparison) return this.#compare(comparison, holds !== comparison.isNegated);
    if (holds && this.#seeksWord(test)) return RULE;
    if (FAILURE.test(pathOfValue(test))) return NO_CONCERN;
    if (names.mentions(test, readsClock)) return RULE;
    // The decision may have been made earlier, or in a function.
    const earlier = this.#all(this.#decidersOf(test), holds);
    return holds && names.mentions(test, this.#reachesOut) && !this.#isFailure(test) ? RULE : earlier;
  }

  #decidersOf(test: Node): (Node | undefined)[] {
    if (test.is === "name") return this.names.valuesOf(test.name);
    if (test.is === "function") {
      const deciders: Node[] = [];
      walk(test.body, (node) => deciders.push(...(node.is === "return" ? [node.value] : [])));
      return deciders;
    }
    // Not into the arguments of other calls: `isinstance(token, str)` says nothing of the token's value.
    if (test.is !== "call") return test.is === "return" || test.is === "assign" ? [test.value] : [];
    const takesTests = /^(any|all|bool)$|\.(some|every|filter|map)$/.test(pathOf(test.callee));
    return takesTests ? childrenOf(test) : [test.callee];
  }

  /** A regular expression that looks for a word, and not for a form. */
  #seeksWord(test: Node): boolean {
    if (test.is !== "call" || !/\.(test|match|search|fullmatch)$/.test(pathOf(test.callee))) return false;
    const parts = [...test.args, ...(test.callee.is === "index" ? [test.callee.of] : [])];
    const patterns = parts.flatMap((part) => constantsOf(part, this.names));
    return patterns.some((pattern) => /[a-z]{2}/i.test(`${pattern}`.replace(/\\.|\[[^[\]]*\]/g, " ")));
  }

  #isFailure(node: Node): boolean {
    return [node, ...this.names.rootsOf(node)].some((one) => FAILURE.test(pathOfValue(one)));
  }

  #compare(comparison: Comparison, holds: boolean): Concern {
    const { names } = this;
    const { kind, sides } = comparison;
    if (isAboutTheProgram(comparison)) return NO_CONCERN;
    if (sides.some((side) => names.mentions(side, readsClock))) return RULE;
    // A variable that only starts as a constant is the constant side when there is no better.
    const isFixed = (side: Node) => names.rootsOf(side).every(({ is }) => is === "literal" || is === "list");
    const ways = bothWays(comparison);
    const pair =
      ways.find(([, other]) => isFixed(other)) ?? ways.find(([, other]) => constantsOf(other, names).length > 0);
    if (!pair) {
      // Two arguments may be held against each other. A reply or a setting makes it a rule.
      const isWorld = (side: Node) => names.mentions(side, this.#reachesOut) || this.#isVariable(side);
      return (holds || kind !== "match") && sides.some(isWorld) ? RULE : NO_CONCERN;
    }
    const [subject, other] = pair;
    const constants = constantsOf(other, names).filter((one) => one !== "");
    if (constants.length === 0) return this.concernOf(subject, !holds);
    if (this.#isVariable(subject)) return RULE;
    const isStatus = this.#isFailure(subject);
    const telling = constants.filter((one) => !this.#isForm(one, subject, kind, isStatus));
    if (telling.length === 0) return NO_CONCERN;
    return holds || kind === "order" ? RULE : { isRule: false, choices: telling.length };
  }

  #isVariable(node: Node): boolean {
    return this.names.rootsOf(node).some((root) => variableOf(root, this.names));
  }

  /** Whether comparing the subject with this constant asks about its form, or about a failure. */
  #isForm(constant: Constant, subject: Node, kind: Comparison["kind"], isStatus: boolean): boolean {
    const number = Number(constant);
    if (Number.isNaN(number))
      return FORM.test(`${constant}`) || OUTCOME_WORD.test(`${constant}`) || (isStatus && /^\d/.test(`${constant}`));
    if (isStatus || number === 0 || (kind === "order" && number === 1)) return true;
    const counted = this.names.rootsOf(subject).find((root) => /^len$|\.(length|size)$/.test(pathOfValue(root)));
    if (!counted) return false;
    const [whole] = counted.is === "call" ? counted.args : childrenOf(counted);
    const isOfArguments = !!whole && [whole, ...this.names.rootsOf(whole)].some(isArguments);
    return kind !== "order" || number <= 2 || isOfArguments;
  }
}
